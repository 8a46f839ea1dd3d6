// Asks what to do where unsaved work and a file on disk have both changed.

import type { ComponentChildren, VNode } from "preact";
import { capitalized, quote } from "../../../base/wording.ts";
import { isRows } from "../../../scene/edit/data.ts";
import { isLevel, type Level } from "../../../scene/edit/levels.ts";
import type { Answer } from "../files/merge.ts";
import { baseName } from "../project/paths.ts";
import { Button } from "../ui/controls.tsx";
import { Alert } from "../ui/problems.tsx";
import { changedCells, RowsPicture } from "./board/picture.tsx";
import type { Candidate } from "./model/disk-changes.ts";
import type { Editor } from "./model/editor.ts";
import type { LevelRules } from "./model/level-rules.ts";
import type { Question } from "./model/workspace.ts";

/** With more, the file has been replaced as a whole. */
const MOST_CANDIDATES = 24;

interface QuestionsProps {
  editor: Editor;
  answer(question: Question, answer: Answer | Candidate): void;
}

/** Levels are asked about one at a time, and then all other values together. */
export function Questions({ editor, answer }: QuestionsProps): VNode {
  const { questions } = editor.workspace;
  const question = questions.find(({ level }) => level);
  if (question) return <LevelQuestion key={question.key} {...{ editor, question, answer }} />;
  return (
    <Alert title="Changed both here and on disk. Nothing is saved until you choose" problems={questions}>
      <Button label="Keep mine" onClick={() => answer(questions[0], "mine")} />
      <Button label="Take the file's" onClick={() => answer(questions[0], "theirs")} />
      <small>This decides only what is listed. All other changes of both sides are kept.</small>
    </Alert>
  );
}

function LevelQuestion({ editor, question, answer }: QuestionsProps & { question: Question }): VNode {
  const { base, mine, theirs, both, overlap } = question.level as NonNullable<Question["level"]>;
  const entry = editor.outline.find(({ key }) => key.startsWith(`#${question.key}/`));
  const rules = ((entry && editor.load(entry).value) ?? editor.level)?.rules;
  const name = mine.title ? quote(String(mine.title)) : entry ? `level ${entry.number}` : "a level";
  const file = baseName(question.file);
  const version = (caption: string, level: Level, label: string, choice: Answer | Candidate): VNode => (
    <Version key={caption} {...{ caption, level, base, rules }}>
      <Button label={label} onClick={() => answer(question, choice)} />
    </Version>
  );
  const captionOf = ({ file, index, level }: Candidate): string =>
    `${file === question.file ? `Number ${index + 1} in the file` : baseName(file)}${level.title ? `: ${level.title}` : ""}`;
  return (
    <div class="alert question" role="alert">
      <h2>
        {theirs
          ? `You and ${file} have both changed ${name}`
          : `You have changed ${name}, and it was changed or deleted on disk`}
      </h2>
      <div class="versions">
        {version("Yours", mine, theirs ? "Keep mine" : `Keep it in ${file}`, "mine")}
        {theirs && version("The file's", theirs, "Take the file's", "theirs")}
        {both && version("Both", both, "Merge them", "both")}
        {question.candidates
          .slice(0, MOST_CANDIDATES)
          .map((candidate) => version(captionOf(candidate), candidate.level, "This is the same level", candidate))}
      </div>
      <div class="row">
        {!theirs && <Button label="Drop my changes" onClick={() => answer(question, "theirs")} />}
        <small>
          {overlap && `${capitalized(overlap)}; a merge keeps yours there. `}
          Nothing is saved until you choose. Undo brings back changes of yours that you give up.
        </small>
      </div>
    </div>
  );
}

interface VersionProps {
  caption: string;
  level: Level;
  /** The level before either side changed it. */
  base: unknown;
  rules?: LevelRules;
  children: ComponentChildren;
}

function Version({ caption, level, base, rules, children }: VersionProps): VNode {
  function rowsOf(key: "map" | "target"): VNode | undefined {
    const [rows, before] = [level[key], isLevel(base) && base[key]];
    if (!isRows(rows)) return undefined;
    if (!rules) return <pre>{rows.join("\n")}</pre>;
    return <RowsPicture rules={rules} rows={rows} marked={isRows(before) ? changedCells(before, rows) : []} />;
  }
  return (
    <figure aria-label={caption}>
      <figcaption>{caption}</figcaption>
      <div class="row">
        {rowsOf("map")}
        {rowsOf("target")}
      </div>
      {children}
    </figure>
  );
}

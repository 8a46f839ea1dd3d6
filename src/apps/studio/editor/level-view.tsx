import type { ComponentChildren, VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Problem } from "../../../base/errors.ts";
import { Button } from "../ui/controls.tsx";
import { Splitter } from "../ui/splitter.tsx";
import { Boards } from "./board/boards.tsx";
import { GlyphPreviews } from "./board/glyph-previews.ts";
import { Palette } from "./board/palette.tsx";
import { StaticBoard } from "./board/picture.tsx";
import type { Toolbox } from "./board/toolbox.ts";
import { GameForm } from "./forms/game-form.tsx";
import { LevelForm, MessageForm } from "./forms/level-form.tsx";
import { NodeForm } from "./forms/node-form.tsx";
import { levelRequest } from "./jobs/level-request.ts";
import { LevelStrip } from "./level-strip.tsx";
import type { Editor, OpenLevel } from "./model/editor.ts";
import { SOLUTION_NAME } from "./model/level-rules.ts";
import { isAffected } from "./model/stale-solutions.ts";
import { sizeOf } from "./painting/drawing.ts";
import { canSetTarget } from "./painting/paint.ts";
import { Difficulty } from "./review/difficulty.tsx";
import { Findings, VerdictLine } from "./review/findings.tsx";
import type { Ratings } from "./review/ratings.ts";
import type { Review } from "./review/review.ts";
import { SolutionButtons } from "./review/solution-buttons.tsx";
import { useRatings, useReview } from "./review/use-review.ts";
import { SuggestDialog } from "./suggest/suggest-dialog.tsx";
import type { TestPlayMode } from "./test-play.tsx";

interface LevelViewProps {
  editor: Editor;
  toolbox: Toolbox;
  ratings: Ratings;
  /** Why unsaved work cannot be written in its file's format. */
  formatErrors: readonly Problem[];
  play(kind: TestPlayMode): void;
  /** Alerts, shown above the board. */
  children?: ComponentChildren;
}

/** The open level or message, over the strip of all of them. */
export function LevelView(props: LevelViewProps): VNode {
  const { editor, ratings, children } = props;
  const { level, entry, drawing } = editor;
  const isLevel = level !== undefined && entry.message === undefined;
  const review = useReview(isLevel ? levelRequest(level.preview, entry.rulesOf, drawing) : undefined, entry.key);
  // While an edit has broken the rules, the review is of the last ones that loaded.
  if (review.rating && level?.preview === editor.preview) ratings.set(entry, review.rating);
  useRatings(ratings);
  const previews = useMemo(() => level && new GlyphPreviews(level.rules), [level]);
  // A map from another program brings looks of its own, in which the other levels' cards would be wrong.
  const ofCards = useRef(previews);
  if (previews && (entry.data || !ofCards.current)) ofCards.current = previews;
  return (
    <>
      {isLevel && previews ? (
        <Level {...props} level={level} previews={previews} review={review} />
      ) : (
        <main class="center">
          <div class="alerts">{children}</div>
          {entry.message !== undefined && <MessageForm key={entry.key} editor={editor} />}
        </main>
      )}
      <LevelStrip editor={editor} ratings={ratings} previews={ofCards.current} />
    </>
  );
}

function Level(props: LevelViewProps & { level: OpenLevel; previews: GlyphPreviews; review: Review }): VNode {
  const { editor, toolbox, ratings, review, level, previews, formatErrors, play, children } = props;
  const { rules, glyphs } = level;
  const { entry, drawing, notice } = editor;
  const { width, height } = drawing ? sizeOf(drawing) : { width: 0, height: 0 };
  const scene = useMemo(() => rules.blank(width, height), [rules, width, height]);
  // Save repairs a solution that the edits have broken, so that is not reported as a mistake.
  const isStale = review.findings.some(({ file }) => file === SOLUTION_NAME) && isAffected(editor, entry);
  const toFix = { ...review, findings: review.findings.filter(({ file }) => !isStale || file !== SOLUTION_NAME) };
  const [suggests, setSuggests] = useState(false);
  const shared = { editor, toolbox, glyphs, previews };
  return (
    <main class="drawing">
      {width > 0 && <Palette {...shared} />}
      <div class="center">
        <div class="alerts">{children}</div>
        {!drawing ? (
          <StaticBoard rules={rules} file={entry.location.file} />
        ) : width === 0 ? (
          <div class="empty">
            <p class="note">This scene has no map. Its nodes can be edited under Fields, and it can be played.</p>
            {glyphs.swatches.length > 0 && <Button label="Add a map" icon="add" onClick={() => editor.addBoard()} />}
          </div>
        ) : (
          <Boards key={entry.key} {...shared} scene={scene} drawing={drawing} review={review}>
            {canSetTarget(drawing, glyphs) && (
              <Button
                label={drawing.target ? "Set by playing" : "Set goals by playing"}
                icon="target"
                onClick={() => play({ isFree: true })}
              />
            )}
          </Boards>
        )}
        <output class="notice" aria-label="Notice">
          {notice ?? (formatErrors[0] && `Cannot be saved yet: ${formatErrors[0].message}.`)}
        </output>
        <VerdictLine review={toFix} />
      </div>
      <Splitter name="details" side="right" />
      <aside class="panel details">
        <Findings review={toFix} play={play}>
          <SolutionButtons editor={editor} review={review} isStale={isStale} play={play} />
        </Findings>
        <Difficulty editor={editor} toolbox={toolbox} ratings={ratings} review={review} scene={scene}>
          {width > 0 && (
            <Button label="Suggest" hint="Search for variations of this level" onClick={() => setSuggests(true)} />
          )}
        </Difficulty>
        {drawing && <LevelForm key={entry.key} editor={editor} drawing={drawing} glyphs={glyphs} />}
        <NodeForm editor={editor} glyphs={glyphs} brush={toolbox.brush} />
        <GameForm editor={editor} level={level} />
      </aside>
      {suggests && drawing && (
        <SuggestDialog key={entry.key} {...{ editor, toolbox, level, drawing }} close={() => setSuggests(false)} />
      )}
    </main>
  );
}

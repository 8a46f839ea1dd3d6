import type { TargetedPointerEvent, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Point } from "../../../../base/direction.ts";
import { capitalized, counted } from "../../../../base/wording.ts";
import type { Grade } from "../../../../generator/search/evaluator.ts";
import { isEqual } from "../../../../scene/edit/data.ts";
import { Button, Dialog } from "../../ui/controls.tsx";
import { changedCells, RowsPicture } from "../board/picture.tsx";
import type { Toolbox } from "../board/toolbox.ts";
import { levelRequest } from "../jobs/level-request.ts";
import { type Job, useJob } from "../jobs/use-job.ts";
import type { Editor, OpenLevel } from "../model/editor.ts";
import type { LevelRules } from "../model/level-rules.ts";
import { areaBetween, holds } from "../painting/area.ts";
import { type Drawing, sizeOf } from "../painting/drawing.ts";
import { box } from "../painting/paint.ts";
import { figureOf } from "../review/difficulty.tsx";
import { AIM_NAMES, type Aim, adopt, type Suggestions, type Variation } from "./suggest.ts";

interface SuggestProps {
  editor: Editor;
  toolbox: Toolbox;
  level: OpenLevel;
  drawing: Drawing;
  close(): void;
}

const gradeText = ({ difficulty, isEstimate, actions }: Grade): string =>
  `${figureOf(difficulty, isEstimate)} · ${counted(actions.length, "move")}`;

function statusOf({ result, isDone, failure }: Job<Suggestions>): string {
  const trouble = failure ?? result?.refusal;
  if (trouble) return `${capitalized(trouble)}.`;
  if (!isDone) return "Searching. You can choose one at any time.";
  return result?.variations.length ? "" : "None was found. Try More, another aim, or fewer kept cells.";
}

/** Searches for variations of the open level while it is open. The level changes only when one is adopted. */
export function SuggestDialog({ editor, toolbox, level, drawing, close }: SuggestProps): VNode {
  const { rules, preview } = level;
  const { entry } = editor;
  const [aim, setAim] = useState<Aim>("Harder");
  const [seed, setSeed] = useState(1);
  const [keep, setKeep] = useState(toolbox.keptCells.get(entry.key) ?? []);
  toolbox.keptCells.set(entry.key, keep);
  const { width, height } = sizeOf(drawing);
  const request = {
    ...levelRequest(preview, entry.rulesOf, drawing),
    aim,
    seed,
    keep: keep.filter(({ x, y }) => x < width && y < height),
  };
  const job = useJob("suggest", request);
  const { variations = [], progress = 0, own } = job.result ?? {};
  // The list changes during the search, so the choice is held apart from it, until the question changes.
  const question = [preview, entry.data, aim, seed, keep];
  const [choice, setChoice] = useState<{ question: unknown[]; variation: Variation }>();
  const held = choice?.question.every((part, at) => part === question[at]) ? choice.variation : undefined;
  const chosen = held ?? (job.isDone ? variations[0] : undefined);
  const picture = ({ layout }: Variation, key: "map" | "target"): VNode | undefined =>
    layout[key] && (
      <RowsPicture
        rules={rules}
        rows={layout[key]}
        isLevel={key === "map"}
        marked={changedCells(drawing[key] ?? [], layout[key])}
      />
    );
  return (
    <Dialog title="Suggest variations" close={close}>
      <div class="row suggest">
        <div class="tools">
          {AIM_NAMES.map((name) => (
            <Button key={name} label={name} pressed={name === aim} onClick={() => setAim(name)} />
          ))}
        </div>
        <progress aria-label="Search" value={job.isDone ? 1 : progress} />
        <Button label="More" hint="Search for other variations" onClick={() => setSeed(seed + 1)} />
      </div>
      <div class="comparison">
        <figure>
          <figcaption>Yours{own && `: ${gradeText(own)}`}</figcaption>
          <div class="row">
            <KeptCells rules={rules} drawing={drawing} keep={request.keep} setKeep={setKeep} />
            {drawing.target && <RowsPicture rules={rules} rows={drawing.target} marked={[]} />}
          </div>
          <div class="row">
            <small>Drag over cells to keep them as they are.</small>
            <Button label="Keep none" disabled={keep.length === 0} onClick={() => setKeep([])} />
          </div>
        </figure>
        <figure aria-label="Preview">
          <figcaption>Variation{chosen && `: ${gradeText(chosen)}`}</figcaption>
          <div class="row">
            {chosen && picture(chosen, "map")}
            {chosen && picture(chosen, "target")}
          </div>
          <div class="row">
            <small>{chosen ? "Changed cells are outlined. Undo takes it back." : "Choose one below."}</small>
            <Button
              primary
              label="Adopt"
              disabled={!chosen}
              onClick={() => {
                if (chosen) adopt(editor, chosen);
                close();
              }}
            />
          </div>
        </figure>
      </div>
      <div class="variations">
        {variations.map((variation, at) => (
          <button
            type="button"
            key={at}
            aria-label={`Variation ${at + 1}`}
            aria-pressed={isEqual(variation.layout, chosen?.layout)}
            onClick={() => setChoice({ question, variation })}
          >
            {picture(variation, "map")}
            <span>{gradeText(variation)}</span>
          </button>
        ))}
      </div>
      <output class="note" aria-label="Suggestions">
        {statusOf(job)}
      </output>
    </Dialog>
  );
}

interface KeptProps {
  rules: LevelRules;
  drawing: Drawing;
  keep: readonly Point[];
  setKeep(cells: readonly Point[]): void;
}

/** A drag keeps a rectangle of cells, or frees it if it starts on a kept one. */
function KeptCells({ rules, drawing, keep, setKeep }: KeptProps): VNode {
  const drag = useRef<{ start: Point; before: readonly Point[] } | undefined>(undefined);
  const { width, height } = sizeOf(drawing);
  function extend(event: TargetedPointerEvent<HTMLElement>): void {
    const bounds = event.currentTarget.getBoundingClientRect();
    const along = (share: number, count: number): number => Math.max(0, Math.min(Math.floor(share * count), count - 1));
    const cell = {
      x: along((event.clientX - bounds.x) / bounds.width, width),
      y: along((event.clientY - bounds.y) / bounds.height, height),
    };
    if (event.type === "pointerdown") {
      event.currentTarget.setPointerCapture(event.pointerId);
      drag.current = { start: cell, before: keep };
    }
    if (!drag.current) return;
    const { start, before } = drag.current;
    const others = before.filter((kept) => !holds(areaBetween(start, cell), kept));
    const next = before.some((kept) => isEqual(kept, start)) ? others : [...others, ...box(start, cell)];
    if (!isEqual(next, keep)) setKeep(next);
  }
  return (
    <RowsPicture
      rules={rules}
      rows={drawing.map}
      isLevel
      marked={keep}
      role="application"
      aria-label="Cells to keep"
      onPointerDown={extend}
      onPointerMove={extend}
      onLostPointerCapture={() => {
        drag.current = undefined;
      }}
    />
  );
}

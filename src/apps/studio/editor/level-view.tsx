import type { ComponentChildren, VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Problem } from "../../../base/errors.ts";
import { Button } from "../ui/controls.tsx";
import { Boards } from "./board/boards.tsx";
import { Palette } from "./board/palette.tsx";
import { Still } from "./board/picture.tsx";
import { Portraits } from "./board/portraits.ts";
import type { Toolbox } from "./board/toolbox.ts";
import { GameForm } from "./forms/game-form.tsx";
import { LevelForm, MessageForm } from "./forms/level-form.tsx";
import { NodeForm } from "./forms/node-form.tsx";
import { LevelStrip } from "./level-strip.tsx";
import type { Editor, OpenLevel } from "./model/editor.ts";
import { sizeOf } from "./painting/drawing.ts";
import { hasAim } from "./painting/paint.ts";
import { Findings, Ticker } from "./review/findings.tsx";
import { SolutionButtons } from "./review/solution-buttons.tsx";
import { useReview } from "./review/use-review.ts";
import type { TrialKind } from "./trial.tsx";

interface LevelViewProps {
  editor: Editor;
  toolbox: Toolbox;
  /** What the files' formats cannot hold. */
  refusals: readonly Problem[];
  play(kind: TrialKind): void;
  /** Alerts, shown above the board. */
  children?: ComponentChildren;
}

/** The open level or message, over the strip of all of them. */
export function LevelView(props: LevelViewProps): VNode {
  const { editor, children } = props;
  const { level, entry } = editor;
  const portraits = useMemo(() => level && new Portraits(level.rules), [level]);
  // A map from another program brings looks of its own, in which the other levels' cards would be wrong.
  const ofCards = useRef(portraits);
  if (portraits && (entry.data || !ofCards.current)) ofCards.current = portraits;
  return (
    <>
      {level && portraits && entry.message === undefined ? (
        <Level {...props} level={level} portraits={portraits} />
      ) : (
        <main class="theatre">
          <div class="alerts">{children}</div>
          {entry.message !== undefined && <MessageForm key={entry.key} editor={editor} />}
        </main>
      )}
      <LevelStrip editor={editor} portraits={ofCards.current} />
    </>
  );
}

function Level(props: LevelViewProps & { level: OpenLevel; portraits: Portraits }): VNode {
  const { editor, toolbox, level, portraits, refusals, play, children } = props;
  const { rules, glyphs, preview } = level;
  const { entry, drawing, notice } = editor;
  const { width, height } = drawing ? sizeOf(drawing) : { width: 0, height: 0 };
  const scene = useMemo(() => rules.blank(width, height), [rules, width, height]);
  const review = useReview({ snapshot: preview, level: entry.rulesOf, drawing });
  const shared = { editor, toolbox, glyphs, portraits };
  return (
    <main class="drawing">
      {width > 0 && <Palette {...shared} />}
      <div class="theatre">
        <div class="alerts">{children}</div>
        {!drawing ? (
          <Still rules={rules} file={entry.home.file} />
        ) : width === 0 ? (
          <div class="empty">
            <p class="note">This scene has no map. Its nodes can be edited under Fields, and it can be played.</p>
            {glyphs.swatches.length > 0 && <Button label="Add a map" icon="add" onClick={() => editor.addBoard()} />}
          </div>
        ) : (
          <Boards key={entry.key} {...shared} scene={scene} drawing={drawing} findings={review.findings}>
            {hasAim(drawing, glyphs) && (
              <Button
                label={drawing.target ? "Set by playing" : "Set goals by playing"}
                icon="target"
                onClick={() => play({ isFree: true })}
              />
            )}
          </Boards>
        )}
        <output class="notice" aria-label="Notice">
          {notice ?? (refusals[0] && `Cannot be saved yet: ${refusals[0].message}.`)}
        </output>
        <Ticker review={review} />
      </div>
      <aside class="panel details">
        <Findings review={review}>
          <SolutionButtons editor={editor} review={review} play={play} />
        </Findings>
        {drawing && <LevelForm key={entry.key} editor={editor} drawing={drawing} glyphs={glyphs} />}
        <NodeForm editor={editor} glyphs={glyphs} brush={toolbox.brush} />
        <GameForm editor={editor} level={level} />
      </aside>
    </main>
  );
}

import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Button } from "../ui/controls.tsx";
import { Desk } from "./desk.tsx";
import { type Drawing, sizeOf, withField } from "./drawing.ts";
import { Findings, Ticker } from "./findings.tsx";
import type { Glyphs } from "./glyphs.ts";
import { LevelForm } from "./level-form.tsx";
import { NodeForm } from "./node-form.tsx";
import { hasAim } from "./paint.ts";
import { Palette, type Tool } from "./palette.tsx";
import { PORTRAIT_SIDE, Portraits } from "./portraits.ts";
import type { TrialKind } from "./trial.tsx";
import { useReview } from "./use-review.ts";
import type { Workbench } from "./workbench.ts";

interface DrawingViewProps {
  bench: Workbench;
  glyphs: Glyphs;
  brush: string;
  tool: Tool;
  setBrush(glyph: string): void;
  setTool(tool: Tool): void;
  change(drawing: Drawing, gesture?: unknown): void;
  play(kind: TrialKind): void;
  /** Alerts, shown above the board. */
  children?: ComponentChildren;
}

export function DrawingView({ bench, change, play, children, ...palette }: DrawingViewProps): VNode {
  const { glyphs, brush, tool, setBrush } = palette;
  const { drawing, rules, file } = bench;
  const { width, height } = sizeOf(drawing);
  const scene = useMemo(() => rules.blank(width, height), [rules, width, height]);
  const portraits = useMemo(() => new Portraits(rules.blank(PORTRAIT_SIDE, PORTRAIT_SIDE)), [rules]);
  const review = useReview(bench);
  const { actions: solution = [], moves } = review.verdict.kind === "solved" ? review.verdict : {};
  const stored = drawing.solution?.length ?? Infinity;
  // A stored solution that no longer wins is one of the findings.
  const improves = moves && (moves.length < stored || review.findings.length > 0);
  return (
    <main class="drawing">
      {width > 0 && <Palette {...palette} portraits={portraits} />}
      <div class="theatre">
        <div class="alerts">{children}</div>
        {width === 0 ? (
          <p class="note empty">This scene has no board. Its nodes can be edited under Fields, and it can be played.</p>
        ) : (
          <Desk
            {...{ scene, glyphs, portraits, drawing, brush, tool, change }}
            pick={setBrush}
            findings={review.findings}
          >
            {hasAim(drawing, glyphs) && (
              <Button
                label={drawing.target ? "Set by playing" : "Set goals by playing"}
                icon="target"
                onClick={() => play({ isFree: true })}
              />
            )}
          </Desk>
        )}
        <Ticker review={review} />
      </div>
      <aside class="panel details">
        <Findings review={review}>
          {solution.length > 0 && <Button label="Show solution" onClick={() => play({ solution })} />}
          {file.isJson && improves && moves !== drawing.solution && (
            <Button
              label="Store solution"
              hint="Keep these moves in the level, where gridot check replays them"
              onClick={() => change({ ...drawing, solution: moves })}
            />
          )}
        </Findings>
        <LevelForm drawing={drawing} glyphs={glyphs} change={change} />
        <NodeForm glyphs={glyphs} brush={brush} file={file} edit={(field) => change(withField(bench.drawing, field))} />
      </aside>
    </main>
  );
}

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button, Section } from "../ui/controls.tsx";
import { type Drawing, LARGEST_SIDE, sizeOf } from "./drawing.ts";
import type { Glyphs } from "./glyphs.ts";
import { isWonByTarget } from "./paint.ts";
import { resize, shift } from "./resize.ts";

const WAYS = { left: { x: -1, y: 0 }, up: { x: 0, y: -1 }, down: { x: 0, y: 1 }, right: { x: 1, y: 0 } };

interface LevelFormProps {
  drawing: Drawing;
  glyphs: Glyphs;
  change(drawing: Drawing, gesture?: unknown): void;
}

export function LevelForm({ drawing, glyphs, change }: LevelFormProps): VNode {
  const size = sizeOf(drawing);
  const lacksTarget = !drawing.target && glyphs.goal === undefined && isWonByTarget(glyphs);
  const scenery = (): string[] => drawing.map.map((row) => row.replace(/./gs, (glyph) => glyphs.scenery(glyph)));
  return (
    <Section title="Level">
      <label class="field wide">
        <span>Title</span>
        <input
          value={drawing.title}
          onInput={(event) => change({ ...drawing, title: event.currentTarget.value }, event.currentTarget)}
        />
      </label>
      {size.height > 0 && (
        <>
          <div class="field wide">
            <span>Size</span>
            <div class="row">
              <Side
                name="Width"
                value={size.width}
                set={(width) => change(resize(drawing, { ...size, width }, glyphs))}
              />
              ×
              <Side
                name="Height"
                value={size.height}
                set={(height) => change(resize(drawing, { ...size, height }, glyphs))}
              />
            </div>
          </div>
          <div class="field wide">
            <span>Shift</span>
            <div class="tools">
              {(Object.keys(WAYS) as (keyof typeof WAYS)[]).map((way) => (
                <Button
                  key={way}
                  bare
                  icon={way}
                  label={`Shift ${way}`}
                  onClick={() => change(shift(drawing, WAYS[way], glyphs))}
                />
              ))}
            </div>
          </div>
          {lacksTarget && <Button label="Add a target" onClick={() => change({ ...drawing, target: scenery() })} />}
        </>
      )}
    </Section>
  );
}

/** Takes effect when it is left, or the 1 of a typed 12 would cut the drawing off. */
function Side({ name, value, set }: { name: string; value: number; set(value: number): void }): VNode {
  const [typed, setTyped] = useState<string>();
  return (
    <input
      type="number"
      aria-label={name}
      min={1}
      max={LARGEST_SIDE}
      required
      value={typed ?? value}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onBlur={() => setTyped(undefined)}
      onChange={({ currentTarget }) => {
        if (!currentTarget.reportValidity()) return;
        set(currentTarget.valueAsNumber);
        setTyped(undefined);
      }}
    />
  );
}

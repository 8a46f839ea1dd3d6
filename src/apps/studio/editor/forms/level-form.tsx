import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button, Section } from "../../ui/controls.tsx";
import type { Editor } from "../model/editor.ts";
import { type Drawing, LARGEST_SIDE, type Size, sizeOf } from "../painting/drawing.ts";
import type { Glyphs } from "../painting/glyphs.ts";
import { addTarget, isWonByTarget } from "../painting/paint.ts";
import { resize, shift } from "../painting/resize.ts";
import { isPuzzle } from "../review/rating.ts";
import { IntentForm } from "./intent-form.tsx";

const WAYS = { left: { x: -1, y: 0 }, up: { x: 0, y: -1 }, down: { x: 0, y: 1 }, right: { x: 1, y: 0 } };

interface LevelFormProps {
  editor: Editor;
  drawing: Drawing;
  glyphs: Glyphs;
}

export function LevelForm({ editor, drawing, glyphs }: LevelFormProps): VNode {
  const { width, height } = sizeOf(drawing);
  const { entry } = editor;
  // Size changes in a row are one gesture, each made from the drawing before the first, so growing again restores cells.
  const [resizing] = useState({});
  const setSize = (size: Partial<Size>): void => editor.draw(resize({ width, height, ...size }), resizing);
  const lacksTarget = !drawing.target && glyphs.goal === undefined && isWonByTarget(glyphs);
  return (
    <Section title="Level">
      {entry.holds?.includes("title") !== false && (
        <label class="field wide">
          <span>Title</span>
          <input
            value={drawing.title}
            onInput={({ currentTarget: input }) => editor.draw((now) => ({ ...now, title: input.value }), input)}
          />
        </label>
      )}
      {height > 0 && (
        <>
          <div class="field wide">
            <span>Size</span>
            <div class="row">
              <Side name="Width" value={width} set={(width) => setSize({ width })} />
              ×
              <Side name="Height" value={height} set={(height) => setSize({ height })} />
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
                  onClick={() => editor.draw(shift(WAYS[way]))}
                />
              ))}
            </div>
          </div>
          {lacksTarget && <Button label="Add a target" onClick={() => editor.draw(addTarget)} />}
          {!entry.holds && isPuzzle(glyphs.scene) && <IntentForm editor={editor} glyphs={glyphs} map={drawing.map} />}
        </>
      )}
    </Section>
  );
}

export function MessageForm({ editor }: { editor: Editor }): VNode {
  const { location, message } = editor.entry;
  return (
    <label class="message-form">
      <h2>Message</h2>
      <textarea
        aria-label="Message"
        rows={4}
        value={message}
        onInput={({ currentTarget: input }) =>
          editor.set([{ file: location.file, path: [...location.path, "message"], value: input.value }], input)
        }
      />
      <small>The player reads this on the way to the next level.</small>
    </label>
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

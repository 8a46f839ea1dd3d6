import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button, Section } from "../../ui/controls.tsx";
import { Splitter } from "../../ui/splitter.tsx";
import { EntryDialog, LookDialog } from "../forms/entry-dialog.tsx";
import { lookLocation } from "../model/art.ts";
import type { Editor } from "../model/editor.ts";
import { sharedScene } from "../model/locations.ts";
import { type Glyphs, layerOf } from "../painting/glyphs.ts";
import type { GlyphPreviews } from "./glyph-previews.ts";
import { TOOLS, type Toolbox } from "./toolbox.ts";

interface PaletteProps {
  editor: Editor;
  toolbox: Toolbox;
  glyphs: Glyphs;
  previews: GlyphPreviews;
}

export function Palette({ editor, toolbox, glyphs, previews }: PaletteProps): VNode {
  const [dialog, setDialog] = useState<"entry" | "look">();
  const { brush, layer, tool } = toolbox;
  const range = glyphs.swatchOf(brush)?.glyphs ?? [];
  const swatches = glyphs.swatches.filter(({ glyphs: [glyph] }) => isOn(layer, glyph, glyphs));
  const isLocked = sharedScene(editor) === undefined;
  const close = (): void => setDialog(undefined);
  return (
    <>
      <aside class="panel palette">
        <Tools toolbox={toolbox} />
        {glyphs.layers.length > 1 && <Layers toolbox={toolbox} glyphs={glyphs} />}
        <Section title="Palette">
          <Button
            label="New glyph"
            icon="add"
            disabled={isLocked}
            hint={isLocked ? "Only a JSON scene that can be written takes a new glyph" : undefined}
            onClick={() => setDialog("entry")}
          />
          <div class="swatches">
            {swatches.map(({ key, title, glyphs: own }) => {
              const glyph = own.includes(brush) ? brush : own[0];
              const { url, isInvisible } = previews.of(glyph);
              return (
                <button
                  type="button"
                  key={key}
                  aria-label={title}
                  title={title}
                  aria-pressed={glyph === brush}
                  onClick={() => toolbox.choose(glyph)}
                >
                  {isInvisible ? <b>{glyph}</b> : <img src={url} alt="" />}
                  <span>{title}</span>
                  <kbd>{key === " " ? "space" : key}</kbd>
                </button>
              );
            })}
          </div>
          {range.length > 1 && (
            <div class="variants">
              {range.map((glyph) => (
                <button
                  type="button"
                  key={glyph}
                  aria-label={`${glyphs.titleOf(glyph)} ${glyph}`}
                  aria-pressed={glyph === brush}
                  onClick={() => toolbox.choose(glyph)}
                >
                  {glyph}
                </button>
              ))}
            </div>
          )}
          {!isLocked && lookLocation(editor, brush) && (
            <Button label="Change its look" icon="picture" onClick={() => setDialog("look")} />
          )}
        </Section>
        <p class="note">
          {tool === "select"
            ? "Drag to select, then drag the selection to move it."
            : "Drag to paint. The right button erases. Type a glyph to pick it."}
        </p>
      </aside>
      <Splitter name="palette" side="left" />
      {dialog === "entry" && (
        <EntryDialog
          editor={editor}
          glyphs={glyphs}
          close={close}
          added={(glyph) => toolbox.set({ brush: glyph, tool: "brush", layer: undefined })}
        />
      )}
      {dialog === "look" && <LookDialog editor={editor} glyphs={glyphs} glyph={brush} close={close} />}
    </>
  );
}

/** Whether a glyph belongs in a layer's palette. A node's own entry may bring a tile along. */
function isOn(layer: number | undefined, glyph: string, glyphs: Glyphs): boolean {
  const parts = glyphs.partsOf(glyph);
  return (
    layer === undefined ||
    parts.every((part) => layerOf(part) === layer) ||
    (parts.at(-1) === glyph && layerOf(glyph) === layer)
  );
}

function Tools({ toolbox }: { toolbox: Toolbox }): VNode {
  const { tool, selection } = toolbox;
  const cut = (): void => {
    toolbox.copy();
    selection?.erase();
  };
  return (
    <Section title="Tools">
      <div class="tools">
        {(Object.keys(TOOLS) as (keyof typeof TOOLS)[]).map((name) => (
          <Button
            key={name}
            bare
            label={TOOLS[name]}
            icon={name}
            pressed={name === tool}
            onClick={() => toolbox.set({ tool: name })}
          />
        ))}
      </div>
      {tool === "select" && (
        <div class="tools">
          <Button label="Cut" hint="Ctrl+X" disabled={!selection} onClick={cut} />
          <Button label="Copy" hint="Ctrl+C" disabled={!selection} onClick={() => toolbox.copy()} />
          <Button label="Paste" hint="Ctrl+V" disabled={!toolbox.copied} onClick={() => toolbox.paste()} />
        </div>
      )}
    </Section>
  );
}

function Layers({ toolbox, glyphs }: { toolbox: Toolbox; glyphs: Glyphs }): VNode {
  function choose(layer: number | undefined): void {
    const own = glyphs.swatches.map(({ glyphs: [glyph] }) => glyph).filter((glyph) => isOn(layer, glyph, glyphs));
    const brush = isOn(layer, toolbox.brush, glyphs) ? toolbox.brush : own.find((glyph) => glyph !== glyphs.floor);
    toolbox.set({ layer, brush: brush ?? glyphs.floor, selection: undefined });
  }
  return (
    <Section title="Layer">
      <div class="chips">
        {[{ layer: undefined, name: "all" }, ...glyphs.layers].map(({ layer, name }) => (
          <Button key={layer ?? name} label={name} pressed={layer === toolbox.layer} onClick={() => choose(layer)} />
        ))}
      </div>
    </Section>
  );
}

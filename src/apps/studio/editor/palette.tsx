import type { VNode } from "preact";
import { Button, Section } from "../ui/controls.tsx";
import type { Glyphs } from "./glyphs.ts";
import type { Portraits } from "./portraits.ts";

const TOOLS = {
  brush: "Brush",
  box: "Rectangle",
  fill: "Fill",
  pick: "Pick from the board",
} as const;

export type Tool = keyof typeof TOOLS;

interface PaletteProps {
  glyphs: Glyphs;
  portraits: Portraits;
  brush: string;
  tool: Tool;
  setBrush(glyph: string): void;
  setTool(tool: Tool): void;
}

export function Palette({ glyphs, portraits, brush, tool, setBrush, setTool }: PaletteProps): VNode {
  const range = glyphs.swatchOf(brush)?.glyphs ?? [];
  return (
    <aside class="panel palette">
      <Section title="Tools">
        <div class="tools">
          {(Object.keys(TOOLS) as Tool[]).map((name) => (
            <Button
              key={name}
              bare
              label={TOOLS[name]}
              icon={name}
              pressed={name === tool}
              onClick={() => setTool(name)}
            />
          ))}
        </div>
      </Section>
      <Section title="Palette">
        <div class="swatches">
          {glyphs.swatches.map(({ key, title, glyphs: own }) => {
            const glyph = own.includes(brush) ? brush : own[0];
            const { url, isUnseen } = portraits.of(glyph);
            return (
              <button
                type="button"
                key={key}
                aria-label={title}
                title={title}
                aria-pressed={glyph === brush}
                onClick={() => setBrush(glyph)}
              >
                {isUnseen ? <b>{glyph}</b> : <img src={url} alt="" />}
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
                onClick={() => setBrush(glyph)}
              >
                {glyph}
              </button>
            ))}
          </div>
        )}
      </Section>
      <p class="note">Drag to paint. The right button erases. Type a glyph to pick it.</p>
    </aside>
  );
}

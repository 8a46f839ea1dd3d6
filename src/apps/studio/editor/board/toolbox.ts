import { useState } from "preact/hooks";
import type { Point } from "../../../../base/direction.ts";
import { useRedraw } from "../../ui/hooks.ts";
import { readStored, writeStored } from "../../ui/storage.ts";
import type { Editor } from "../model/editor.ts";
import { Selection } from "../model/selection.ts";
import type { RowsKey } from "../painting/drawing.ts";
import type { ShownMarks } from "../review/marks.ts";

export const TOOLS = {
  brush: "Brush",
  box: "Rectangle",
  fill: "Fill",
  select: "Select",
  pick: "Pick from the board",
} as const;

const MARKS_KEY = "gridot/edit/marks";

type Choices = Partial<Pick<Toolbox, "tool" | "brush" | "layer" | "selection">>;

/** The chosen tool, glyph, layer and selection. None of it is saved or undone. */
export class Toolbox {
  /** Where the pointer or the keyboard last was, which is where a paste goes. */
  cursor: Point & { key: RowsKey } = { key: "map", x: 0, y: 0 };
  /** For the Paste button, which may not read the system's clipboard. */
  copied = "";
  /** By entry: the cells that suggestions leave as they are. */
  readonly keptCells = new Map<string, readonly Point[]>();
  /** The browser remembers these. */
  shownMarks: ShownMarks = { fatal: true, unneeded: true, ...readStored<ShownMarks>("localStorage", MARKS_KEY) };
  private chosen: Choices & { level?: string } = {};

  constructor(
    private readonly editor: Editor,
    private readonly changed: () => void,
  ) {}

  get tool(): keyof typeof TOOLS {
    return this.chosen.tool ?? "brush";
  }

  get brush(): string {
    const { glyphs } = this.editor.level ?? {};
    const { brush } = this.chosen;
    const isKnown = brush !== undefined && (brush === glyphs?.floor || glyphs?.swatchOf(brush));
    return isKnown ? brush : (glyphs?.wall ?? glyphs?.floor ?? "");
  }

  /** The one layer that is painted, if not all. */
  get layer(): number | undefined {
    const layers = this.editor.level?.glyphs.layers ?? [];
    return layers.length > 1 ? layers.find(({ layer }) => layer === this.chosen.layer)?.layer : undefined;
  }

  get selection(): Selection | undefined {
    const { selection, level } = this.chosen;
    return this.tool === "select" && level === this.editor.entry.key ? selection : undefined;
  }

  set(choices: Choices): void {
    this.chosen = { ...this.chosen, selection: this.selection, ...choices, level: this.editor.entry.key };
    this.changed();
  }

  showMarks(shown: Partial<ShownMarks>): void {
    this.shownMarks = { ...this.shownMarks, ...shown };
    writeStored("localStorage", MARKS_KEY, this.shownMarks);
    this.changed();
  }

  /** A glyph is chosen to be painted with. */
  choose(brush: string): void {
    this.set({ brush, tool: this.tool === "select" || this.tool === "pick" ? "brush" : this.tool });
  }

  copy(): string | undefined {
    this.copied = this.selection?.text ?? this.copied;
    this.changed();
    return this.selection?.text;
  }

  paste(text = this.copied): void {
    const { editor, cursor, layer } = this;
    const key = editor.drawing?.[cursor.key] ? cursor.key : "map";
    const selection = Selection.paste(editor, key, text, cursor, layer);
    this.set(selection ? { selection, tool: "select" } : {});
  }
}

export function useToolbox(editor: Editor): Toolbox {
  const redraw = useRedraw();
  return useState(() => new Toolbox(editor, redraw))[0];
}

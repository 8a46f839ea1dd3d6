import type { Point } from "../../../../base/direction.ts";
import { quote } from "../../../../base/wording.ts";
import { type Area, erase, move, rowsIn, stamp } from "../painting/area.ts";
import { type RowsKey, sizeOf } from "../painting/drawing.ts";
import type { Change } from "../painting/paint.ts";
import type { Editor } from "./editor.ts";

/** A rectangle of the open level. What is moved or pasted floats: moving it again uncovers what lay beneath. */
export class Selection {
  private floating: { place(at: Point): Change; step?: object } | undefined;

  constructor(
    private readonly editor: Editor,
    readonly key: RowsKey,
    public area: Area,
    private readonly layer?: number,
  ) {}

  /** Puts text on the board, with its corner at a cell or as near as it fits. Nothing, if the text is no rows. */
  static paste(editor: Editor, key: RowsKey, text: string, at: Point, layer?: number): Selection | undefined {
    const { level, drawing } = editor;
    const lines = text.replace(/^[\r\n]+|[\r\n]+$/g, "").split(/\r\n?|\n/);
    if (!level || !drawing || !lines[0]) return undefined;
    const { glyphs } = level;
    const unknown = [...lines.join("")].find((glyph) => glyph !== glyphs.floor && !glyphs.swatchOf(glyph));
    editor.notice = unknown && `Nothing was pasted: the legend has no ${quote(unknown)}.`;
    if (unknown) return undefined;
    const size = sizeOf({ title: "", map: lines });
    const rows = lines.map((row) => row.padEnd(size.width, glyphs.floor));
    const { width, height } = sizeOf(drawing);
    const [x, y] = [Math.min(at.x, width - size.width), Math.min(at.y, height - size.height)].map((n) =>
      Math.max(0, n),
    );
    const selection = new Selection(editor, key, { x, y, ...size }, layer);
    selection.floating = { place: (to) => stamp(key, rows, to), step: editor.workspace.step };
    selection.moveTo({ x, y });
    return selection;
  }

  get text(): string {
    const { drawing, level } = this.editor;
    return drawing && level ? rowsIn(drawing, this.key, this.area, level.glyphs.floor).join("\n") : "";
  }

  moveTo({ x, y }: Point): void {
    const { editor, key, area } = this;
    const floating = this.stillFloating() ?? { place: (to: Point) => move(key, area, to) };
    this.area = { ...area, x, y };
    editor.draw(floating.place({ x, y }), floating, this.layer);
    this.floating = Object.assign(floating, { step: editor.workspace.step });
  }

  erase(): void {
    this.editor.draw(erase(this.key, this.area), undefined, this.layer);
  }

  private stillFloating(): typeof this.floating {
    const { floating, editor } = this;
    return editor.workspace.isIn(floating) || floating?.step === editor.workspace.step ? floating : undefined;
  }
}

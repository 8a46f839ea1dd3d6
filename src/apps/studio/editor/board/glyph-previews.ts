import type { Scene } from "../../../../scene/scene.ts";
import type { LevelRules } from "../model/level-rules.ts";
import { BoardRenderer } from "./board-renderer.ts";
import { drawRows } from "./picture.tsx";

/** Cells a side: a sprite may overhang its own. */
const PATCH_SIDE = 3;

interface GlyphPreview {
  readonly url: string;
  /** The mean of what sets it apart from the floor. */
  readonly color: string;
  /** It looks like the floor, as a tunnel does, so the editor must mark it. */
  readonly isInvisible: boolean;
}

const pixelsOf = (canvas: HTMLCanvasElement): Uint32Array =>
  new Uint32Array(canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.buffer ?? []);

/** Each glyph by itself, cut out of a patch of floor. */
export class GlyphPreviews {
  private readonly made = new Map<string, GlyphPreview>();
  private readonly floor: Uint32Array;

  private readonly scene: Scene;
  /** A cell's height over its width. */
  readonly aspectRatio: number;

  constructor(rules: LevelRules) {
    this.scene = rules.blank(PATCH_SIDE, PATCH_SIDE, { scenery: undefined });
    const patch = this.patch(this.scene.legend.floor);
    this.floor = pixelsOf(patch);
    this.aspectRatio = patch.height / patch.width;
  }

  of(glyph: string): GlyphPreview {
    const preview = this.made.get(glyph) ?? this.make(glyph);
    this.made.set(glyph, preview);
    return preview;
  }

  private patch(glyph: string): HTMLCanvasElement {
    const canvas = document.createElement("canvas");
    const { floor } = this.scene.legend;
    drawRows(canvas, new BoardRenderer(this.scene), [
      floor.repeat(PATCH_SIDE),
      floor + glyph + floor,
      floor.repeat(PATCH_SIDE),
    ]);
    return canvas;
  }

  private make(glyph: string): GlyphPreview {
    const patch = this.patch(glyph);
    const { width, height } = patch;
    const inset = (at: number, side: number): number => Math.min(at, side - 1 - at) / side;
    const own: number[] = [];
    let margin = 1 / PATCH_SIDE;
    const pixels = pixelsOf(patch);
    for (const [at, pixel] of pixels.entries()) {
      if (pixel === this.floor[at]) continue;
      const depth = Math.min(inset(at % width, width), inset(Math.floor(at / width), height));
      if (depth >= 1 / PATCH_SIDE) own.push(pixel);
      margin = Math.min(margin, depth);
    }
    // A change that reaches the edge is no sprite: the floor around a wall is shaded as outside.
    margin ||= 1 / PATCH_SIDE;
    const [left, top] = [Math.round(margin * width), Math.round(margin * height)];
    const canvas = Object.assign(document.createElement("canvas"), {
      width: width - 2 * left,
      height: height - 2 * top,
    });
    canvas.getContext("2d")?.drawImage(patch, -left, -top);
    const isInvisible = own.length === 0 && glyph !== this.scene.legend.floor;
    return { url: canvas.toDataURL(), color: meanOf(own.length > 0 ? own : [...pixels]), isInvisible };
  }
}

function meanOf(pixels: readonly number[]): string {
  const channel = (shift: number): number =>
    pixels.reduce((sum, pixel) => sum + ((pixel >>> shift) & 0xff), 0) / pixels.length;
  return `rgb(${channel(0)} ${channel(8)} ${channel(16)})`;
}

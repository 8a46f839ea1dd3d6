import type { Scene } from "../../../../scene/scene.ts";
import type { LevelRules } from "../model/level-rules.ts";
import { BoardRenderer } from "./board-renderer.ts";
import { drawRows } from "./picture.tsx";

/** Cells a side: a sprite may overhang its own. */
const PORTRAIT_SIDE = 3;

interface Portrait {
  readonly url: string;
  /** The mean of what sets it apart from the floor. */
  readonly color: string;
  /** It looks like the floor, as a tunnel does, so the editor must mark it. */
  readonly isUnseen: boolean;
}

const pixelsOf = (canvas: HTMLCanvasElement): Uint32Array =>
  new Uint32Array(canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.buffer ?? []);

/** Each glyph by itself, cut out of a patch of floor. */
export class Portraits {
  private readonly made = new Map<string, Portrait>();
  private readonly floor: Uint32Array;

  private readonly scene: Scene;
  /** A cell's height over its width. */
  readonly tallness: number;

  constructor(rules: LevelRules) {
    this.scene = rules.blank(PORTRAIT_SIDE, PORTRAIT_SIDE, { scenery: undefined });
    const patch = this.patch(this.scene.legend.floor);
    this.floor = pixelsOf(patch);
    this.tallness = patch.height / patch.width;
  }

  of(glyph: string): Portrait {
    const portrait = this.made.get(glyph) ?? this.make(glyph);
    this.made.set(glyph, portrait);
    return portrait;
  }

  private patch(glyph: string): HTMLCanvasElement {
    const canvas = document.createElement("canvas");
    const { floor } = this.scene.legend;
    drawRows(canvas, new BoardRenderer(this.scene), [
      floor.repeat(PORTRAIT_SIDE),
      floor + glyph + floor,
      floor.repeat(PORTRAIT_SIDE),
    ]);
    return canvas;
  }

  private make(glyph: string): Portrait {
    const patch = this.patch(glyph);
    const { width, height } = patch;
    const inset = (at: number, side: number): number => Math.min(at, side - 1 - at) / side;
    const own: number[] = [];
    let margin = 1 / PORTRAIT_SIDE;
    const pixels = pixelsOf(patch);
    for (const [at, pixel] of pixels.entries()) {
      if (pixel === this.floor[at]) continue;
      const depth = Math.min(inset(at % width, width), inset(Math.floor(at / width), height));
      if (depth >= 1 / PORTRAIT_SIDE) own.push(pixel);
      margin = Math.min(margin, depth);
    }
    // A change that reaches the edge is no sprite: the floor around a wall is shaded as outside.
    margin ||= 1 / PORTRAIT_SIDE;
    const [left, top] = [Math.round(margin * width), Math.round(margin * height)];
    const canvas = Object.assign(document.createElement("canvas"), {
      width: width - 2 * left,
      height: height - 2 * top,
    });
    canvas.getContext("2d")?.drawImage(patch, -left, -top);
    const isUnseen = own.length === 0 && glyph !== this.scene.legend.floor;
    return { url: canvas.toDataURL(), color: meanOf(own.length > 0 ? own : [...pixels]), isUnseen };
  }
}

function meanOf(pixels: readonly number[]): string {
  const channel = (shift: number): number =>
    pixels.reduce((sum, pixel) => sum + ((pixel >>> shift) & 0xff), 0) / pixels.length;
  return `rgb(${channel(0)} ${channel(8)} ${channel(16)})`;
}

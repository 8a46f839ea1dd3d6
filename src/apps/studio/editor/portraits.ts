import type { Scene } from "../../../scene/scene.ts";
import { drawRows } from "./picture.tsx";
import { Sketch } from "./sketch.ts";

/** Cells a side: a sprite may overhang its own. */
export const PORTRAIT_SIDE = 3;

interface Portrait {
  readonly url: string;
  /** It looks like the floor, as a tunnel does, so the editor must mark it. */
  readonly isUnseen: boolean;
}

const pixelsOf = (canvas: HTMLCanvasElement): Uint32Array =>
  new Uint32Array(canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.buffer ?? []);

/** Each glyph by itself, cut out of a patch of floor. */
export class Portraits {
  private readonly made = new Map<string, Portrait>();
  private readonly floor: Uint32Array;

  /** `scene` is PORTRAIT_SIDE cells wide and high. */
  constructor(private readonly scene: Scene) {
    this.floor = pixelsOf(this.patch(scene.legend.floor));
  }

  of(glyph: string): Portrait {
    const portrait = this.made.get(glyph) ?? this.make(glyph);
    this.made.set(glyph, portrait);
    return portrait;
  }

  private patch(glyph: string): HTMLCanvasElement {
    const canvas = document.createElement("canvas");
    const { floor } = this.scene.legend;
    drawRows(canvas, new Sketch(this.scene), [
      floor.repeat(PORTRAIT_SIDE),
      floor + glyph + floor,
      floor.repeat(PORTRAIT_SIDE),
    ]);
    return canvas;
  }

  private make(glyph: string): Portrait {
    const patch = this.patch(glyph);
    const { width } = patch;
    const inset = (at: number): number => Math.min(at, width - 1 - at);
    const cell = Math.floor(width / PORTRAIT_SIDE);
    let margin = cell;
    let isUnseen = glyph !== this.scene.legend.floor;
    for (const [at, pixel] of pixelsOf(patch).entries()) {
      if (pixel === this.floor[at]) continue;
      isUnseen = false;
      margin = Math.min(margin, inset(at % width), inset(Math.floor(at / width)));
    }
    // A change that reaches the edge is no sprite: the floor around a wall is shaded as outside.
    margin ||= cell;
    const side = width - 2 * margin;
    const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
    canvas.getContext("2d")?.drawImage(patch, -margin, -margin);
    return { url: canvas.toDataURL(), isUnseen };
  }
}

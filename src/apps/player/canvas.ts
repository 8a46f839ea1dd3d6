import type { Bitmap } from "../../view/pixel/art/bitmap.ts";
import { type Colour, channelsOf } from "../../view/pixel/art/colours.ts";
import type { Stage } from "../../view/pixel/stage.ts";
import { halfBoxOf, type Transform } from "../../view/pixel/stamp.ts";

/** With more changed patches, it is quicker to paint the whole frame. */
const MOST_CHANGES = 48;

export const cssColour = (colour: Colour): string => `rgb(${channelsOf(colour)})`;
export const contextOf = (canvas: HTMLCanvasElement): CanvasRenderingContext2D =>
  canvas.getContext("2d") as CanvasRenderingContext2D;

export function putBitmap(canvas: HTMLCanvasElement, { width, height, pixels }: Bitmap, x = 0, y = 0): void {
  contextOf(canvas).putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width, height), x, y);
}

function canvasOf(bitmap: Bitmap): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  canvas.width = bitmap.width;
  canvas.height = bitmap.height;
  putBitmap(canvas, bitmap);
  return canvas;
}

/** Null for a bitmap with nothing to see. */
const images = new WeakMap<Bitmap, HTMLCanvasElement | null>();

/** An image at its place on a canvas. If it is turned, the place is that of the box around it. */
interface Patch {
  readonly image: HTMLCanvasElement;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly opacity: number;
  readonly turn?: Transform;
}

const overlap = (a: Patch, b: Patch): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** The patches that only one of two frames has, if they are few. Both lists are in the order of drawing. */
function changes(before: readonly Patch[], after: readonly Patch[]): Patch[] | undefined {
  const isSame = (a?: Patch, b?: Patch): boolean =>
    a?.image === b?.image && a?.x === b?.x && a?.y === b?.y && a?.opacity === b?.opacity && !a?.turn && !b?.turn;
  const changed: Patch[] = [];
  for (let old = 0, fresh = 0; old < before.length || fresh < after.length; ) {
    if (changed.length > MOST_CHANGES) return undefined;
    if (isSame(before[old], after[fresh])) [old, fresh] = [old + 1, fresh + 1];
    else if (after.slice(fresh, fresh + MOST_CHANGES).some((patch) => isSame(patch, before[old])) || !before[old])
      changed.push(after[fresh++]);
    else changed.push(before[old++]);
  }
  return changed;
}

/** `zoom` is the canvas's pixels for one of the image's. */
function turned({ image, x, y, opacity }: Patch, { scaleX, scaleY, rotation }: Transform, zoom: number): Patch {
  const turn = { scaleX: scaleX * zoom, scaleY: scaleY * zoom, rotation };
  const [across, down] = halfBoxOf(image.width, image.height, turn).map((half) => Math.ceil(half) + 1);
  const [middleX, middleY] = [x + (image.width * zoom) / 2, y + (image.height * zoom) / 2].map(Math.round);
  return { image, x: middleX - across, y: middleY - down, width: 2 * across, height: 2 * down, opacity, turn };
}

function drawPatch(context: CanvasRenderingContext2D, { image, x, y, width, height, turn }: Patch): void {
  if (!turn) {
    context.drawImage(image, x, y, width, height);
    return;
  }
  context.translate(x + width / 2, y + height / 2);
  context.rotate(turn.rotation);
  context.scale(turn.scaleX, turn.scaleY);
  context.drawImage(image, -image.width / 2, -image.height / 2);
  context.resetTransform();
}

/** Paints a stage on a canvas: of each frame, only the parts that differ from the one before. */
export class CanvasPainter {
  private painted: Patch[] | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly stage: Stage,
  ) {}

  /** Call this after anything else has changed the canvas. */
  forget(): void {
    this.painted = undefined;
  }

  /** `scale` is the canvas's pixels for one of the art's, and `left` and `top` the art's pixel in its corner. */
  paint(scale: number, left = 0, top = 0): boolean {
    const { canvas, stage } = this;
    const patches: Patch[] = [];
    stage.zoomTo(scale);
    const isAlive = stage.draw((bitmap, column, row, opacity, transform) => {
      if (!images.has(bitmap)) images.set(bitmap, bitmap.pixels.some(Boolean) ? canvasOf(bitmap) : null);
      const image = images.get(bitmap);
      if (!image) return;
      const x = Math.round(column * scale) - Math.round(left * scale);
      const y = Math.round(row * scale) - Math.round(top * scale);
      const zoom = scale / bitmap.density;
      // The tolerance keeps a whole number that division has blurred from being rounded up.
      const [width, height] = [Math.ceil(bitmap.width * zoom - 1e-6), Math.ceil(bitmap.height * zoom - 1e-6)];
      const patch = { image, x, y, width, height, opacity };
      patches.push(transform ? turned(patch, transform, zoom) : patch);
    });
    const changed = this.painted && changes(this.painted, patches);
    this.painted = patches;
    if (changed?.length === 0) return isAlive;
    const context = contextOf(canvas);
    context.save();
    context.beginPath();
    for (const { x, y, width, height } of changed ?? []) context.rect(x, y, width, height);
    if (changed) context.clip();
    context.imageSmoothingEnabled = scale < 1;
    context.fillStyle = cssColour(stage.spriteCache.background);
    context.fillRect(0, 0, canvas.width, canvas.height);
    for (const patch of patches)
      if (!changed || changed.some((other) => overlap(patch, other))) {
        context.globalAlpha = patch.opacity;
        drawPatch(context, patch);
      }
    context.restore();
    return isAlive;
  }
}

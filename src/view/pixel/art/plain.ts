// How a node without a sprite is drawn: a shape that tells its role, in its colour, with its glyph.

import type { Component } from "../../../ecs/component.ts";
import { Health } from "../../../rules/combat/health.ts";
import { Controlled } from "../../../rules/common/controlled.ts";
import { Mover } from "../../../rules/common/mover.ts";
import { Wall } from "../../../rules/common/wall.ts";
import { Pushable } from "../../../rules/push/pushable.ts";
import type { SceneTree } from "../../../tree/tree.ts";
import { Bitmap } from "./bitmap.ts";
import { CLEAR, type Colour, darker, lighter, WHITE } from "./colours.ts";
import type { Subject } from "./sprite-cache.ts";

export type Shape = "wall" | "ball" | "tile" | "dot" | "mark" | "ground";

export function shapeOf({ world }: SceneTree, { id, glyph, isSolid }: Subject): Shape {
  if (id === 0) return isSolid ? "wall" : glyph === "." ? "dot" : "ground";
  const has = (component: Component): boolean => world.store(component).has(id);
  if (has(Controlled) || has(Mover)) return "ball";
  if (has(Wall)) return has(Health) || glyph !== "#" ? "tile" : "wall";
  if (has(Pushable)) return "tile";
  return glyph === "." ? "dot" : "mark";
}

export function plainSprite(shape: Exclude<Shape, "wall">, width: number, height: number, tint: Colour): Bitmap {
  return new Bitmap(width, height, (column, row) => {
    const x = (2 * column + 1 - width) / width;
    const y = (2 * row + 1 - height) / height;
    if (shape === "ground") return darker(tint, 0.6);
    if (shape === "dot") return Math.hypot(x, y) < 0.25 ? tint : CLEAR;
    const reach = shape === "ball" ? Math.hypot(x, y) : (x ** 6 + y ** 6) ** (1 / 6);
    if (reach > 0.9) return CLEAR;
    if (shape === "mark") return darker(tint, reach > 0.76 ? 0.45 : 0.75);
    return reach < 0.74 ? tint : x + y < 0 ? lighter(tint) : darker(tint);
  });
}

export function plainFloor(width: number, height: number, background: Colour): Bitmap {
  return new Bitmap(width, height, (x, y) => lighter(background, x === width - 1 || y === height - 1 ? 0.04 : 0.07));
}

/** A white frame with a shadow inside it, which shows on any colour. */
export function plainCursor(width: number, height: number): Bitmap {
  const line = Math.ceil(Math.min(width, height) / 16);
  return new Bitmap(width, height, (x, y) => {
    const depth = Math.min(x, y, width - 1 - x, height - 1 - y);
    return depth < line ? WHITE : depth < 2 * line ? 0x80000000 : CLEAR;
  });
}

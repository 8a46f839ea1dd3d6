// How a node without a sprite is drawn: a shape that tells its role, in its colour, with its glyph.

import type { Component } from "../../../ecs/component.ts";
import { Health } from "../../../rules/combat/health.ts";
import { Controlled } from "../../../rules/common/controlled.ts";
import { Mover } from "../../../rules/common/mover.ts";
import { Wall } from "../../../rules/common/wall.ts";
import { Pushable } from "../../../rules/push/pushable.ts";
import type { SceneTree } from "../../../tree/tree.ts";
import { Bitmap } from "./bitmap.ts";
import { CLEAR, type Colour, darker, lighter } from "./colours.ts";

export type Shape = "wall" | "ball" | "tile" | "dot" | "mark";

export function shapeOf({ world }: SceneTree, id: number, glyph: string): Shape {
  const has = (component: Component): boolean => world.store(component).has(id);
  if (has(Controlled) || has(Mover)) return "ball";
  if (has(Wall)) return has(Health) || glyph !== "#" ? "tile" : "wall";
  if (has(Pushable)) return "tile";
  return glyph === "." ? "dot" : "mark";
}

export function plainSprite(shape: Shape, size: number, tint: Colour): Bitmap {
  const half = size / 2;
  return new Bitmap(size, size, (column, row) => {
    const x = (column + 0.5 - half) / half;
    const y = (row + 0.5 - half) / half;
    if (shape === "wall") return tint;
    if (shape === "dot") return Math.hypot(x, y) < 0.25 ? tint : CLEAR;
    const reach = shape === "ball" ? Math.hypot(x, y) : (x ** 6 + y ** 6) ** (1 / 6);
    if (reach > 0.9) return CLEAR;
    if (shape === "mark") return darker(tint, reach > 0.76 ? 0.45 : 0.75);
    return reach < 0.74 ? tint : x + y < 0 ? lighter(tint) : darker(tint);
  });
}

export function plainFloor(size: number, background: Colour): Bitmap {
  return new Bitmap(size, size, (x, y) => lighter(background, x === size - 1 || y === size - 1 ? 0.04 : 0.07));
}

import { Look } from "../../ecs/builtin.ts";
import type { Game } from "../../game/game.ts";
import { propertyColumn } from "../../tree/nodes/property.ts";
import { isShown } from "../sprites.ts";
import { Artist, hasArt } from "./art/artist.ts";
import { Bitmap } from "./art/bitmap.ts";
import { colourFor, darker } from "./art/colours.ts";

interface Gauge {
  readonly label: string;
  readonly value: number;
  readonly max: number;
  /** How full it is, from 0 to 1. */
  readonly share: number;
  readonly color: string;
}

/** A node of a group that has `bars`, such as a fighter. */
export interface Figure {
  readonly id: number;
  readonly name: string;
  readonly portrait: Bitmap | undefined;
  readonly gauges: readonly Gauge[];
}

const MOST_FIGURES = 100;

export function figuresOf({ scene, tree }: Pick<Game, "scene" | "tree">): Figure[] {
  const { world } = tree;
  return Object.entries(scene.data.bars ?? {}).flatMap(([group, bars]) =>
    tree
      .getNodesInGroup(group)
      .filter(({ $entity: id }) => isShown(tree, id))
      .slice(0, MOST_FIGURES)
      .map(({ $entity: id, name }) => {
        const read = (property: string): number => Number(propertyColumn(tree, id, property)?.plain(id) ?? 0);
        const gauges = Object.entries(bars).map(([label, { color = "#62cf6b", ...bar }]) => {
          const [value, max] = [read(bar.value), read(bar.max)];
          return { label, value, max, color, share: Math.min(1, Math.max(0, value / max || 0)) };
        });
        // A node that a script made has no look, so the look named after its class stands in.
        const className = String(world.identity.fields.script.get(id)).replace(/.*\//, "");
        const appearance = world.store(Look).has(id)
          ? scene.looks.appearanceOf(tree, id)
          : scene.looks.named(className);
        const portrait = hasArt(appearance)
          ? Artist.of(scene).frames(tree, { id, glyph: "", appearance })[0]
          : undefined;
        return { id, name, portrait, gauges };
      }),
  );
}

export function gaugeBitmap({ share, color }: Gauge, width: number, height: number): Bitmap {
  const full = colourFor(color);
  return new Bitmap(width, height, (x) => (x < share * width ? full : darker(full, 0.75)));
}

/** A value for people to read: at most one decimal. */
export const shownValue = (value: unknown): string =>
  typeof value === "number" ? String(Math.round(value * 10) / 10) : String(value ?? "–");

import type { Point } from "../base/direction.ts";
import { Controlled } from "../rules/common/controlled.ts";
import { Mover } from "../rules/common/mover.ts";
import type { Scene } from "../scene/scene.ts";
import type { SceneTree } from "../tree/tree.ts";
import { arenaOf } from "./arena.ts";

/** Cells from `left` and `top` up to, but without, `right` and `bottom`. */
export interface Region {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** The kind of tile that is followed, if the scene names none. */
const PLAYER = "player";

/** The player's node: the first on the board that is controlled, or else the first mover. */
export function playerOf({ world }: SceneTree): number | undefined {
  const isPlaced = (id: number): boolean => world.position.has(id);
  const { active } = world.store(Controlled).fields;
  const { ids } = world.query(Controlled);
  return (
    ids.find((id) => active.data[id] === 1 && isPlaced(id)) ??
    ids.find(isPlaced) ??
    world.query(Mover).ids.find(isPlaced)
  );
}

/** The cell that a view keeps in sight: the player's node, or a tile of a kind that the camera follows. */
export function focusOf({ data, tileSet }: Scene, tree: SceneTree): Point | undefined {
  const { grid } = tree.world;
  const id = data.camera?.follows ? undefined : playerOf(tree);
  if (id !== undefined) return { x: grid.x.data[id], y: grid.y.data[id] };
  const kinds = (data.camera?.follows ?? [PLAYER]).filter((name) => tileSet.find(name));
  return kinds.flatMap((name) => tree.tiles.cellsOf(name)).sort((a, b) => a.x - b.x || a.y - b.y)[0];
}

const lastFocus = new WeakMap<SceneTree, Point>();

/** The part of the board that the scene's `camera` shows. Its size never changes, so it may reach past the board. */
export function cameraOf(scene: Scene, tree: SceneTree): Region | undefined {
  const { size, mode } = scene.data.camera ?? {};
  if (!size) return undefined;
  // When the player is gone, the camera stays.
  const focus = focusOf(scene, tree) ?? lastFocus.get(tree) ?? { x: 0, y: 0 };
  lastFocus.set(tree, focus);
  const span = (at: number, wanted: number, all: number): [number, number] => {
    const shown = Math.min(wanted, all);
    const start = mode === "flick" ? at - (at % shown) : Math.max(0, Math.min(at - (shown >> 1), all - shown));
    return [start, start + shown];
  };
  const [left, right] = span(focus.x, size[0], tree.board.width);
  const [top, bottom] = span(focus.y, size[1], tree.board.height);
  return { left, top, right, bottom };
}

export const regionOf = ({ board }: SceneTree): Region => ({
  left: 0,
  top: 0,
  right: board.width,
  bottom: board.height,
});

/** What a player sees: the board, the part of it that the scene's camera shows, or the arena of a game without one. */
export function shownRegion(game: { scene: Scene; tree: SceneTree }): Region {
  const arena = arenaOf(game);
  if (arena) return { left: 0, top: 0, right: arena.width, bottom: arena.height };
  return cameraOf(game.scene, game.tree) ?? regionOf(game.tree);
}

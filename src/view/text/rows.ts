import type { Game } from "../../game/game.ts";
import { fogOf, VISIBLE } from "../../rules/sight/fog.ts";
import { cameraOf } from "../camera.ts";
import { spritesAt } from "../sprites.ts";

/** The board in its legend's glyphs, as far as the camera and the fog let the player see it. */
export function seenRows({ scene, tree, board }: Game): string[] {
  const fog = fogOf(tree);
  const { left, top, right, bottom } = cameraOf(scene, tree) ?? {};
  const seen = (glyph: string, x: number, y: number): string => {
    if (!fog || fog.at(x, y) === VISIBLE) return glyph;
    return fog.isSeen({ x, y }) ? spritesAt(scene, tree, x, y).at(-1)?.glyph.trim() || scene.legend.floor : " ";
  };
  const rows = board.rows().map((row, y) => row.replace(/./gs, (glyph, x) => seen(glyph, x, y)).slice(left, right));
  return rows.slice(top, bottom).flatMap((row) => (fog ? row.trimEnd() || [] : row));
}

import { quote } from "../../base/wording.ts";
import { GROUP_PREFIX, groupTag } from "../../ecs/component.ts";
import type { Game } from "../../game/game.ts";
import type { Report } from "../../scene/json/shapes.ts";
import type { Abilities } from "./abilities.ts";
import type { Layout } from "./layout.ts";

/** What the scene lists under `collect` must be on the map, and the player must be able to get to all of it. */
export function checkCollectibles({ scene, tree }: Game, layout: Layout, abilities: Abilities, report: Report): void {
  const { world } = tree;
  const { components } = scene.registry;
  const titleAt = (cell: number): string =>
    scene.legend.entries.get(scene.data.map?.[world.grid.yOf(cell)][world.grid.xOf(cell)] ?? "")?.title ?? "thing";
  for (const name of scene.data.collect ?? []) {
    const component = name.startsWith(GROUP_PREFIX) ? groupTag(name.slice(GROUP_PREFIX.length)) : components.get(name);
    if (!component) continue;
    const cells = world.query(component).ids.map((id) => world.grid.cellOf[id]);
    if (cells.length === 0 && !abilities.makeNodes) {
      const tiles = [...scene.legend.entries].filter(([glyph]) => scene.glyphValues(glyph, name));
      const choices = tiles.map(([glyph, { title }]) => `a ${title} (${quote(glyph)})`).join(" or ");
      report(["map"], `the map has no ${quote(name)} to collect, so it can never be won; add ${choices || "some"}`);
    }
    if (abilities.passWalls || !layout.hasPlayer) continue;
    for (const [first, ...others] of layout.regions(cells.filter((cell) => cell !== 0 && !layout.canReach(cell)))) {
      const more = others.length > 0 ? `, nor ${others.length} more walled in with it` : "";
      report(layout.pathOf(first), `the player can never reach this ${titleAt(first)}${more}; open a way in`);
    }
  }
}

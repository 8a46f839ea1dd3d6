import type { Game } from "../../game/game.ts";
import type { Scene } from "../../scene/scene.ts";
import { type PanelItem, panelOf } from "../panel.ts";
import { withSpriteColours } from "../pixel/art/text-colours.ts";
import { SOLID, styleOf, textOf } from "./board.ts";
import { fitted, type Line, type Span } from "./lines.ts";
import type { Localize } from "./status.ts";
import { THEME } from "./theme.ts";

function cellOf(scene: Scene, name: string | null | undefined): Span {
  if (!name) return "  ";
  const look = withSpriteColours(scene, scene.looks.named(name));
  return [fitted(textOf(look, look.glyph?.replace("#", SOLID) ?? SOLID), 2), styleOf(look)];
}

const itemText = ({ text, count }: PanelItem, localize: Localize): string =>
  localize(text) + (count && count !== 1 ? ` ×${count}` : "");

/** The scene's `panel`, `columns` wide. A list ends after `most` lines, the last of which tells how many `more` it has. */
export function panelLines(
  game: Game,
  localize: Localize,
  columns: number,
  most: number,
  more: (count: number) => string,
): Line[] {
  const { scene } = game;
  return panelOf(game).flatMap(({ title, items = [], picture = [] }): Line[] => {
    const shown = items.length > most ? items.slice(0, most - 1) : items;
    return [
      [],
      [[localize(title), THEME.quiet]],
      ...picture.map((row) => row.map((look) => cellOf(scene, look))),
      ...shown.map((item) => [cellOf(scene, item.look), ` ${fitted(itemText(item, localize), columns - 3)}`]),
      ...(shown === items ? [] : [[[`   ${more(items.length - shown.length)}`, THEME.quiet] as const]]),
    ];
  });
}

/** The same with no colour: a list on one line, and a picture with "#" for each cell that is filled. */
export function panelText(game: Game, localize: Localize): string[] {
  return panelOf(game).flatMap(({ title, items = [], picture = [] }) => [
    `${localize(title)}: ${items.map((item) => itemText(item, localize)).join(", ")}`.trimEnd(),
    ...picture.map((row) => row.map((look) => (look ? "#" : ".")).join("")),
  ]);
}

import type { Game } from "../../game/game.ts";
import { panelOf } from "../panel.ts";
import { Bitmap } from "./art/bitmap.ts";
import { type Colour, darker } from "./art/colours.ts";
import { LINE_HEIGHT, lettering } from "./art/font.ts";
import { drawLooks } from "./board.ts";

/** Room for about 14 letters. */
export const PANEL_WIDTH = 84;
const GAP = 4;

/** The side panel as one column, cut off at `height`. */
export function drawPanel(game: Game, height: number, ink: Colour): Bitmap {
  const panel = new Bitmap(PANEL_WIDTH, height);
  let y = 0;
  const add = (part: Bitmap): void => {
    panel.paste(part, 0, y);
    y += part.height;
  };
  for (const { title, items = [], picture } of panelOf(game)) {
    add(lettering(title.slice(0, PANEL_WIDTH), darker(ink)));
    const drawn = picture && drawLooks(game.scene, game.tree, picture);
    if (drawn) add(drawn.shrunk(PANEL_WIDTH / drawn.width));
    for (const { text, count } of items.slice(0, height / LINE_HEIGHT))
      add(lettering(`${count === undefined ? "" : `${count} `}${text.slice(0, PANEL_WIDTH)}`, ink));
    y += GAP;
  }
  return panel;
}

import type { Session } from "../../../play/session/session.ts";
import { type PanelBox, type PanelItem, panelOf } from "../../../view/panel.ts";
import { drawLooks } from "../../../view/pixel/board.ts";
import { canvasOf } from "../canvas.ts";
import { el } from "../dom.ts";
import { type Part, part } from "./part.ts";

const MOST_ITEMS = 50;

/** The boxes of the scene's `panel`: lists and small pictures. */
export function sidePanel({ game, say }: Session): Part {
  const draw = (rows: (string | null)[][]): HTMLElement => canvasOf(drawLooks(game.scene, game.tree, rows));
  const line = ({ text, count = 1, look }: PanelItem): HTMLElement =>
    el("li", {}, look && draw([[look]]), el("bdi", {}, say(text)), count !== 1 && el("b", {}, `×${count}`));
  const box = ({ title, items = [], picture }: PanelBox): HTMLElement => {
    const rest = items.length > MOST_ITEMS && el("li", {}, `+${items.length - MOST_ITEMS}`);
    const content = picture ? draw(picture) : el("ul", {}, ...items.slice(0, MOST_ITEMS).map(line), rest);
    if (picture) content.style.setProperty("--rows", String(picture.length));
    return el("section", { ariaLabel: say(title) }, el("h3", {}, say(title)), content);
  };
  return part(
    el("div", "boxes"),
    () => panelOf(game),
    (boxes) => boxes.map(box),
  );
}

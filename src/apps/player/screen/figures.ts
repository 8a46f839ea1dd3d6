import type { Session } from "../../../play/session/session.ts";
import { type Figure, figuresOf, shownValue } from "../../../view/pixel/figures.ts";
import { canvasOf } from "../canvas.ts";
import { el } from "../dom.ts";
import { type Part, part } from "./part.ts";

/** A card for each node with `bars` that is not on the board. One that is carries its bar with it. */
export function figures({ game, say }: Session): Part {
  let [before, now]: Figure[][] = [[], []];
  const read = (): unknown => {
    before = now;
    now = figuresOf(game).filter(({ id }) => !game.tree.world.position.has(id));
    return now.map(({ id, name, gauges }) => [id, name, gauges]);
  };
  // The first of a figure's bars is its life: it flinches when that falls, and fades when that is empty.
  const card = ({ id, name, portrait, gauges }: Figure): HTMLElement => {
    const life = gauges[0]?.value;
    const isHit = life < (before.find((figure) => figure.id === id)?.gauges[0]?.value ?? 0);
    const bars = gauges.map(({ label, value, max, share, color }) => {
      const filled = el("i");
      Object.assign(filled.style, { width: `${100 * share}%`, backgroundColor: color });
      const aria = { ariaLabel: `${name}: ${say(label)}`, ariaValueNow: `${value}`, ariaValueMax: `${max}` };
      const texts = [say(label), `${shownValue(value)}/${shownValue(max)}`].map((text) => el("span", {}, text));
      return el("div", { className: "bar", role: "meter", ...aria }, ...texts, el("div", {}, filled));
    });
    const className = `figure${isHit ? " hit" : ""}${life <= 0 ? " out" : ""}`;
    return el(
      "div",
      className,
      portrait && canvasOf(portrait),
      (now.length > 1 || game.board.height === 0) && el("b", {}, name),
      ...bars,
    );
  };
  return part(el("div", "figures"), read, () => now.map(card));
}

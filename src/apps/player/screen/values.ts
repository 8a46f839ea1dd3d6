import type { Session } from "../../../play/session/session.ts";
import { Artist, hasArt } from "../../../view/pixel/art/artist.ts";
import { shownValue } from "../../../view/pixel/figures.ts";
import { canvasOf } from "../canvas.ts";
import { el } from "../dom.ts";
import { type Part, part } from "./part.ts";

const MOST_ICONS = 8;

/** The values of the scene's `state`, and the best score so far. */
export function values({ game, best, words, say }: Session): Part {
  const { scene, tree } = game;
  const shown = (name: string, value: unknown): HTMLElement => {
    const appearance = scene.looks.named(scene.data.icons?.[name] ?? "");
    const count = Number.isInteger(value) ? (value as number) : 0;
    if (!hasArt(appearance) || count < 1 || count > MOST_ICONS) return el("dd", {}, say(shownValue(value)));
    const [icon] = Artist.of(scene).frames(tree, { id: 0, glyph: "", appearance });
    return el("dd", { role: "img", ariaLabel: String(count) }, ...Array.from({ length: count }, () => canvasOf(icon)));
  };
  return part(
    el("dl", "values"),
    () => Object.entries(best === undefined ? game.state : { ...game.state, [words.best]: best }),
    (state) => state.map(([name, value]) => el("div", {}, el("dt", {}, say(name)), shown(name, value))),
  );
}

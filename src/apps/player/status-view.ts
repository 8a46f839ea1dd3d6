import type { Game } from "../../game/game.ts";
import { Artist, hasArt } from "../../view/pixel/art/artist.ts";
import { type Figure, figuresOf, shownValue } from "../../view/pixel/figures.ts";
import { canvasOf } from "./canvas.ts";
import { type Child, el, fill } from "./dom.ts";

const MOST_ICONS = 8;
const LOG_LINES = 200;

/** The state values, the figures with their bars, and the log. Each part is rebuilt only when it has changed. */
export class StatusView {
  readonly values = el("dl", "values");
  readonly figures = el("div", "figures");
  readonly log = el("div", { className: "log", role: "log" });
  private readonly shown = new Map<HTMLElement, string>();
  private before: Figure[] = [];

  constructor(private readonly game: Game) {}

  update(): void {
    const { state, log } = this.game;
    this.rebuild(this.values, state, () =>
      Object.entries(state).map(([name, value]) => el("div", {}, el("dt", {}, name), this.valueOf(name, value))),
    );
    // A node on the board carries its bar with it.
    const figures = figuresOf(this.game).filter(({ id }) => !this.game.tree.world.position.has(id));
    const contents = figures.map(({ id, name, gauges }) => [id, name, gauges]);
    this.rebuild(this.figures, contents, () => figures.map((figure) => this.card(figure)));
    this.before = figures;
    const lines = log.slice(-LOG_LINES);
    if (this.rebuild(this.log, lines, () => lines.map((line) => el("p", {}, line))))
      this.log.scrollTop = this.log.scrollHeight;
  }

  private rebuild(element: HTMLElement, content: unknown, build: () => Child[]): boolean {
    const key = JSON.stringify(content);
    if (this.shown.get(element) === key) return false;
    this.shown.set(element, key);
    fill(element, ...build());
    return true;
  }

  private valueOf(name: string, value: unknown): HTMLElement {
    const { scene, tree } = this.game;
    const appearance = scene.looks.named(scene.data.icons?.[name] ?? "");
    const count = Number.isInteger(value) ? (value as number) : 0;
    if (!hasArt(appearance) || count < 1 || count > MOST_ICONS) return el("dd", {}, shownValue(value));
    const [icon] = Artist.of(scene).frames(tree, { id: 0, glyph: "", appearance });
    return el("dd", { role: "img", ariaLabel: String(count) }, ...Array.from({ length: count }, () => canvasOf(icon)));
  }

  /** The first of a figure's bars is its life: it flinches when that falls, and fades when that is empty. */
  private card({ id, name, portrait, gauges }: Figure): HTMLElement {
    const life = gauges[0]?.value;
    const isHit = life < (this.before.find((figure) => figure.id === id)?.gauges[0]?.value ?? 0);
    const bars = gauges.map(({ label, value, max, share, color }) => {
      const numbers = `${shownValue(value)}/${shownValue(max)}`;
      const bar = el("div", { className: "bar", role: "meter", ariaLabel: `${label} of ${name}` });
      Object.assign(bar, { ariaValueNow: String(value), ariaValueMax: String(max) });
      const filled = el("i");
      Object.assign(filled.style, { width: `${100 * share}%`, backgroundColor: color });
      fill(bar, el("span", {}, label), el("span", {}, numbers), el("div", {}, filled));
      return bar;
    });
    const className = `figure${isHit ? " hit" : ""}${life <= 0 ? " out" : ""}`;
    return el("div", className, portrait && canvasOf(portrait), el("b", {}, name), ...bars);
  }
}

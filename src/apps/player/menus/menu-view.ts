import type { Field, Item, Menu, Table } from "../../../play/menu.ts";
import type { Play } from "../../../play/play.ts";
import { button, type Child, el, fill, form } from "../dom.ts";
import { pageWord } from "../words.ts";
import { ownPicture, preview } from "./pictures.ts";
import { download, fileButtons } from "./save-files.ts";

/** With more, the pictures would take too long to draw. */
const MOST_PREVIEWS = 40;
const FOCUS_STEPS: Record<string, number> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };
/** These have an entry that leads back, or no way back to offer. */
const WITHOUT_BACK = ["pause", "end", "message", "say"];

/** Draws whichever menu, message or question is open, over the game. */
export class MenuView {
  readonly element = el("div", "layer");
  menu: Menu | undefined;
  private readonly notice = el("p", { role: "alert" });

  constructor(private readonly play: Play) {
    // The second click of a double click must not answer the question that the first has raised.
    const guard = (event: MouseEvent): void => {
      if (event.detail > 1 && this.menu?.kind === "question") event.stopPropagation();
    };
    this.element.addEventListener("click", guard, true);
  }

  get firstControl(): HTMLElement | undefined {
    return this.element.querySelector<HTMLElement>("form input, .primary") ?? this.controls[0];
  }

  update(): void {
    const { menu, notice } = this.play;
    if (menu !== this.menu) fill(this.element, menu && this.dialog(menu));
    this.menu = menu;
    this.notice.className = `notice ${notice?.tone}`;
    fill(this.notice, notice?.text);
  }

  /** Moves the focus for an arrow, or chooses the entry that has this key. Returns whether it did. */
  press(key: string): boolean {
    const { controls, menu } = this;
    const step = FOCUS_STEPS[key];
    // A digit could be the start of a longer number.
    const [item, rival] =
      menu?.items.filter((item) => key.length === 1 && item.key.startsWith(key.toLowerCase())) ?? [];
    if (step) controls.at((controls.findIndex(isFocused) + step) % controls.length)?.focus();
    else if (!rival) item?.run();
    return Boolean(step ?? item);
  }

  /** Does what Enter would. */
  choose(): void {
    const control = this.controls.find(isFocused) ?? this.firstControl;
    if (control instanceof HTMLInputElement) control.form?.requestSubmit();
    else control?.click();
  }

  private get controls(): HTMLElement[] {
    return [...this.element.querySelectorAll<HTMLElement>("button, form input")];
  }

  private dialog(menu: Menu): HTMLElement {
    const { play } = this;
    const { kind, title, text = [], tables = [], field, items } = menu;
    const picture = ownPicture(play, menu) || preview(menu.preview?.());
    const hasBack = menu.back && !WITHOUT_BACK.includes(kind) && (kind !== "question" || items.length < 2);
    const hasDirections = play.session?.controls.keyed.some(({ name }) => name === "left") ?? false;
    return el(
      "section",
      { className: `dialog ${kind}`, role: "dialog", ariaLabel: title || text[0] || field?.prompt },
      title && el("h2", {}, title),
      picture,
      ...text.map((paragraph) => el("p", {}, paragraph)),
      kind === "help" && hasDirections && el("p", "coarse", pageWord(play, "swipe")),
      ...tables.map(tableOf),
      this.notice,
      field && this.formOf(field),
      el("div", "items", ...items.map((item) => this.entry(menu, item))),
      el(
        "div",
        "row",
        ...(kind === "saves" ? fileButtons(play) : []),
        hasBack && button(play.words.back, () => play.back()),
      ),
    );
  }

  private entry({ kind, items, selected = items[0] }: Menu, item: Item): HTMLElement {
    const { play } = this;
    const { label, detail, solved, more = [], save } = item;
    const isCard = kind === "levels" && item.preview !== undefined;
    const content: Child[] = [
      isCard && items.length <= MOST_PREVIEWS && preview(item.preview?.()),
      el("bdi", {}, isCard ? `${item.key}. ${label}` : label),
      save && el("small", {}, detail),
      solved && el("i", { role: "img", ariaLabel: play.words.solved }, "✓"),
    ];
    const main = button(content, () => item.run(), `${isCard ? "card" : ""} ${item === selected ? "primary" : ""}`);
    if (!save) return main;
    const others = more.map((other) => button(other.label, () => other.run()));
    return el(
      "div",
      "row",
      main,
      button(pageWord(play, "download"), () => download(save)),
      ...others,
    );
  }

  private formOf(field: Field): HTMLElement {
    const input = el("input", { placeholder: field.suggestion ?? "", autocomplete: "off" });
    input.oninput = () => field.change?.(input.value);
    return form(() => field.submit(input.value), el("label", {}, field.prompt, input), el("button", "primary", "OK"));
  }
}

const isFocused = (control: HTMLElement): boolean => control.matches(":focus");

function tableOf({ title, rows, marked }: Table): HTMLElement {
  const lines = rows.map((cells, index) =>
    el("tr", index === marked ? "marked" : "", ...cells.map((cell) => el("td", {}, el("bdi", {}, cell)))),
  );
  return el("table", {}, title && el("caption", {}, title), ...lines);
}

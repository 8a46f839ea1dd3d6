import { capitalized } from "../../base/wording.ts";
import type { Game } from "../../game/game.ts";
import { formatEvent } from "../../game/lines.ts";
import type { Action, ArgumentData } from "../../scene/input/action.ts";
import { argumentChoices } from "../../scene/input/actions.ts";
import { button, el, fill, form } from "./dom.ts";

/** Buttons for the actions that take arguments. Each opens a form made from the action's `args`. */
export class CommandPanel {
  readonly element = el("div", "commands");
  private readonly actions: Action[];
  private chosen: Action;
  /** What was last typed or picked, by action and argument. */
  private readonly values = new Map<ArgumentData, string>();
  private shown = "";

  constructor(
    private readonly game: Game,
    private readonly act: (line: string) => boolean,
  ) {
    this.actions = game.actions.filter(({ args }) => args.length > 0);
    this.chosen = this.actions[0];
  }

  /** Builds the form again only when its choices have changed, so that typing is not disturbed. */
  update(): void {
    const { tree, scene, history } = this.game;
    const choices = this.actions.map(({ args }) => args.map((argument) => argumentChoices(argument, tree)));
    const example = this.nextExample();
    const shown = JSON.stringify([this.chosen?.name, choices, example, scene.isRealTime || history.position]);
    if (!this.chosen || shown === this.shown) return;
    this.shown = shown;
    const controls = (): HTMLElement[] => [...this.element.querySelectorAll<HTMLElement>("button, input, select")];
    const focused = controls().findIndex((control) => control.matches(":focus"));
    const tabs = this.actions.map((action, index) => {
      const tab = button(capitalized(action.name), () => this.choose(action));
      tab.ariaPressed = String(action === this.chosen);
      tab.disabled = action.args.some(({ group }, at) => group !== undefined && choices[index][at].length === 0);
      return tab;
    });
    const suggestion = example && button(["Try: ", el("code", {}, example)], () => this.act(example), "example");
    fill(this.element, el("div", "tabs", ...tabs), this.formOf(this.chosen), suggestion);
    controls()[focused]?.focus();
  }

  /** The scene's examples lead a newcomer on, for as long as they are followed. */
  private nextExample(): string | undefined {
    const { history, scene } = this.game;
    const { examples = [] } = scene.data;
    if (history.position >= examples.length) return undefined;
    const played = [...history.codes.subarray(0, history.position)];
    const isFollowed = played.every(
      (code, at) => history.inputs.all[code]?.events.map(formatEvent).join() === examples[at],
    );
    return isFollowed ? examples[history.position] : undefined;
  }

  private choose(action: Action): void {
    this.chosen = action;
    this.update();
  }

  private formOf({ name, title, args }: Action): HTMLElement {
    const fields = args.map((argument, index) => {
      const choices = argumentChoices(argument, this.game.tree);
      const isListed = argument.choices !== undefined || argument.group !== undefined;
      const field = isListed
        ? el("select", { required: true }, ...choices.map((choice) => new Option(choice, choice)))
        : el("input", { required: true, autocomplete: "off", pattern: "[^\\|]*", title: 'Any text without "|"' });
      // Two arguments from one group most often mean two different nodes.
      const earlier = args.slice(0, index).filter(({ group }) => group && group === argument.group).length;
      const kept = this.values.get(argument) ?? "";
      field.value = !isListed || choices.includes(kept) ? kept : choices[earlier % choices.length];
      field.oninput = () => this.values.set(argument, field.value);
      return field;
    });
    return form(
      () => this.act(formatEvent({ action: name, args: fields.map(({ value }) => value) })),
      el("p", {}, capitalized(title ?? name)),
      ...fields.map((field, index) => el("label", {}, el("span", {}, args[index].name), field)),
      el("button", "primary", "Go"),
    );
  }
}

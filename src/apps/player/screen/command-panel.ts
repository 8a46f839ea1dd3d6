import { capitalized } from "../../../base/wording.ts";
import { formatEvent } from "../../../game/lines.ts";
import type { Play } from "../../../play/play.ts";
import type { Session } from "../../../play/session/session.ts";
import type { Action, ArgumentData } from "../../../scene/input/action.ts";
import { argumentChoices } from "../../../scene/input/actions.ts";
import type { Node } from "../../../tree/nodes/node.ts";
import { button, el, fill, form } from "../dom.ts";
import { pageWord } from "../words.ts";
import type { Part } from "./part.ts";

/** One argument in a form. Without `options` it is typed. */
interface Blank {
  readonly argument: ArgumentData;
  readonly value: string;
  readonly options?: readonly (readonly [label: string, value: string])[];
}

/** Buttons for the actions that take arguments. Each opens a form made from the action's `args`. */
export class CommandPanel implements Part {
  readonly element = el("div", "commands");
  private readonly actions: Action[];
  private chosen: Action | undefined;
  /** What was last typed or picked. */
  private readonly values = new Map<ArgumentData, string>();
  private shown = "";

  constructor(
    private readonly play: Play,
    private readonly session: Session,
  ) {
    this.actions = session.controls.typed.filter(({ args, pointer }) => args.length > 0 && !pointer);
  }

  /** Builds the form again only when its choices have changed, so that typing is not disturbed. */
  update(): void {
    const { actions, play, session } = this;
    const lacksNodes = (action: Action): boolean =>
      this.blanksOf(action).some(({ argument, options }) => argument.group && options?.length === 0);
    const open = actions.filter((action) => !lacksNodes(action));
    const chosen = open.find((action) => action === this.chosen) ?? open[0];
    const blanks = chosen ? this.blanksOf(chosen) : [];
    const example = this.nextExample();
    const shown = JSON.stringify([open, chosen, blanks.map(({ options }) => options), example]);
    if (actions.length === 0 || shown === this.shown) return;
    [this.chosen, this.shown] = [chosen, shown];
    const controls = (): HTMLElement[] => [...this.element.querySelectorAll<HTMLElement>("button, input, select")];
    const focused = controls().findIndex((control) => control.matches(":focus"));
    const tabs = actions.map((action) => {
      const tab = button(capitalized(session.say(action.name)), () => {
        this.chosen = action;
        this.update();
      });
      return Object.assign(tab, { ariaPressed: String(action === chosen), disabled: !open.includes(action) });
    });
    const suggestion =
      example && button([`${pageWord(play, "tryThis")} `, el("code", {}, example)], () => this.act(example), "example");
    fill(this.element, el("div", "tabs", ...tabs), chosen && this.formOf(chosen, blanks), suggestion);
    if (focused >= 0) (controls()[focused] ?? controls()[0]).focus();
  }

  /** A line that prints nothing would seem to have done nothing. */
  private act(line: string): void {
    const { play, session } = this;
    const { game } = session;
    const printed = game.log.length;
    if (session.act(line) && game.log.length === printed && game.board.height === 0)
      play.attempt(() => play.notify(`${pageWord(play, "done")} ${line}`, "good"));
  }

  /** The scene's examples lead a newcomer on, for as long as they are followed. */
  private nextExample(): string | undefined {
    const { history, scene } = this.session.game;
    const { examples = [] } = scene.data;
    if (history.position >= examples.length) return undefined;
    const played = [...history.codes.subarray(0, history.position)];
    const isFollowed = played.every(
      (code, at) => history.inputs.all[code]?.events.map(formatEvent).join() === examples[at],
    );
    return isFollowed ? examples[history.position] : undefined;
  }

  private blanksOf({ args }: Action): Blank[] {
    const blanks: Blank[] = [];
    for (const argument of args) {
      const options = this.optionsOf(argument, blanks);
      const kept = this.values.get(argument) ?? "";
      // Two arguments from one group most often mean two different nodes.
      const earlier = blanks.filter(({ argument: { group } }) => group && group === argument.group).length;
      const isKept = options?.some(([, value]) => value === kept) ?? true;
      blanks.push({ argument, options, value: isKept ? kept : (options?.[earlier % options.length]?.[1] ?? "") });
    }
    return blanks;
  }

  private optionsOf(argument: ArgumentData, before: readonly Blank[]): Blank["options"] {
    const { tree } = this.session.game;
    const { choices, group, place } = argument;
    if (choices || group)
      return argumentChoices(argument, tree).map((choice) => [choices ? this.session.say(choice) : choice, choice]);
    const owner = before.find(({ argument: { name } }) => name === place?.of);
    if (!place || !owner) return undefined;
    const node = tree.getNodesInGroup(owner.argument.group ?? "").find(({ name }) => name === owner.value);
    const holder: Node | null | undefined = node && Reflect.get(node, place.field);
    return holder?.getChildren().map((child, index) => [String(Reflect.get(child, place.label)), `${index}`]) ?? [];
  }

  private formOf(action: Action, blanks: readonly Blank[]): HTMLElement {
    const { play, session } = this;
    const fields = blanks.map(({ argument, value, options }) => {
      const field = options
        ? el("select", { required: true }, ...options.map((option) => new Option(...option)))
        : el("input", { required: true, autocomplete: "off", pattern: "[^\\|]*" });
      field.value = value;
      field.oninput = () => {
        this.values.set(argument, field.value);
        this.update();
      };
      return field;
    });
    return form(
      () => this.act(formatEvent({ action: action.name, args: fields.map(({ value }) => value) })),
      el("p", {}, capitalized(session.actionTitle(action))),
      ...fields.map((field, at) => el("label", {}, el("span", {}, session.say(blanks[at].argument.name)), field)),
      el("button", "primary", pageWord(play, "go")),
    );
  }
}

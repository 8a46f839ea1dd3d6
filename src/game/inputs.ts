import type { Action } from "../scene/input/action.ts";
import { checkedEvent } from "../scene/input/actions.ts";
import type { InputEvent } from "../tree/nodes/node.ts";
import { NO_INPUT, type TickInput, tickInput } from "../tree/tick/tick-input.ts";

/** The code of a tick without input. */
export const WAIT = 0;

const REMEMBERED_LINES = 65_536;

/** Numbers each distinct input of a game, so that history costs four bytes a tick. */
export class InputTable {
  readonly all: TickInput[] = [NO_INPUT];
  private readonly codes = new Map<string, number>([["", WAIT]]);
  /** A cache by the line as it was typed, since players and bots repeat a few lines often. */
  private readonly typedCodes = new Map<string, number>();
  private readonly choiceCodes = new WeakMap<InputEvent, number>();
  /** The actions without arguments; their codes are their indexes. */
  private readonly plain: string[] = [""];

  constructor(private readonly actions: readonly Action[]) {
    for (const { name, args } of actions) {
      if (args.length > 0) continue;
      this.plain.push(name);
      this.codeOf([{ action: name, args: [] }]);
    }
  }

  /** The code of an action without arguments, spelt exactly; otherwise WAIT. */
  plainCode(action: string): number {
    const { plain } = this;
    for (let code = 1; code < plain.length; code++) if (plain[code] === action) return code;
    return WAIT;
  }

  /** The code of a line that `rememberLine` has seen; otherwise WAIT. */
  lineCode(text: string): number {
    return this.typedCodes.get(text) ?? WAIT;
  }

  rememberLine(text: string, events: readonly InputEvent[]): number {
    const code = this.codeOf(events);
    if (this.typedCodes.size < REMEMBERED_LINES) this.typedCodes.set(text, code);
    return code;
  }

  /** The code of one of the scene's choices. A script's list gives the same objects each time, so they are cached. */
  codeOfChoice(event: InputEvent): number {
    let code = this.choiceCodes.get(event);
    if (code !== undefined) return code;
    code = this.codeOf([event]);
    this.choiceCodes.set(event, code);
    return code;
  }

  /** Refuses an action that the scene does not declare. */
  codeOf(typed: readonly InputEvent[]): number {
    const events = typed.map(({ action, args }) => checkedEvent(this.actions, action, args));
    // An argument holds no line break, and each action has a fixed number of them, or is an answer, which stands alone.
    let key = "";
    for (const { action, args } of events) key += `${action}\n${args.join("\n")}\n`;
    let code = this.codes.get(key);
    if (code === undefined) {
      code = this.all.push(tickInput(events)) - 1;
      this.codes.set(key, code);
    }
    return code;
  }
}

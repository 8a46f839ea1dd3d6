import type { Game } from "../../game/game.ts";
import { formatEvent } from "../../game/lines.ts";
import type { InputEvent } from "../../tree/nodes/node.ts";
import { type TickInput, tickInput } from "../../tree/tick/tick-input.ts";

/** A game's declared actions with their arguments, numbered as they turn up. */
export class Choices {
  /** As `game.step` takes them. */
  readonly lines: string[] = [];
  readonly inputs: TickInput[] = [];
  /** False if an action takes free text, which no search can try in full. */
  readonly areComplete: boolean;
  /** Whether the game has refused one. No tick passes then, though a player could let one pass. */
  wereRefused = false;
  private readonly numbers = new Map<string, number>();
  /** Set unless an argument names the members of a group, which come and go. An open dialog sets it aside. */
  private fixed: number[] | undefined;
  private readonly canBeFixed: boolean;

  constructor(private readonly game: Game) {
    const open = game.actions.flatMap(({ args }) => args).filter(({ group }) => group !== undefined);
    this.areComplete = game.scene.listsEveryInput;
    this.canBeFixed = open.length === 0;
    if (this.canBeFixed) this.now();
  }

  now(): number[] {
    const isUsual = this.canBeFixed && this.game.tree.dialog === null;
    if (isUsual && this.fixed) return this.fixed;
    const events = this.game.scene.choices(this.game.tree);
    // A node without a name cannot be typed.
    const numbers = events.filter(({ args }) => !args.includes("")).map((event) => this.numberOf(event));
    if (isUsual) this.fixed = numbers;
    return numbers;
  }

  private numberOf(event: InputEvent): number {
    const line = formatEvent(event);
    let number = this.numbers.get(line);
    if (number === undefined) {
      number = this.lines.push(line) - 1;
      this.inputs.push(tickInput([event]));
      this.numbers.set(line, number);
    }
    return number;
  }
}

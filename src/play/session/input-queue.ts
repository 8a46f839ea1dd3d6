import type { Game } from "../../game/game.ts";
import { Controlled } from "../../rules/common/controlled.ts";
import { Mover } from "../../rules/common/mover.ts";
import { heldActions } from "../../tree/input/held.ts";

/** Keys pressed within one tick are played in the next ones, so that a quick double turn is not lost. */
const LEAST_WAITING = 3;
/** On a quick clock more may wait, as when a slow connection delivers them in a burst. */
const WAITING_SECONDS = 1 / 4;

/** The player's input for the coming ticks of a real-time game. */
export class InputQueue {
  private waiting: string[] = [];
  /** The actions whose keys are really down, which after an undo or a pause the game may not know. */
  readonly down = new Set<string>();
  private last: string | undefined;

  constructor(private readonly game: Game) {}

  /** Every press that is made during a hold waits for its end. */
  add(line: string, isRepeat: boolean, isHeld: boolean): void {
    const { waiting, game } = this;
    const most = Math.max(LEAST_WAITING, WAITING_SECONDS / game.scene.delta);
    // A mover remembers its way, and each repeat of a held key would cost a press of undo.
    const isKnown = line === (isHeld ? waiting.at(-1) : this.last) && game.tree.query(Controlled, Mover).length > 0;
    if (isRepeat && (isKnown || waiting.length >= most)) return;
    if (!isHeld && waiting.length >= most) waiting.shift();
    waiting.push(line);
    this.last = line;
  }

  /** The lines of the next tick. */
  next(): string[] {
    const held = heldActions(this.game.tree);
    const releases = held.filter((action) => !this.down.has(action)).map((action) => `release ${action}`);
    return [...releases, ...this.waiting.splice(0, 1)];
  }

  clear(): void {
    this.waiting = [];
    this.last = undefined;
  }
}

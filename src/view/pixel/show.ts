import type { Game } from "../../game/game.ts";
import { type Hold, Holds } from "../holds.ts";
import { type Region, Stage } from "./stage.ts";

/** A game as it is watched: its stage, its holds, and a clock in milliseconds that runs only when told to. */
export class Show {
  readonly stage: Stage;
  time = 0;
  private readonly holds: Holds<number>;
  private readonly stopHearing: () => void;
  /** The hold whose look is playing, on the board as it was before the tick. */
  private acting: Hold<number> | undefined;
  /** The time of the next tick, in a real-time game. */
  private due = 0;

  constructor(
    readonly game: Game,
    region?: Region,
  ) {
    this.stage = new Stage(game.scene, game.tree, region);
    this.holds = new Holds(game, ({ source }) => source.$serial);
    this.stopHearing = game.on("*", (emitted) => this.stage.hear(emitted));
  }

  get hold(): Hold<number> | undefined {
    return this.holds.current;
  }

  /** Whether the stage still shows the board from before the last tick. */
  get isBehind(): boolean {
    return this.acting !== undefined;
  }

  /** Begins the holds of the start, such as "Ready!". */
  begin(): void {
    this.holds.start();
    this.acting = undefined;
    this.stage.cut();
  }

  /** Shows what has just happened to the game. */
  catchUp(time = this.time): void {
    const { hold } = this;
    if (hold?.data.look === undefined || hold.picture === undefined) {
      if (this.acting) this.stage.cut();
      else this.stage.update(time);
      this.acting = undefined;
    } else if (hold !== this.acting) {
      this.acting = hold;
      this.stage.perform(hold.picture, this.game.scene.looks.named(hold.data.look), hold.data.seconds);
    }
  }

  /** Lets time pass, and calls `tick` as often as a real-time game's clock says. It returns false to stop the clock. */
  pass(milliseconds: number, tick?: () => boolean): void {
    const { scene } = this.game;
    this.time += milliseconds;
    if (this.hold) {
      this.holds.pass(milliseconds / 1000);
      if (this.hold !== this.acting) this.catchUp();
    } else if (scene.isRealTime && tick)
      for (; this.due <= this.time && !this.hold && tick(); this.due += scene.delta * 1000) this.catchUp(this.due);
    this.due = Math.max(this.due, this.time);
  }

  close(): void {
    this.holds.close();
    this.stopHearing();
  }
}

import type { Game } from "../game/game.ts";
import { START } from "../scene/art/text.ts";
import type { HoldData } from "../scene/art/text-schema.ts";
import type { Emitted } from "../tree/signals/signals.ts";

export interface Hold<Picture> {
  readonly data: HoldData;
  /** The signal's arguments. */
  readonly args: readonly unknown[];
  /** What `capture` returned at the signal, for a hold with a look. */
  readonly picture?: Picture;
  /** From 0 up to 1. */
  progress: number;
}

/** The scene's `holds` that are due, in order. A front end steps no tick while there is a `current` one. */
export class Holds<Picture> {
  private queue: Hold<Picture>[] = [];
  private readonly stops: (() => void)[] = [];
  private readonly all: HoldData[];

  /** `capture` runs inside the tick, before the rules react to the signal. */
  constructor(
    private readonly game: Game,
    capture: (emitted: Emitted) => Picture,
  ) {
    this.all = Object.values(game.scene.data.holds ?? {});
    for (const data of this.all)
      for (const signal of [data.on].flat()) {
        if (signal === START) continue;
        const heard = (emitted: Emitted): void => {
          if (data.from !== undefined && data.from !== emitted.source.name) return;
          const picture = data.look === undefined ? undefined : capture(emitted);
          this.queue.push({ data, args: emitted.args, picture, progress: 0 });
        };
        this.stops.push(game.on(signal, heard));
      }
  }

  get current(): Hold<Picture> | undefined {
    // After the end there is nothing to get ready for, but an animation still plays.
    if (this.game.status !== "playing") this.queue = this.queue.filter(({ data }) => data.look !== undefined);
    return this.queue[0];
  }

  /** Drops what is due, and begins the holds of the start if play `isStarting`. */
  start(isStarting = true): void {
    const starting = this.all.filter(({ on }) => isStarting && [on].flat().includes(START));
    this.queue = starting.map((data) => ({ data, args: [], progress: 0 }));
  }

  pass(seconds: number): void {
    const hold = this.current;
    if (!hold) return;
    hold.progress += seconds / hold.data.seconds;
    if (!(hold.progress < 1)) this.queue.shift();
  }

  /** Stops listening to the game. */
  close(): void {
    for (const stop of this.stops) stop();
  }
}

/** A hold's message, perhaps translated, with the signal's arguments put in. */
export function holdMessage(message: string, args: readonly unknown[]): string {
  return message.replace(/\{(\d+)\}/g, (_, index: string) => String(args[Number(index)] ?? ""));
}

import { GridotError } from "../../base/errors.ts";
import { Game } from "../../game/game.ts";
import { workerFrom } from "../../platform/browser/hints.ts";
import { type ImportedGame, sourceOf } from "../../platform/browser/load.ts";
import { seedFor } from "../../play/runs.ts";
import { checkedSeating } from "../../play/seating.ts";
import type { Emitted } from "../../tree/signals/signals.ts";
import { Player } from "./player.tsx";

export interface MountOptions {
  /** Starts this level at once, in place of the title menu. The first is 1. */
  level?: number;
  /** Every run starts from this seed. */
  seed?: number;
  /** The default is the browser's. */
  language?: "en" | "pl";
  /** In a game with players: the player, or the players, that the computer plays. Without it, the menu asks. */
  bot?: string | readonly string[];
  /** How well the computer plays. The default is "normal". */
  strength?: "easy" | "normal" | "hard";
  /** False keeps progress, saves and scores out of the browser's storage. */
  remember?: boolean;
  /** "page" takes the keys of the whole page. The default takes them only while the player has the focus. */
  keys?: "focus" | "page";
}

/** A player in a page. */
export interface Mounted {
  /** The level being played. The picture follows it, whoever steps it. There is none at the title menu. */
  readonly game: Game | undefined;
  /** Starts a level afresh. */
  start(level?: number): Game;
  /** As `game.step`. At the title menu, it starts the first level first. */
  step(action?: string | readonly string[]): boolean;
  /** As `game.on`, for every level from now on. Returns the function that ends this. */
  on(signal: string, observer: (emitted: Emitted) => void): () => void;
  /** Calls `observer` after each tick, undo, pause, menu and change of level. Returns the function that ends this. */
  onChange(observer: (game: Game | undefined) => void): () => void;
  /** Stops the clock of a real-time game. */
  pause(): void;
  resume(): void;
  focus(): void;
  /** Keeps an unfinished game for next time, and takes the player out of the page. */
  remove(): void;
}

/** Puts the whole player into an element, which it fills. */
export function mount(element: HTMLElement, game: ImportedGame, options: MountOptions = {}): Mounted {
  if (typeof element?.append !== "function")
    throw new GridotError(`mount takes an element of the page first, not ${element}`);
  const source = sourceOf(game, options.seed);
  const fresh = (level: number): Game => {
    const scene = source.scene(level);
    return new Game(scene, { seed: seedFor(scene, source) });
  };
  const changes = new Set<(game: Game | undefined) => void>();
  const signals = new Set<(emitted: Emitted) => void>();
  let heard: { game?: Game; stop?(): void } = {};
  const player = new Player(element, source, {
    game: options.level === undefined ? undefined : fresh(options.level),
    language: options.language,
    remember: options.remember,
    seating:
      options.bot === undefined
        ? undefined
        : checkedSeating(source.scene(options.level ?? 1), [options.bot].flat(), options.strength),
    keysFrom: options.keys === "page" ? element.ownerDocument : undefined,
    hintWorker: async () => workerFrom((await import("../../platform/browser/hint-code.js")).default),
    onChange(current) {
      if (current !== heard.game) {
        heard.stop?.();
        heard = { game: current, stop: current?.on("*", (emitted) => tellAll(signals, emitted)) };
      }
      tellAll(changes, current);
    },
  });
  const start = (level = 1): Game => {
    const started = fresh(level);
    player.load(source, started);
    return started;
  };
  return {
    get game() {
      return player.game;
    },
    start,
    step(action) {
      const hasStepped = (player.game ?? start()).step(action);
      player.play.catchUp();
      return hasStepped;
    },
    on: (signal, observer) => join(signals, (emitted) => [emitted.signal, "*"].includes(signal) && observer(emitted)),
    onChange: (observer) => join(changes, (current) => observer(current)),
    pause: () => player.pause(),
    resume: () => player.resume(),
    focus: () => player.focus(),
    remove: () => player.remove(),
  };
}

function join<News>(observers: Set<(news: News) => void>, observer: (news: News) => void): () => void {
  observers.add(observer);
  return () => void observers.delete(observer);
}

/** A mistake in the page's own code goes to the console, and does not take the game's tick back. */
function tellAll<News>(observers: Set<(news: News) => void>, news: News): void {
  for (const observer of [...observers])
    try {
      observer(news);
    } catch (error) {
      reportError(error);
    }
}

import { GridotError } from "../../base/errors.ts";
import { quote, suggest } from "../../base/wording.ts";
import { Game } from "../../game/game.ts";
import { workerFrom } from "../../platform/browser/hints.ts";
import { type ImportedGame, sourceOf } from "../../platform/browser/load.ts";
import { COMMAND_KEYS, type Command } from "../../play/input/controls.ts";
import { levelDue, returnToLevel } from "../../play/menus/levels.ts";
import type { Play } from "../../play/play.ts";
import { seedFor } from "../../play/runs.ts";
import { checkedSeating } from "../../play/seating.ts";
import type { Emitted } from "../../tree/signals/signals.ts";
import { Player } from "./player.tsx";
import { type PlayerView, playerView } from "./report.ts";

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
  /** Shows the board alone. The page makes its own interface with `onView`, `act`, `run` and `answer`. */
  boardOnly?: boolean;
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
  /** All that the player's own screens would show now. */
  readonly view: PlayerView;
  /** Calls `observer` at once, and then in each frame in which `view` has changed. Returns the function that ends this. */
  onView(observer: (view: PlayerView) => void): () => void;
  /** Gives an action as the person at the game would. A refusal becomes the view's `notice`. Returns whether it was taken. */
  act(action: string): boolean;
  /** Runs one of the view's commands, such as "undo". */
  run(command: string): void;
  /** Answers the open dialog with a choice, by its index or its text, or with the line that it asks for. Without one, it goes back. */
  answer(choice?: number | string): void;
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
  const views = new Set<(view: PlayerView) => void>();
  let reported = "";
  let told: unknown[] = [];
  let heard: { game?: Game; stop?(): void } = {};
  const player = new Player(element, source, {
    game: options.level === undefined ? undefined : fresh(options.level),
    language: options.language,
    remember: options.remember,
    boardOnly: options.boardOnly,
    seating:
      options.bot === undefined
        ? undefined
        : checkedSeating(source.scene(options.level ?? 1), [options.bot].flat(), options.strength),
    keysFrom: options.keys === "page" ? element.ownerDocument : undefined,
    hintWorker: async () => workerFrom((await import("../../platform/browser/hint-code.js")).default),
    onChange(current, { session, menu }) {
      if (current !== heard.game) {
        heard.stop?.();
        heard = { game: current, stop: current?.on("*", (emitted) => tellAll(signals, emitted)) };
      }
      // The pointer moving, or an animation ending, is no news to the page.
      const [before, now] = [told, [session, session?.changes, session?.isPaused, menu]];
      told = now;
      if (now.some((part, index) => part !== before[index])) tellAll(changes, current);
    },
    onRender(play) {
      if (views.size === 0) return;
      const view = playerView(play);
      const [before, text] = [reported, JSON.stringify(view)];
      reported = text;
      if (text !== before) tellAll(views, view);
    },
  });
  const { play } = player;
  if (options.boardOnly && !play.session) play.attempt(() => returnToLevel(play, source, levelDue(play, source)));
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
      play.catchUp();
      return hasStepped;
    },
    on: (signal, observer) => join(signals, (emitted) => [emitted.signal, "*"].includes(signal) && observer(emitted)),
    onChange: (observer) => join(changes, (current) => observer(current)),
    get view() {
      return playerView(play);
    },
    onView(observer) {
      const view = playerView(play);
      if (views.size === 0) reported = JSON.stringify(view);
      observer(view);
      return join(views, (view) => observer(view));
    },
    act: (action) => play.input.act(action),
    run(command) {
      const known = Object.keys(COMMAND_KEYS);
      if (!known.includes(command))
        throw new GridotError(`unknown command ${quote(command)}; ${suggest(command, known)}`);
      play.run(command as Command);
    },
    answer: (choice) => answer(play, choice),
    pause: () => player.pause(),
    resume: () => player.resume(),
    focus: () => player.focus(),
    remove: () => player.remove(),
  };
}

/** Without a dialog it does nothing, since a button may be clicked again before the page has removed it. */
function answer({ menu }: Play, choice: number | string | undefined): void {
  if (!menu) return;
  const labels = menu.items.map(({ label }) => label);
  const item = menu.items[typeof choice === "string" ? labels.indexOf(choice) : (choice ?? -1)];
  if (choice === undefined) menu.back?.();
  else if (menu.field && typeof choice === "string") menu.field.submit(choice);
  else if (item) item.run();
  else throw new GridotError(`the dialog has no choice ${quote(`${choice}`)}; ${suggest(`${choice}`, labels)}`);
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

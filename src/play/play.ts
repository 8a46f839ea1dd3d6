import { messageOf, placed, Refusal } from "../base/errors.ts";
import type { Game } from "../game/game.ts";
import type { Opened } from "../game/recording.ts";
import type { Scene } from "../scene/scene.ts";
import { type Language, translate } from "../view/language.ts";
import { runCommand } from "./commands.ts";
import { type Command, Controls, type KeyPress } from "./controls.ts";
import { Ending } from "./ending.ts";
import { guardMenu, type Item, type Menu } from "./menu.ts";
import { startLevel, titleMenu } from "./menus/levels.ts";
import { ask, tell } from "./menus/messages.ts";
import { contestOf } from "./menus/scores.ts";
import { MUTED } from "./records/browser-store.ts";
import { Progress } from "./records/progress.ts";
import { Saves, type StoredSave } from "./records/saves.ts";
import { Scores } from "./records/scores.ts";
import type { Calendar, Store } from "./records/store.ts";
import { TextStore } from "./records/text-store.ts";
import type { HintSearch } from "./session/hints.ts";
import { Session } from "./session/session.ts";
import type { GameSource } from "./source.ts";
import { Speech } from "./speech.ts";
import { ENGLISH, type Words } from "./words/english.ts";
import { POLISH } from "./words/polish.ts";

export type Tone = "strong" | "good" | "bad";

export type PlayEvent =
  /** Something may look different. */
  | { readonly type: "changed" }
  /** A tick was played or a turn undone, at this time of the session's. */
  | { readonly type: "tick"; readonly time: number; readonly line?: string }
  /** The game has begun or jumped, so nothing should slide. */
  | { readonly type: "cut" }
  /** Inside a tick: a hold will play its look on the board as it is now. */
  | { readonly type: "hold" };

export interface PlayOptions {
  /** The game of an app that has only one. */
  readonly source?: GameSource;
  readonly language?: Language;
  /** Without one, records last as long as the Play. */
  readonly store?: Store;
  readonly calendar: Calendar;
  /** Throws a GridotError for a save that cannot be played here. */
  openSave(text: string, file?: string): Opened;
  readonly hint?: HintSearch;
  readonly hasSound?: boolean;
  /** Play goes by lines of text: nothing waits for time to pass, and a level starts afresh without a question. */
  readonly byLines?: boolean;
  /** An app with several games finds them by name. */
  sourceOf?(name: string): GameSource | undefined;
  /** Such an app has a main menu of its own, to which every win leads. `offer` is what to play next. */
  mainMenu?(offer?: Item): Menu;
  /** Asks for an action that has no key. */
  type?(): void;
  quit?(): void;
  /** Takes the errors of scripts and levels, which would otherwise be a notice. */
  onError?(error: unknown): void;
  on?(event: PlayEvent): void;
}

/** A person at a game. It makes every decision that is the same on any screen; an app draws it and passes on events. */
export class Play {
  readonly language: Language;
  readonly words: Words;
  readonly store: Store;
  readonly saves = new Saves(this);
  readonly scores = new Scores(this);
  readonly progress = new Progress(this);
  source: GameSource | undefined;
  session: Session | undefined;
  /** It lies over the session, whose clock then stands. */
  menu: Menu | undefined;
  /** It shows until the player's next input. */
  notice: { readonly text: string; readonly tone: Tone } | undefined;
  isMuted: boolean;
  private ending: Ending | undefined;
  private speech: Speech | undefined;
  /** The session's count of changes when it was last kept. */
  private kept = 0;
  /** Each is told once. Those from `told` on are still to be. */
  private readonly warnings: string[] = [];
  private told = 0;
  private depth = 0;

  constructor(readonly options: PlayOptions) {
    this.language = options.language ?? "en";
    this.words = this.language === "pl" ? POLISH : ENGLISH;
    this.store = options.store ?? new TextStore(options.calendar);
    this.source = options.source;
    this.isMuted = Boolean(options.hasSound && this.store.read(MUTED));
  }

  /** Leaves the game for the main menu, and keeps it for next time. */
  home(offer?: Item): void {
    this.leave(() => {
      if (this.session?.slot) this.notice ??= { text: this.words.keptForNextTime, tone: "strong" };
      this.take();
      this.show(this.options.mainMenu?.(offer) ?? (this.source && titleMenu(this, this.source, offer)));
    });
  }

  /** Starts a level, as its entry in a menu does. */
  start(level: number, source = this.source): void {
    this.attempt(() => source && startLevel(this, source, level));
  }

  /** Plays this very game. One in real time that is under way waits for a key. */
  begin(game: Game, { slot, isAssisted = false }: { slot?: string; isAssisted?: boolean } = {}): void {
    this.leave(() => {
      const session = Object.assign(new Session(this, game), { slot, isAssisted });
      session.isPaused = game.scene.isRealTime && game.tick > 0 && !this.options.byLines;
      if (session.score !== undefined) session.best = this.scores.top(contestOf(session))[0]?.score;
      this.take(session);
      session.jump();
    });
  }

  /** Goes on from the text of a save. `stored` is the record that it came from. Returns whether it could be opened. */
  load(text: string, file?: string, stored?: StoredSave): boolean {
    try {
      const { game, notice } = this.options.openSave(text, file);
      if (notice) this.warn(this.words.historyLost);
      const slot = stored?.name === undefined ? stored?.key : undefined;
      this.begin(game, { slot, isAssisted: stored?.isAssisted ?? true });
      return true;
    } catch (error) {
      this.notify(messageOf(placed(error, { file })), "bad");
      this.settle();
      return false;
    }
  }

  /** Keeps an unfinished game for next time. Call it on every way out. */
  keep(): void {
    const failure = this.tryKeeping();
    if (failure) this.warn(failure);
  }

  /** Lets the session go without keeping it. */
  drop(): void {
    this.saves.remove(this.session?.slot);
    this.take();
  }

  close(): void {
    this.keep();
    this.take();
  }

  pass(milliseconds: number): void {
    const { session } = this;
    session?.follow();
    if (this.menu) return;
    session?.pass(milliseconds);
    if (!this.menu) this.ending?.pass(milliseconds);
  }

  /** Returns whether the key was used. In a menu, the app sees to moving and choosing. */
  keyDown(press: KeyPress): boolean {
    const { session, menu } = this;
    const key = session?.controls.meant(press) ?? press.key;
    const command = session?.controls.commandOf(key);
    const run = (): boolean => {
      if (command && (!press.repeat || command === "undo" || command === "redo")) this.run(command);
      return command !== undefined;
    };
    if (menu) {
      if (key === "Escape" && !press.repeat) this.back();
      return key === "Escape" || (/end|say/.test(menu.kind) && /undo|restart|mute/.test(`${command}`) && run());
    }
    if (!session?.isOver) return session?.keys.down(press) || run();
    // The player may still be steering, so the game's own keys do not cut the ending short.
    if (key === "Enter") this.run("menu");
    return run() || key === "Enter" || session.controls.actionOf(key) !== undefined;
  }

  keyUp(press: KeyPress): void {
    this.session?.keys.up(press);
  }

  /** The player is looking elsewhere. */
  blur(): void {
    this.session?.release();
    this.session?.pause();
    this.keep();
  }

  /** `name` is for "save", which otherwise asks for one. */
  run(command: Command, name?: string): void {
    this.input(() => {
      const { session } = this;
      if (command === "mute") {
        this.isMuted = !this.isMuted;
        if (this.isMuted) this.store.write(MUTED, "true");
        else this.store.remove(MUTED);
      } else if (command === "quit") this.leave(() => this.options.quit?.());
      else if (session?.isOver && ["menu", "giveUp", "hint", "pause"].includes(command)) this.ending?.show();
      else if (session?.controls.commands.includes(command)) runCommand(this, session, command, name);
    });
  }

  /** Opens a menu, or without one returns to the game as it was left. */
  show(menu?: Menu): void {
    if (menu) {
      this.session?.release();
      guardMenu(menu, (action) => this.input(action));
      const { back } = menu;
      menu.back = back && (() => this.input(back));
    }
    this.menu = menu;
    this.settle();
  }

  back(): void {
    this.menu?.back?.();
  }

  /** Closes the menus, and lets the game go on. */
  resume(): void {
    this.show();
    if (this.session?.isOver) this.ending?.show();
    else this.session?.resume();
  }

  /** Without a text, it takes the notice away. */
  notify(text?: string, tone: Tone = "strong"): void {
    this.notice = text === undefined ? undefined : { text, tone };
  }

  warn(text: string): void {
    if (!this.warnings.includes(text)) this.warnings.push(text);
  }

  /** The warnings that have not been told yet. */
  takeWarnings(): string[] {
    const untold = this.warnings.slice(this.told);
    this.told = this.warnings.length;
    return untold;
  }

  /** Runs something in which a game's files or scripts may fail. A failure is told, and play goes on. */
  attempt<T>(action: () => T): T | undefined {
    this.depth++;
    try {
      return action();
    } catch (error) {
      if (!(error instanceof Refusal)) this.session?.pause();
      if (error instanceof Refusal || !this.options.onError) this.notify(messageOf(error), "bad");
      else this.options.onError(error);
      return undefined;
    } finally {
      if (this.depth === 1) for (const watcher of [this.ending, this.speech]) watcher?.check();
      this.depth--;
      this.settle();
    }
  }

  /** Tells what is due once an event has been dealt with, and has the app draw. */
  settle(): void {
    if (this.depth > 0) return;
    const { menu } = this;
    const warnings = this.takeWarnings();
    if (warnings.length > 0) tell(this, "Gridot", [warnings.join("\n\n")], () => this.show(menu));
    else this.emit({ type: "changed" });
  }

  emit(event: PlayEvent): void {
    this.options.on?.(event);
  }

  sourceOf(name: string): GameSource | undefined {
    return this.options.sourceOf ? this.options.sourceOf(name) : this.source;
  }

  controlsOf(scene: Scene): Controls {
    const { hint, type, quit, hasSound } = this.options;
    return new Controls(scene, { hint, type, quit, mute: hasSound });
  }

  /** One of a game's own texts, in the player's language. */
  say({ data }: Pick<GameSource, "data">, text = ""): string {
    return translate(data, this.language, text);
  }

  /** The player has done something, so the notice has been seen. */
  private input(action: () => void): void {
    if (this.depth === 0) this.notify();
    this.attempt(action);
  }

  /** Keeps the game, and goes on. If that fails the player may stay, free some room and try again. */
  private leave(then: () => void): void {
    this.attempt(() => {
      const { words, session } = this;
      const failure = this.tryKeeping();
      if (failure && session && !this.options.byLines) {
        const anyway = (): void => {
          this.take();
          then();
        };
        ask(this, failure, [words.resume, () => this.resume()], [words.leaveAnyway, anyway]);
        return;
      }
      if (failure) this.warn(failure);
      then();
    });
  }

  /** Returns what went wrong. */
  private tryKeeping(): string | undefined {
    const { session } = this;
    session?.follow();
    if (!session?.hasProgress || session.isOver || session.changes === this.kept) return undefined;
    try {
      session.slot = this.saves.keep(session.game, session.isAssisted, session.slot);
      this.kept = session.changes;
      if (session.source) this.progress.note(session.source);
      return undefined;
    } catch (error) {
      return this.words.notSaved(messageOf(error));
    }
  }

  private take(session?: Session): void {
    this.session?.close();
    this.session = session;
    this.ending = session && new Ending(this, session);
    this.speech = session ? new Speech(this, session) : undefined;
    this.menu = undefined;
    this.kept = session?.slot ? 0 : -1;
  }
}

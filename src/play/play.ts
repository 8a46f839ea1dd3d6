import mitt from "mitt";
import { messageOf, placed, Refusal } from "../base/errors.ts";
import type { Game } from "../game/game.ts";
import type { Opened } from "../game/recording.ts";
import type { Scene } from "../scene/scene.ts";
import { type Language, translate } from "../view/language.ts";
import { runCommand } from "./commands.ts";
import { dealAfterRestart } from "./deals.ts";
import { Dialogs } from "./dialogs.ts";
import { Ending } from "./ending.ts";
import type { PlayEvents } from "./events.ts";
import { type Command, Controls } from "./input/controls.ts";
import { Input } from "./input/input.ts";
import { type Item, type Menu, wrapActions } from "./menu.ts";
import { startLevel, titleMenu } from "./menus/levels.ts";
import { ask, showMessages } from "./menus/messages.ts";
import { leaderboardOf } from "./menus/scores.ts";
import { Progress } from "./records/progress.ts";
import { Saves, type StoredSave } from "./records/saves.ts";
import { Scores } from "./records/scores.ts";
import { Settings } from "./records/settings.ts";
import type { Calendar, RecordStore } from "./records/store.ts";
import { TextStore } from "./records/text-store.ts";
import { fits, type Seating, seatingIn } from "./seating.ts";
import type { HintSearch } from "./session/hints.ts";
import { Session } from "./session/session.ts";
import { type GameSource, isOutdated, ownerOf } from "./source.ts";
import { ENGLISH, type Words } from "./words/english.ts";
import { POLISH } from "./words/polish.ts";

export type Tone = "strong" | "good" | "bad";

/** Once a level is over, these lead to its end without the wait. */
const SHOW_THE_END: readonly Command[] = ["menu", "giveUp", "hint", "pause"];

export interface PlayOptions {
  /** The game of an app that has only one. */
  readonly source?: GameSource;
  readonly language?: Language;
  /** Without one, records last as long as the Play. */
  readonly store?: RecordStore;
  readonly calendar: Calendar;
  /** A steady clock, in milliseconds. It times the player's presses, and never the game. */
  now(): number;
  /** Throws a GridotError for a save that cannot be played here. */
  openSave(text: string, file?: string): Opened;
  readonly hint?: HintSearch;
  readonly hasSound?: boolean;
  /** Whether the app shows `session.form`, so that a click on a node picks it there. */
  readonly hasForms?: boolean;
  /** Whether the player has asked their system for reduced motion. */
  prefersCalm?(): boolean;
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
}

/** What a session takes over from the one before it, or from the record that it was opened from. */
export type Inherited = Partial<Pick<Session, "slot" | "isAssisted" | "previousDeal">>;

/**
 * One person playing a game. It makes every decision that does not depend on the screen; an app draws it and passes on
 * input.
 */
export class Play {
  readonly language: Language;
  readonly words: Words;
  readonly store: RecordStore;
  readonly input: Input;
  readonly events: PlayEvents = mitt();
  readonly saves = new Saves(this);
  readonly scores = new Scores(this);
  readonly progress = new Progress(this);
  readonly settings = new Settings(this);
  source: GameSource | undefined;
  session: Session | undefined;
  /** While a menu is open, the session's clock is stopped. */
  menu: Menu | undefined;
  /** It shows until the player's next input. */
  notice: { readonly text: string; readonly tone: Tone } | undefined;
  /** Who plays which side in the games that begin from now on. */
  seating: Seating | undefined;
  /** The app has chosen the seating, so the player is not asked, and no save changes it. */
  isSeatingGiven = false;
  private ending: Ending | undefined;
  private dialogs: Dialogs | undefined;
  /** The session's count of changes when it was last stored. */
  private keptChanges: number | undefined;
  /** Each warning is shown once. */
  private readonly warnings: string[] = [];
  private shownWarnings = 0;
  /** How many calls of `attempt` are running. The app is told of changes when the outermost ends. */
  private depth = 0;
  private isTimePassing = false;
  private turn: { readonly session?: Session; readonly player?: string } = {};

  constructor(readonly options: PlayOptions) {
    this.language = options.language ?? "en";
    this.words = this.language === "pl" ? POLISH : ENGLISH;
    this.store = options.store ?? new TextStore(options.calendar);
    this.input = new Input(this);
    this.source = options.source;
  }

  get isMuted(): boolean {
    return this.settings.sound.isMuted;
  }

  /** Whether motion is reduced: as the player has chosen, or else as their system says. */
  get isCalm(): boolean {
    return this.settings.isCalm ?? this.options.prefersCalm?.() ?? false;
  }

  /** Where the score is a time, the player may not study the board while its clock is stopped. */
  get hidesBoard(): boolean {
    const { session, menu } = this;
    if (!session?.game.scene.isRealTime || session.game.scene.data.best !== "lowest" || session.isOver) return false;
    return session.isPaused || (menu !== undefined && menu.kind !== "dialog" && menu.kind !== "message");
  }

  /** Leaves the game for the main menu, and keeps it for next time. */
  home(offer?: Item): void {
    this.leave(() => {
      if (this.session?.slot) this.notice ??= { text: this.words.keptForNextTime, tone: "strong" };
      this.setSession();
      this.show(this.options.mainMenu?.(offer) ?? (this.source && titleMenu(this, this.source, offer)));
    });
  }

  /** Starts a level, as its entry in a menu does. */
  start(level: number, source = this.source): void {
    this.attempt(() => source && startLevel(this, source, level));
  }

  /** Keeps the game in play for next time, and plays this one. */
  begin(game: Game, inherited: Inherited = {}): void {
    this.leave(() => {
      this.replace(game, inherited);
      if (inherited.slot) this.keptChanges = 0;
    });
  }

  /** Plays this game in place of the one in play, which is not kept. One in real time that is under way is paused. */
  replace(game: Game, { slot, isAssisted = false, previousDeal }: Inherited = {}): void {
    const session = new Session(this, game);
    if (this.seating && fits(game.scene, this.seating)) session.opponent.seating = this.seating;
    session.slot = slot;
    session.previousDeal = previousDeal;
    session.hasProgress ||= slot !== undefined;
    // Whoever chose the seed may have seen this very board before.
    session.isAssisted = isAssisted || (session.seed !== undefined && session.source?.seed !== undefined);
    if (game.tick > 0 && !this.options.byLines) session.pause();
    if (session.score !== undefined) session.best = this.scores.top(leaderboardOf(session))[0]?.score;
    this.setSession(session);
    session.jump();
  }

  /** Goes on from the text of a save. `stored` is the record that it came from. Returns whether it could be opened. */
  load(text: string, file?: string, stored?: StoredSave): boolean {
    try {
      this.continueFrom(this.options.openSave(text, file), text, stored);
      return true;
    } catch (error) {
      this.notify(messageOf(placed(error, { file })), "bad");
      this.update();
      return false;
    }
  }

  /** Plays a save that has been opened, and says what has changed since it was made. */
  continueFrom({ game, notice }: Opened, text: string, stored?: StoredSave): void {
    this.attempt(() => {
      const isNamed = stored?.name !== undefined;
      if (notice) this.warn(this.words.historyLost);
      if (game.player && !this.isSeatingGiven) this.seating = seatingIn(text);
      this.begin(game, { slot: isNamed ? undefined : stored?.key, isAssisted: stored?.isAssisted ?? true });
      const { session } = this;
      if (session?.game !== game) return;
      // Until it changes, an unfinished game would only be a copy of the named save.
      if (isNamed) this.keptChanges = 0;
      if (session.source && isOutdated(game.scene, session.source)) this.notify(this.words.levelChanged);
    });
  }

  /** Changes who plays which side, in the game in play too. */
  seat(seating: Seating): void {
    const { session } = this;
    this.seating = seating;
    this.keptChanges = undefined;
    if (!session) return;
    session.opponent.seating = seating;
    session.opponent.forget();
  }

  /** Autosaves an unfinished game. Call it on every way out. */
  keep(): void {
    const failure = this.tryKeeping();
    if (failure) this.warn(failure);
  }

  /** Ends the session, and deletes what was kept of it. */
  drop(): void {
    this.saves.remove(this.session?.slot);
    this.setSession();
  }

  close(): void {
    this.keep();
    this.setSession();
  }

  /** Call it each frame. */
  pass(milliseconds: number): void {
    this.catchUp();
    const { session } = this;
    const run = (change: () => void): boolean => {
      this.attempt(change);
      return !this.menu && this.session === session;
    };
    this.isTimePassing = true;
    if (this.menu) session?.passUnderMenu(milliseconds);
    else session?.pass(milliseconds, run);
    if (!this.menu) this.ending?.pass(milliseconds);
    this.isTimePassing = false;
  }

  /** Updates after other code, such as the page's own, has changed the game. */
  catchUp(): void {
    const { session } = this;
    if (session?.isBehind) this.attempt(() => session.change(() => true));
  }

  pause(): void {
    const { session } = this;
    if (session?.game.scene.isRealTime && !session.isPaused) this.attempt(() => session.pause());
  }

  /** Call when the window loses the focus. */
  blur(): void {
    this.session?.release();
    this.pause();
    this.keep();
  }

  /** `name` is for "save", which otherwise asks for one. */
  run(command: Command, name?: string): void {
    this.respond(() => {
      const { session } = this;
      if (command === "mute") this.settings.setSound({ isMuted: !this.isMuted });
      else if (command === "quit") this.leave(() => this.options.quit?.());
      else if (session?.isOver && SHOW_THE_END.includes(command)) this.ending?.show();
      else if (session?.controls.commands.includes(command)) runCommand(this, session, command, name);
    });
  }

  /** Opens a menu, or without one returns to the game as it was left. */
  show(menu?: Menu): void {
    if (menu) {
      this.session?.release();
      wrapActions(menu, (action) => this.respond(action));
    }
    this.menu = menu;
    this.update();
  }

  back(): void {
    this.menu?.back?.();
  }

  /** Closes the menus, and lets the game go on. */
  resume(): void {
    this.attempt(() => {
      this.show();
      if (this.session?.isOver) this.ending?.show();
      else this.session?.resume();
    });
  }

  /** Without a text, it takes the notice away. */
  notify(text?: string, tone: Tone = "strong"): void {
    this.notice = text === undefined ? undefined : { text, tone };
  }

  warn(text: string): void {
    if (!this.warnings.includes(text)) this.warnings.push(text);
  }

  /** The warnings that have not been shown yet. */
  takeWarnings(): string[] {
    const fresh = this.warnings.slice(this.shownWarnings);
    this.shownWarnings = this.warnings.length;
    return fresh;
  }

  /** As `attempt`, for something that the player did. That takes the notice away. */
  respond<T>(action: () => T): T | undefined {
    if (this.depth === 0) this.notify();
    return this.attempt(action);
  }

  /** Runs something in which a game's files or scripts may fail, and then updates. A failure is shown, not thrown. */
  attempt<T>(action: () => T): T | undefined {
    this.depth++;
    try {
      return action();
    } catch (error) {
      if (!(error instanceof Refusal)) this.session?.pause();
      if (error instanceof Refusal) this.notify(this.session?.localize(error.message) ?? error.message, "bad");
      else if (!this.options.onError) this.notify(messageOf(error), "bad");
      else this.options.onError(error);
      return undefined;
    } finally {
      if (this.depth === 1) this.reactToGame();
      this.depth--;
      this.update();
    }
  }

  /** Shows any new warnings, and has the app draw. Inside an `attempt`, that waits for its end. */
  update(): void {
    if (this.depth > 0) return;
    const { menu, session } = this;
    const warnings = this.takeWarnings();
    if (warnings.length > 0) {
      showMessages(this, "Gridot", [warnings.join("\n\n")], () => this.show(menu));
      return;
    }
    // A level that is over is a screen of its own.
    this.input.filter.show(menu ?? (session?.isOver ? this.ending : this.boardScreen()), !this.isTimePassing);
    this.events.emit("changed");
  }

  sourceOf(name: string): GameSource | undefined {
    return this.options.sourceOf ? this.options.sourceOf(name) : this.source;
  }

  controlsOf(scene: Scene): Controls {
    const { hint, type, quit, hasSound = false } = this.options;
    const newBoard = this.sourceOf(scene.origin.game)?.seed === undefined;
    const offers = { hint: Boolean(hint), type: Boolean(type), quit: Boolean(quit), mute: hasSound, newBoard };
    // Piped input must mean the same on every machine.
    return new Controls(scene, offers, this.options.byLines ? {} : this.settings.keysOf(ownerOf(scene.origin)));
  }

  /** One of a game's own texts, in the player's language. */
  localize({ data }: Pick<GameSource, "data">, text = ""): string {
    return translate(data, this.language, text);
  }

  /** Acts on what the game now asks for: its end, a dialog, a new deal, and what its buttons and its board show. */
  private reactToGame(): void {
    this.ending?.check();
    this.dialogs?.check();
    if (dealAfterRestart(this)) this.reactToGame();
    if (this.options.byLines) return;
    this.attempt(() => this.session?.availability.refresh());
    this.attempt(() => this.session?.pointer.refresh());
  }

  /** Where people share a screen, each turn counts as a screen, so that a double click does not play for the next one. */
  private boardScreen(): unknown {
    const { session, turn } = this;
    if (!session?.game.player || session.game.scene.isRealTime || session.opponent.seating?.computer.length)
      return session;
    if (turn.session !== session || turn.player !== session.game.player)
      this.turn = { session, player: session.game.player };
    return this.turn;
  }

  /** Keeps the game, and goes on. If that fails the player may stay, free some room and try again. */
  private leave(then: () => void): void {
    this.attempt(() => {
      const { words, session } = this;
      const failure = this.tryKeeping();
      if (failure && session && !this.options.byLines) {
        const anyway = (): void => {
          this.setSession();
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
    this.catchUp();
    const { session } = this;
    if (!session?.hasProgress || session.isOver || session.changes === this.keptChanges) return undefined;
    try {
      session.slot = this.saves.keep(session.game, session.isAssisted, session.slot, session.opponent.seating);
      this.keptChanges = session.changes;
      if (session.source) this.progress.note(session.source);
      return undefined;
    } catch (error) {
      return this.words.notSaved(messageOf(error));
    }
  }

  private setSession(session?: Session): void {
    this.session?.close();
    this.session = session;
    this.ending = session && new Ending(this, session);
    this.dialogs = session && new Dialogs(this, session);
    this.menu = undefined;
    this.keptChanges = undefined;
  }
}

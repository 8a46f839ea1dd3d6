import { isDirection, type Point } from "../../base/direction.ts";
import { capitalized } from "../../base/wording.ts";
import type { Game } from "../../game/game.ts";
import { walkTo } from "../../rules/push/walk-to.ts";
import type { Action } from "../../scene/input/action.ts";
import { findAction, readEvent } from "../../scene/input/actions.ts";
import type { Hint } from "../../solver/hint.ts";
import { isHoldable } from "../../tree/input/held.ts";
import { Show } from "../../view/timeline/show.ts";
import { dealsAnew } from "../deals.ts";
import type { PlayEvents } from "../events.ts";
import type { Command, Controls, KeyPress } from "../input/controls.ts";
import type { Play } from "../play.ts";
import { type GameSource, isRandom, levelOf, ownerOf, titleOf } from "../source.ts";
import type { Words } from "../words/english.ts";
import { ActionForm } from "./action-form.ts";
import { Availability } from "./availability.ts";
import { type HintSearch, Hints } from "./hints.ts";
import { HISTORY_MOVES, type HistoryMove } from "./history-moves.ts";
import { InputQueue } from "./input-queue.ts";
import { type ActionPress, KeyTiming } from "./key-timing.ts";
import { Opponent } from "./opponent.ts";
import { lineAt, Pointer } from "./pointer.ts";
import { Walks } from "./walks.ts";

/** The signal that a rule's `message` emits. */
const MESSAGE = "message";
/** In milliseconds. After a longer stall, as when the machine slept, the rest is not made up. */
export const LONGEST_CATCH_UP = 500;

/**
 * One level as it is being played: its clock, the player's input, undo and hints. It knows nothing of menus, and never
 * calls its Play. A method that changes the game may throw, so run it inside `play.attempt`.
 */
export class Session {
  readonly words: Words;
  /** Replaced when the player changes a key. */
  controls: Controls;
  readonly source: GameSource | undefined;
  /** Its number in the source, unless it is a random level or came in a save from elsewhere. */
  readonly level: number | undefined;
  readonly title: string;
  /** Translates one of the scene's own texts into the player's language. */
  readonly localize: (text: string) => string;
  /** What the player sees of the game, which may be behind it. */
  readonly show: Show;
  readonly opponent: Opponent;
  readonly pointer = new Pointer(this);
  readonly availability = new Availability(this);
  readonly form: ActionForm;
  /** The rules' messages that the player has not been shown yet. */
  readonly messages: string[] = [];
  /** Only a real-time game is ever paused. */
  isPaused = false;
  /** Undo, loading or a chosen seed has had a part in this run. */
  isAssisted = false;
  /** The level is won, and the run goes on with the next. */
  leadsOn = false;
  /** Whether there is anything to keep for next time. */
  hasProgress: boolean;
  /** The key under which the game is kept as unfinished. */
  slot: string | undefined;
  /** The game that a restart replaced with this one, by dealing anew. Undo returns to it. */
  previousDeal: Game | undefined;
  /** The best score so far, in a game that keeps score. */
  best: number | undefined;
  /** Counts the changes to the game, whoever made them. */
  changes = 0;
  /** Resolves once the hint that was last asked for is in `note`. */
  hintSearch: Promise<void> | undefined;
  private readonly events: PlayEvents;
  private readonly hints = new Hints(this);
  private readonly keyTiming: KeyTiming;
  private readonly inputQueue: InputQueue;
  private readonly walks: Walks;
  private readonly options: Play["options"];
  private readonly stopListening: (() => void) | undefined;
  /** The history's mark as the session began. Ticks that change nothing leave it as it is. */
  private readonly firstMark: number;
  /** The `fingerprint` of the game when it was last seen. */
  private seen: string;
  private wasAnimating = false;

  constructor(
    play: Play,
    readonly game: Game,
  ) {
    const { scene, history, start } = game;
    const { origin, data } = scene;
    this.events = play.events;
    this.words = play.words;
    this.localize = (text) => play.localize(scene, text);
    this.controls = play.controlsOf(scene);
    this.source = play.sourceOf(ownerOf(origin));
    this.level = this.source && !isRandom(origin) ? levelOf(this.source, data, origin.level) : undefined;
    this.title = titleOf(play, { ...origin, scene: data });
    this.hasProgress = history.length > 0 || history.resumption !== null || Object.keys(start.carried).length > 0;
    this.firstMark = history.mark;
    this.seen = this.fingerprint;
    this.keyTiming = new KeyTiming(1000 * (data.keyInterval ?? 0));
    this.inputQueue = new InputQueue(game);
    this.walks = new Walks(game);
    this.form = new ActionForm(this);
    this.options = play.options;
    this.opponent = new Opponent(game, play.options.hint, (line) => this.change(() => game.step(line)));
    this.show = new Show(game, {
      localize: this.localize,
      onSound: (name) => this.events.emit("sound", name),
      isCalm: () => play.isCalm,
    });
    // Plain mode has no animations.
    if (play.options.byLines) this.show.close();
    // By lines, a rule's messages are read in the log.
    if (data.rules && scene.signals.has(MESSAGE) && !play.options.byLines) {
      if (game.tick === 0 && history.position === 0) this.messages.push(...game.log);
      this.stopListening = game.on(MESSAGE, ({ args }) => this.messages.push(String(args[0])));
    }
  }

  /** In milliseconds. It stops while the game is paused. */
  get time(): number {
    return this.show.time;
  }

  /** Whether the picture changes without the player doing anything. */
  get isMoving(): boolean {
    return this.game.scene.isRealTime || this.show.isMoving || this.opponent.isToMove;
  }

  /** Whether a turn is still being shown that will come to an end. The clock and all messages wait for that. */
  get isAnimating(): boolean {
    return this.show.isBusy;
  }

  /** A real-time game stands still under a menu. In any other, what has begun to move comes to its end. */
  get isMovingUnderMenu(): boolean {
    return (this.isOver || !this.game.scene.isRealTime) && this.show.isMoving;
  }

  get hint(): Hint | undefined {
    return this.hints.found;
  }

  /** A lost puzzle is not over: its last moves can be undone. */
  get isOver(): boolean {
    const { status, scene } = this.game;
    const isFinal = scene.isRealTime || scene.data.score !== undefined || scene.data.undo === false;
    return status === "won" || status === "draw" || (status === "lost" && isFinal);
  }

  /** Whether the game would take an action from a person now. */
  get takesAction(): boolean {
    return !this.isWaiting && !this.opponent.isToMove;
  }

  /** Whether a person has won. */
  get isWon(): boolean {
    return this.game.status === "won" && !this.opponent.plays(this.game.winner);
  }

  /** Whose turn it is, while a game with players goes on. The colour is that of the look with the player's name. */
  get turn(): { readonly name: string; readonly color?: string } | undefined {
    const { player, status, scene } = this.game;
    return player && status === "playing"
      ? { name: this.nameOf(player), color: scene.looks.named(player).color }
      : undefined;
  }

  /** What a game that is over says about its end. */
  get verdict(): string {
    const { words } = this;
    const { status, winner } = this.game;
    if (winner) return words.winner(this.nameOf(winner));
    if (status === "draw") return words.draw;
    if (status !== "won") return words.gameOver;
    return this.leadsOn ? words.levelComplete : words.won;
  }

  get score(): number | undefined {
    const value = this.game.state[this.game.scene.data.score ?? ""];
    return Number.isFinite(value) ? (value as number) : undefined;
  }

  /** The seed that gives this run again, if runs differ. */
  get seed(): number | undefined {
    return this.game.scene.data.seed === "random" ? this.game.start.seed : undefined;
  }

  /** A word or two to write over the board. */
  get banner(): string | undefined {
    if (this.isOver && !this.isAnimating) return this.verdict;
    if (this.isPaused) return this.words.paused;
    return this.show.banner;
  }

  /** A sentence about this position: the hint, or that it is lost. */
  get note(): string | undefined {
    const { game, words, opponent } = this;
    if (opponent.isStalled) return words.computerStalled;
    if (opponent.isToMove) return words.computerThinks;
    const { systems = [], scripts = [] } = game.scene.data;
    // A script may lose a game for any reason.
    const cause = systems.includes("stuck") && scripts.length === 0 ? words.stuck : words.lost;
    return this.hints.text ?? (game.status === "lost" && !this.isOver ? `${cause} ${words.wayOut}` : undefined);
  }

  /** Whether somebody else has stepped the game, or undone a move, since the session last changed it. */
  get isBehind(): boolean {
    return this.fingerprint !== this.seen;
  }

  /** Whether a command is on offer, and has anything to do. */
  can(command: Command): boolean {
    const { history, tick } = this.game;
    if (!this.controls.commands.includes(command)) return false;
    if (command === "undo") return (history.position > 0 && !history.isAtUndoLimit) || this.previousDeal !== undefined;
    if (command === "redo") return history.position < history.length;
    if (command === "restart") return tick > 0 || dealsAnew(this);
    return command !== "hint" || !(this.isOver || this.opponent.isToMove);
  }

  /** Runs `draw` on the board as it should show now, which may be in the middle of the last turn. */
  drawn<T>(draw: () => T): T {
    return this.show.drawn(draw);
  }

  /** Gives the game a line such as "left" or "attack A|B". Returns whether it was taken. */
  act(line: string, isRepeat = false): boolean {
    const { game } = this;
    if (this.opponent.isToMove) return false;
    this.hurry();
    if (this.isWaiting) return false;
    this.isPaused = false;
    // The player has gone on by the keys, and a pointer that only looks would be left on a cell that they did not choose.
    if (isDirection(line) && !this.controls.hasPointer) this.pointer.moveTo(undefined);
    if (!game.scene.isRealTime || game.scene.data.instantKeys) return this.change(() => game.step(line));
    this.inputQueue.add(line, isRepeat, this.isAnimating);
    return true;
  }

  /** A key of this action goes down. */
  pressKey(action: Action, key: KeyPress): void {
    const isRunning = this.game.scene.isRealTime && !this.isPaused;
    for (const press of this.keyTiming.down(action, key, this.time, isRunning)) this.press(press.action, press);
  }

  /** An action is pressed, by its key or its button. A pointer action is given at the cursor. */
  press(name: string, { repeat, isTap }: Omit<ActionPress, "action"> = {}): void {
    const action = this.game.actions.find((action) => action.name === name);
    if (action?.pointer) {
      const cell = this.pointer.cellOrStart;
      this.pointer.moveTo(cell);
      if (!repeat) this.act(lineAt(action, cell));
    } else if (action && !isTap && isHoldable(this.game.tree, action)) {
      if (!this.inputQueue.down.has(name)) this.act(`press ${name}`);
      this.inputQueue.down.add(name);
    } else if (!repeat || action?.repeat !== false) this.act(name, repeat);
  }

  /** Without a name, every key comes up. */
  release(name?: string): void {
    if (name === undefined) this.inputQueue.down.clear();
    else this.inputQueue.down.delete(name);
  }

  /** A click on a paused game only resumes it, since the board may have been hidden. */
  click(cell: Point, button: "left" | "right", isTouch = false): void {
    const { game, pointer } = this;
    const action = game.actions.find((action) => action.pointer === button);
    if (this.isOver) return;
    pointer.moveTo(cell);
    if (this.opponent.isToMove) return;
    const isPlain = !action && button === "left";
    if (isPlain && this.options.hasForms && this.form.pickAt(cell)) return;
    if (!game.board.contains(cell)) return;
    if (action && this.isPaused) {
      this.resume();
      return;
    }
    if (action || this.controls.walksOnClick) this.hurry();
    const isSecondTap = pointer.isArmed;
    // A long press is deliberate enough to need no second one.
    if (isTouch && !pointer.tap(button === "left" && !this.isWaiting ? action : undefined)) return;
    if (action) this.press(action.name);
    else if (isPlain && this.controls.walksOnClick && !this.isWaiting) {
      const steps = walkTo(game.tree, cell) ?? [];
      this.show.briskly(() => this.walks.walk(steps, (line) => this.change(() => game.step(line))));
    }
    // A finger is gone after its tap. Its cell stays only for a tooltip that the player has not yet seen.
    if (isTouch && (isSecondTap || !game.tree.hooks.hover.used)) pointer.moveTo(undefined);
  }

  /** Returns whether it did anything. After undo or redo in real time, the game is paused until the next key. */
  moveInHistory(command: HistoryMove): boolean {
    const { scene, start } = this.game;
    const isRestart = command === "restart";
    const once = (): boolean => this.walks.across(HISTORY_MOVES[command]);
    const across = (): boolean => this.show.briskly(() => this.opponent[command === "undo" ? "undo" : "redo"](once));
    if (!scene.isRealTime) this.show.hurry();
    if (!this.change(isRestart ? HISTORY_MOVES.restart : across)) return false;
    // A restart is a new game, unless it keeps what earlier levels brought.
    this.isAssisted ||= !isRestart || Object.keys(start.carried).length > 0;
    this.isPaused = scene.isRealTime && !isRestart;
    if (scene.isRealTime || isRestart) this.jump();
    return true;
  }

  /** Resolves when the search is over. */
  askHint(search: HintSearch): Promise<void> {
    const { result, cancel } = search(this.game);
    // The search counts moves, and one press of undo takes back a whole walk.
    const inPresses = (hint: Hint): Hint =>
      hint.kind === "lost" && hint.undos ? { ...hint, undos: this.walks.pressesToUndo(hint.undos) } : hint;
    this.hintSearch = this.hints.follow({ result: result.then(inPresses), cancel }).then(() => this.pointAtHint());
    return this.hintSearch;
  }

  /** A player's name for people to read. */
  nameOf(player: string): string {
    const name = capitalized(this.localize(player));
    return this.opponent.plays(player) ? this.words.computer(name) : name;
  }

  pause(): void {
    this.isPaused = this.game.scene.isRealTime;
  }

  resume(): void {
    this.isPaused = false;
  }

  /** Shows the game as it is now, with nothing left over from before. */
  jump(): void {
    this.inputQueue.clear();
    this.show.cut(!this.options.byLines && (this.game.scene.isRealTime || this.game.tick === 0));
    this.noteChange();
    this.events.emit("cut");
  }

  /** Lets time pass. Each change that falls due is made through `run`, which returns whether more may follow. */
  pass(milliseconds: number, run: (change: () => void) => boolean): void {
    const { game, show } = this;
    if (this.isPaused && !this.isOver) return;
    show.pass(Math.min(milliseconds, LONGEST_CATCH_UP), () => {
      if (this.isPaused || this.isWaiting) return false;
      const lines = this.inputQueue.next();
      return run(() => this.change(() => game.step(lines.length > 0 ? lines : undefined)));
    });
    const { isAnimating, wasAnimating } = this;
    this.wasAnimating = isAnimating;
    // A dialog may have waited for this.
    if (wasAnimating && !isAnimating) run(() => {});
    this.opponent.pass(milliseconds);
    if (this.opponent.isActionDue && !this.isAnimating && this.messages.length === 0) run(() => this.opponent.act());
    const tap = this.keyTiming.takeDue(this.time);
    if (tap) run(() => this.press(tap.action, tap));
  }

  passUnderMenu(milliseconds: number): void {
    if (this.isMovingUnderMenu) this.show.pass(milliseconds);
  }

  /** Every change to the game is made here. `act` returns whether it did anything. */
  change(act: (game: Game) => boolean): boolean {
    if (!act(this.game)) return false;
    this.show.follow();
    this.noteChange();
    this.events.emit("tick");
    return true;
  }

  /** Call it before the player's input. Where that takes effect at once, the player need not wait for the timeline. */
  hurry(): void {
    const { isRealTime, data } = this.game.scene;
    if (!isRealTime || data.instantKeys) this.show.hurry();
    this.walks.forgetUndone();
  }

  close(): void {
    this.stopListening?.();
    this.show.close();
    this.hints.drop();
    this.opponent.forget();
  }

  /** Whether the game takes no action now: it has ended, or has something to say first. */
  private get isWaiting(): boolean {
    return this.game.status !== "playing" || Boolean(this.game.tree.dialog) || this.messages.length > 0;
  }

  private get fingerprint(): string {
    return `${this.game.history.position} ${this.game.hash}`;
  }

  /** Moves the cursor to the cell of a hint, if it has one. */
  private pointAtHint(): void {
    const { hint, game } = this;
    const text = hint?.kind === "turn" ? hint.actions[0] : hint?.kind === "move" ? hint.action : "";
    const { action, args } = readEvent(text);
    const cell = findAction(game.actions, action)?.pointer && { x: Number(args[0]), y: Number(args[1]) };
    if (cell) this.pointer.moveTo(cell);
  }

  private noteChange(): void {
    if (this.isBehind) this.changes++;
    this.seen = this.fingerprint;
    this.hasProgress ||= this.game.history.mark !== this.firstMark;
    this.wasAnimating ||= this.isAnimating;
    this.opponent.forget();
    this.hints.drop();
  }
}

import type { Point } from "../../base/direction.ts";
import type { Game } from "../../game/game.ts";
import { walkTo } from "../../rules/push/walk-to.ts";
import type { Action } from "../../scene/input/action.ts";
import type { Hint } from "../../solver/hint.ts";
import { isHoldable } from "../../tree/input/held.ts";
import { type Hold, Holds, holdMessage } from "../../view/holds.ts";
import { translate } from "../../view/language.ts";
import type { Command, Controls, KeyPress } from "../controls.ts";
import { actionTitle } from "../key-hints.ts";
import type { Play } from "../play.ts";
import { type GameSource, isRandom, levelOf, ownerOf, titleOf } from "../source.ts";
import type { Words } from "../words/english.ts";
import { Clock, LONGEST_CATCH_UP } from "./clock.ts";
import { Hints } from "./hints.ts";
import { cursorOf, Keys } from "./keys.ts";
import { Passes } from "./passes.ts";
import { Steering } from "./steering.ts";
import { TRAVELS, type Travel } from "./travel.ts";
import { Walks } from "./walks.ts";

/** One level as it is being played: its clock, the player's input, undo and hints. */
export class Session {
  readonly words: Words;
  readonly controls: Controls;
  readonly source: GameSource | undefined;
  /** Its number in the source, unless it is a random level or came in a save from elsewhere. */
  readonly level: number | undefined;
  readonly title: string;
  readonly keys = new Keys(this);
  /** Only a real-time game is ever paused. */
  isPaused = false;
  /** Undo or loading has had a part in this run. */
  isAssisted = false;
  /** The key under which the game is kept as unfinished. */
  slot: string | undefined;
  /** The best score so far, in a game that keeps score. */
  best: number | undefined;
  /** The cell under the pointer, or where the keys have moved it. */
  cursor: Point | undefined;
  /** Counts the changes to the game, whoever made them. */
  changes = 0;
  /** Resolves once the hint that was last asked for is in `note`. */
  hintSearch: Promise<void> | undefined;
  private readonly clock = new Clock();
  private readonly holds: Holds<number>;
  private readonly steering: Steering;
  private readonly hints: Hints | undefined;
  /** Where in its history the game was last seen, and in what state. */
  private seen: string;
  private readonly walks: Walks | undefined;
  private readonly passes: Passes | undefined;

  constructor(
    private readonly play: Play,
    readonly game: Game,
  ) {
    const { origin, data } = game.scene;
    this.words = play.words;
    this.controls = play.controlsOf(game.scene);
    this.source = play.sourceOf(ownerOf(origin));
    this.level = this.source && !isRandom(origin) ? levelOf(this.source, data, origin.level) : undefined;
    this.title = titleOf(play, { ...origin, scene: data });
    this.hints = new Hints(this, play.language);
    this.steering = new Steering(game);
    const isPuzzle = data.systems?.includes("push") && !game.scene.isRealTime;
    this.walks = isPuzzle ? new Walks(game, (line) => this.change(() => game.step(line), line)) : undefined;
    this.passes = data.rules && !play.options.byLines ? new Passes(game.tree) : undefined;
    this.seen = this.mark;
    this.holds = new Holds(game, ({ source }) => {
      play.emit({ type: "hold" });
      return source.$entity;
    });
  }

  /** One of the scene's own texts, in the player's language. */
  readonly say = (text: string): string => translate(this.game.scene.data, this.play.language, text);

  /** In milliseconds. It stands while the game is paused. */
  get time(): number {
    return this.clock.time;
  }

  get hold(): Hold<number> | undefined {
    return this.holds.current;
  }

  /** Whether the picture changes without the player doing anything. */
  get isMoving(): boolean {
    return Boolean(this.game.scene.isRealTime || this.hold || this.passes?.areShowing || this.walks?.isUnderWay);
  }

  /** Whether a turn is still being shown that will come to an end. The clock and all messages wait for that. */
  get isAnimating(): boolean {
    return this.passes?.willEnd ?? false;
  }

  /** Whether a click on a cell can mean anything. */
  get takesClicks(): boolean {
    return this.controls.hasPointer || this.walks !== undefined;
  }

  get hint(): Hint | undefined {
    return this.hints?.found;
  }

  /** A lost puzzle is not over: its last moves can be undone. */
  get isOver(): boolean {
    const { status, scene } = this.game;
    const isFinal = scene.isRealTime || scene.data.score !== undefined || scene.data.undo === false;
    return status === "won" || (status === "lost" && isFinal);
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
    const { hold, words, game } = this;
    if (this.isOver && !hold && !this.isAnimating) return game.status === "won" ? words.won : words.gameOver;
    if (this.isPaused) return words.paused;
    return hold?.data.message && holdMessage(this.say(hold.data.message), hold.args);
  }

  /** A sentence about this position: the hint, or that it is lost. */
  get note(): string | undefined {
    const { game, words } = this;
    const { systems = [], scripts = [] } = game.scene.data;
    // A script may lose a game for any reason.
    const cause = systems.includes("stuck") && scripts.length === 0 ? words.stuck : words.lost;
    return this.hints?.text ?? (game.status === "lost" && !this.isOver ? `${cause} ${words.wayOut}` : undefined);
  }

  /** Whether there is anything to keep for next time. */
  get hasProgress(): boolean {
    const { history, start } = this.game;
    return history.length > 0 || history.resumption !== null || Object.keys(start.carried).length > 0;
  }

  actionTitle(action: Action): string {
    return actionTitle(this, action);
  }

  /** Whether a command is on offer, and has anything to do. */
  can(command: Command): boolean {
    const { history, tick } = this.game;
    const idle = {
      undo: !history.position,
      redo: history.position === history.length,
      restart: !tick,
      hint: this.isOver,
    };
    return this.controls.commands.includes(command) && !idle[command as keyof typeof idle];
  }

  /** Runs `draw` on the board as it should show now, which may be in the middle of the last turn. */
  drawn<T>(draw: () => T): T {
    return this.passes ? this.passes.drawn(draw) : draw();
  }

  /** Gives the game a line such as "left" or "attack A|B". Returns whether it was taken. */
  act(line: string, isRepeat = false): boolean {
    const { game, play } = this;
    play.notify();
    this.hurry();
    if (play.menu || game.status !== "playing") return false;
    this.pause(false);
    if (!game.scene.isRealTime || game.scene.data.instantKeys) return this.change(() => game.step(line), line);
    this.steering.add(line, isRepeat, this.hold !== undefined);
    return true;
  }

  /** The key or button of an action goes down. */
  press(name: string, { repeat, isTap }: Pick<KeyPress, "repeat" | "isTap"> = {}): void {
    const action = this.game.actions.find((action) => action.name === name);
    if (action?.pointer) {
      this.cursor = cursorOf(this);
      if (!repeat) this.act(`${name} ${this.cursor.x}|${this.cursor.y}`);
    } else if (action && !isTap && isHoldable(this.game.tree, action)) {
      if (!this.steering.down.has(name)) this.act(`press ${name}`);
      this.steering.down.add(name);
    } else if (!repeat || action?.repeat !== false) this.act(name, repeat);
  }

  /** Without a name, every key comes up. */
  release(name?: string): void {
    if (name === undefined) this.steering.down.clear();
    else this.steering.down.delete(name);
  }

  /** Marks the cell under the pointer, in a game that has a use for it. */
  point(cell: Point | undefined): void {
    if (!this.controls.hasPointer || (cell?.x === this.cursor?.x && cell?.y === this.cursor?.y)) return;
    this.cursor = cell && this.game.board.contains(cell) ? cell : undefined;
    this.play.settle();
  }

  click(cell: Point, button: "left" | "right"): void {
    const action = this.game.actions.find(({ pointer }) => pointer === button);
    if (!this.game.board.contains(cell) || this.play.menu || this.isOver) return;
    this.point(cell);
    if (action) this.press(action.name);
    else if (this.walks && button === "left") {
      this.walks.stop();
      this.hurry();
      this.walks.begin(walkTo(this.game.tree, cell) ?? []);
    }
  }

  /** After undo or redo in real time, the game stands still until the next key. */
  travel(command: Travel): void {
    const { game, words, play } = this;
    const { isRealTime } = game.scene;
    const move = (): boolean => TRAVELS[command](game);
    this.walks?.stop();
    const assisted = (): boolean => {
      if (!(this.walks && command !== "restart" ? this.walks.across(move) : move())) return false;
      // A restart is a new game, unless it keeps what earlier levels brought.
      this.isAssisted ||= command !== "restart" || Object.keys(game.start.carried).length > 0;
      return true;
    };
    if (!this.change(assisted)) {
      if (command !== "restart") play.notice ??= { text: words.nothingTo[command], tone: "strong" };
    } else if (isRealTime || command === "restart") {
      this.isPaused = isRealTime && command !== "restart";
      if (command === "restart" && this.can("undo")) play.notify(words.restarted);
      this.jump();
    }
    play.settle();
  }

  askHint(): void {
    const { play } = this;
    const search = play.options.hint?.(this.game);
    this.hintSearch = search && this.hints?.follow(search).then(() => play.settle());
  }

  pause(isPaused = true): void {
    if (this.isPaused === isPaused || !this.game.scene.isRealTime) return;
    this.isPaused = isPaused;
    this.play.settle();
  }

  resume(): void {
    this.pause(false);
  }

  /** Shows the game as it is now, with nothing left over from before. */
  jump(): void {
    this.steering.clear();
    this.walks?.stop();
    this.holds.start(this.game.scene.isRealTime || this.game.tick === 0);
    this.takeNote();
    this.play.emit({ type: "cut" });
  }

  pass(milliseconds: number): void {
    const { game, clock, play } = this;
    if (this.isPaused && !this.isOver) return;
    const passed = Math.min(milliseconds, LONGEST_CATCH_UP);
    const isHeld = this.hold !== undefined;
    this.holds.pass(passed / 1000);
    this.walks?.pass(passed);
    this.showPasses(passed);
    clock.pass(passed, 1000 * game.scene.delta, (time) => {
      if (
        !game.scene.isRealTime ||
        isHeld ||
        this.hold ||
        this.passes?.areShowing ||
        play.menu ||
        game.status !== "playing"
      )
        return false;
      const lines = this.steering.next();
      return this.change(() => game.step(lines.length > 0 ? lines : undefined), lines.at(-1), time);
    });
    this.keys.follow();
  }

  /** Catches up with whoever else has stepped the game or undone a move. */
  follow(): void {
    if (this.mark !== this.seen) this.change(() => true);
  }

  /** Changes the game. A refused input or a script's mistake is told, and leaves the game as it was. */
  change(act: (game: Game) => unknown, line?: string, time = this.time): boolean {
    const change = (): boolean => {
      const { game } = this;
      const { tick } = game;
      if (!act(game)) return false;
      this.takeNote();
      if (line || game.tick > tick) this.passes?.begin();
      this.play.emit({ type: "tick", time, line });
      return true;
    };
    return this.play.attempt(change) ?? false;
  }

  close(): void {
    this.holds.close();
    this.hints?.drop();
  }

  /** In turns, nothing is gained by making the player wait for a hold, a walk or an animation. */
  private hurry(): void {
    while (!this.game.scene.isRealTime && this.hold) this.holds.pass(Infinity);
    this.walks?.pass(Infinity);
    this.walks?.forgetUndone();
    if (this.isAnimating) this.showPasses(Infinity);
  }

  private showPasses(milliseconds: number): void {
    if (this.passes?.pass(milliseconds)) this.play.attempt(() => this.play.emit({ type: "cut" }));
  }

  private get mark(): string {
    return `${this.game.history.position} ${this.game.hash}`;
  }

  private takeNote(): void {
    if (this.mark !== this.seen) this.changes++;
    this.seen = this.mark;
    this.passes?.stop();
    this.hints?.drop();
  }
}

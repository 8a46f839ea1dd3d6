import { DIRECTIONS, type Point } from "../base/direction.ts";
import { GridotError, type Place, placed } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { quote, suggest } from "../base/wording.ts";
import { ROOT, type Status } from "../ecs/builtin.ts";
import { parseMoves } from "../formats/moves.ts";
import { fogOf } from "../rules/sight/fog.ts";
import { populate } from "../scene/build.ts";
import type { Action } from "../scene/input/action.ts";
import { Mistakes } from "../scene/mistakes.ts";
import { firstRandomState } from "../scene/runs.ts";
import type { Scene } from "../scene/scene.ts";
import type { Board } from "../tree/board.ts";
import { destinationOf } from "../tree/destination.ts";
import { askForMarks, type Marking } from "../tree/marks.ts";
import type { InputEvent, Node } from "../tree/nodes/node.ts";
import { type Emitted, EVERY_SIGNAL } from "../tree/signals/signals.ts";
import { mayMatter } from "../tree/tick/probe.ts";
import { SceneTree } from "../tree/tree.ts";
import { applyCarried, type Carried, captureCarried } from "./carry.ts";
import { History, tooManyTicks } from "./history.ts";
import { InputTable, WAIT } from "./inputs.ts";
import { formatEvent, parseLine } from "./lines.ts";
import { type GameReport, readValue, reportGame, type Value } from "./report.ts";
import { writeSave } from "./save.ts";

export const DEFAULT_SEED = 1;

/** Together with the scene and the inputs, this determines a game. */
export interface Start {
  readonly seed?: number;
  /** The values of the scene's `carry` at the end of the level before. */
  readonly carried?: Carried;
}

export const DIRECTION_OF_LETTER = Object.fromEntries(DIRECTIONS.map((direction) => [direction[0], direction]));

/** One level being played. The methods that change it return whether they did anything. */
export class Game {
  readonly tree: SceneTree;
  /** @internal */
  readonly scene: Scene;
  /** @internal */
  start: Required<Start>;
  /** @internal */
  readonly history: History;

  /** @internal A new game, or a copy of `original`. */
  constructor(scene: Scene, { seed = DEFAULT_SEED, carried = {} }: Start = {}, original?: Game) {
    this.scene = scene;
    this.start = { seed, carried };
    this.tree = new SceneTree(scene, original?.tree);
    this.history = new History(scene, this.tree, original?.history.inputs ?? new InputTable(scene.actions));
    if (original) {
      this.tree.runner.bind();
      this.history.copyFrom(original.history);
    } else this.history.begin(() => this.build());
  }

  get title(): string {
    return this.scene.data.title ?? "";
  }

  get status(): Status {
    return this.tree.status;
  }

  /** Whose turn it is; "" in a scene without players. */
  get player(): string {
    return this.tree.player;
  }

  /** The player who has won, if one has. */
  get winner(): string | null {
    return this.tree.winner;
  }

  get tick(): number {
    return this.tree.world.tick;
  }

  get board(): Board {
    return this.tree.board;
  }

  /** The values that the scene lists under `state`. */
  get state(): Record<string, Value> {
    const paths = Object.entries(this.scene.data.state ?? {});
    return Object.fromEntries(paths.map(([name, path]) => [name, readValue(this.tree, path)]));
  }

  /** All that the game has printed, less what was undone. */
  get log(): readonly string[] {
    return this.tree.log.lines;
  }

  /** A hash of the whole state. Equal runs have equal hashes, in any process. */
  get hash(): string {
    return this.tree.world.hash.digest();
  }

  get actions(): readonly Action[] {
    return this.scene.actions;
  }

  getNode<T extends Node = Node>(path: string): T {
    return this.tree.getNode<T>(path);
  }

  /** One tick: with an action (`"left"`, `"attack A|B"`), with several, or with none. */
  step(action?: string | readonly string[]): boolean {
    const { history } = this;
    if (action === undefined) return history.step(WAIT);
    const code = typeof action === "string" ? history.inputs.plainCode(action) : WAIT;
    return history.step(code === WAIT ? history.inputs.codeOf(this.eventsOf([action].flat())) : code);
  }

  /** One tick for each letter of `moves`, such as `"2(dl)r"`. */
  play(moves: string): boolean {
    return this.playLetters(parseMoves(moves));
  }

  /** @internal Plays what `parseMoves` gave. `ticked` is called after each tick. */
  playLetters(letters: string, ticked?: (ticked: boolean) => void): boolean {
    const { history } = this;
    const codes = new Int32Array(128);
    let at = 0;
    for (; at < letters.length; at++) {
      const letter = letters.charCodeAt(at);
      codes[letter] ||= history.inputs.codeOf(this.eventsOf([DIRECTION_OF_LETTER[letters[at]]]));
      if (!history.step(codes[letter])) break;
      ticked?.(true);
    }
    return at > 0;
  }

  /** Lets ticks pass without input. */
  wait(ticks = 1): boolean {
    const before = this.tick;
    this.pass(ticks);
    return this.tick > before;
  }

  /** Runs lines as `gridot run --input` does: actions, `wait N`, `undo`, `redo`, `back` and `restart`. */
  input(lines: string): void {
    for (const [index, line] of lines.split(/\r\n?|\n/).entries())
      this.runLine(line, { file: "input", line: index + 1 });
  }

  /** Takes back one tick, or a restart. */
  undo(): boolean {
    return this.history.undo();
  }

  redo(): boolean {
    return this.history.redo();
  }

  /** A player's undo: to just before the last input that changed something, or the last key in real time. */
  back(): boolean {
    return this.history.back();
  }

  restart(): boolean {
    return this.history.restart();
  }

  /** The actions that may change something, as `step` takes them. In real time, that is all of them. */
  legalActions(): string[] {
    if (this.status !== "playing") return [];
    const { scene, tree } = this;
    const isLegal = (event: InputEvent): boolean => scene.isRealTime || mayMatter(tree, event);
    return scene.choices(tree).filter(isLegal).map(formatEvent);
  }

  /**
   * The cells that scripts mark now. With `cell`, also what they show for a pointer there. Cells in fog are left out.
   */
  hover(cell?: Point): Marking {
    const { tree } = this;
    const fog = fogOf(tree);
    const isSeen = (at: Point): boolean => tree.board.contains(at) && (fog?.isSeen(at) ?? true);
    const pointed = cell && isSeen(cell) ? cell : undefined;
    const { tooltip, marks } = askForMarks(tree, pointed, (node) => fog?.shows(node.$entity) ?? true);
    return { tooltip, marks: marks.filter(isSeen) };
  }

  /** Calls `observer` on each emit of a signal, or of any for `"*"`. Returns a function that unsubscribes it. */
  on(signal: string, observer: (emitted: Emitted) => void): () => void {
    const { signals } = this.scene;
    if (signal !== EVERY_SIGNAL && !signals.has(signal))
      throw new GridotError(`unknown signal ${quote(signal)}; ${suggest(signal, signals)}`);
    return this.tree.signals.observe(signal, observer);
  }

  /** An independent copy, with the same state and history. */
  clone(): Game {
    return new Game(this.scene, this.start, this);
  }

  /** The next level, with the scene's `carry` values brought along, if there is one. */
  nextLevel(): Game | undefined {
    const scene = this.scene.origin.next?.(destinationOf(this.tree));
    if (!scene) return undefined;
    const carried = captureCarried(this.scene, this.tree);
    return new Game(scene, { seed: this.start.seed, carried });
  }

  /** The text of a save file. */
  save(): string {
    return writeSave(this);
  }

  toJSON(): GameReport {
    return reportGame(this, [...this.log]);
  }

  /** @internal Runs one line of input. `changed` is called after each tick and each history command. */
  runLine(text: string, place: Place, changed?: (ticked: boolean) => void): void {
    const { history } = this;
    try {
      let code = history.inputs.lineCode(text);
      if (code === WAIT) {
        const line = parseLine(text, this.actions);
        if (line.kind === "history") {
          const done = history[line.command]();
          changed?.(done && line.command === "redo");
        }
        if (line.kind === "wait") this.pass(line.ticks, changed);
        if (line.kind !== "tick" || this.status !== "playing") return;
        code = history.inputs.rememberLine(text, line.events);
      }
      if (history.step(code)) changed?.(true);
    } catch (error) {
      throw placed(error, place);
    }
  }

  /** @internal */
  pass(ticks: number, changed?: (ticked: boolean) => void): void {
    if (this.status === "playing" && this.history.position + ticks > LIMITS.ticks) throw tooManyTicks();
    for (let left = ticks; left > 0 && this.history.step(WAIT); left--) changed?.(true);
  }

  private eventsOf(lines: readonly string[]): InputEvent[] {
    return lines.flatMap((text) => {
      const line = parseLine(text, this.actions);
      if (line.kind === "wait" && line.ticks === 1) return [];
      return line.kind === "tick" ? line.events : [{ action: text, args: [] }];
    });
  }

  private build(): (() => void) | undefined {
    const { scene, tree } = this;
    const mistakes = new Mistakes(scene.locate);
    tree.world.globals.fields.random.write(ROOT, firstRandomState(scene, this.start.seed));
    populate(scene, tree, mistakes);
    mistakes.throwIfAny();
    return applyCarried(scene, tree, this.start.carried);
  }
}

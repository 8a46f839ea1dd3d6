import type { Point } from "../../../base/direction.ts";
import type { Problem } from "../../../base/errors.ts";
import type { Game } from "../../../game/game.ts";
import type { GameSource } from "../../../play/source.ts";
import type { Scene } from "../../../scene/scene.ts";
import { Player } from "../../player/player.tsx";
import { problemsOf } from "../project/page-host.ts";
import { ROUTES } from "../project/snapshot.ts";
import { EventLog } from "./event-log.ts";
import { cellsOf, findAfterReload, type Inspected, nextInCell } from "./inspected.ts";
import { drawMarks, type Outlines } from "./marks.ts";
import { attemptOf, type Moves, movesOf, replayMoves, seek } from "./moves.ts";
import { answerFor, type RuleAnswer } from "./rule-answer.ts";

/** The inspector's own choices, as plain data. */
export type InspectorView = Pick<Playback, "inspected" | "showsTargets" | "clickMode">;

/** The player, with what the inspector knows about its game. */
export class Playback {
  readonly element = Object.assign(document.createElement("div"), { className: "player" });
  /** What the last tick or replay threw. */
  problems: readonly Problem[] = [];
  source: GameSource | undefined;
  log: EventLog | undefined;
  /** What is outlined on the board. */
  inspected: Inspected | undefined;
  /** Why the inspected rule fired, or did not. A game in real time has it only while it is held. */
  ruleAnswer: RuleAnswer | undefined;
  showsTargets = false;
  /** What the author has chosen a click on the board to do. */
  clickMode: "select" | "play" | undefined;
  /** The board's canvas, and its transform from cells to pixels, as of the last frame. */
  private board: { canvas: HTMLCanvasElement; transform: DOMMatrix } | undefined;
  private player: Player | undefined;
  /** Inputs that a mistake kept from being replayed. They count until the author plays on from where it stopped. */
  private unreplayed: { moves: Moves; played: string; position: number } | undefined;
  private failedAt = "";
  /** What `ruleAnswer` was worked out for. */
  private explained: readonly unknown[] = [];

  constructor(readonly changed: () => void) {}

  get game(): Game | undefined {
    return this.player?.game;
  }

  get paused(): boolean {
    return this.player?.paused ?? true;
  }

  get view(): InspectorView {
    return { inspected: this.inspected, showsTargets: this.showsTargets, clickMode: this.clickMode };
  }

  /** By default a click selects, unless the game is played with the pointer. */
  get clickSelects(): boolean {
    return this.clickMode ? this.clickMode === "select" : !this.game?.scene.actions.some(({ pointer }) => pointer);
  }

  /** The inputs that lead to where the author is. */
  get moves(): Moves | undefined {
    const moves = this.game && movesOf(this.game);
    // Moving the slider within the replayed part keeps the inputs that could not be replayed.
    if (!moves || this.unreplayed?.played !== JSON.stringify({ ...moves, position: 0 })) return moves;
    return moves.position === this.unreplayed.position
      ? this.unreplayed.moves
      : { ...this.unreplayed.moves, position: moves.position };
  }

  /** Shows a level with its moves played, or else the game's menu. Throws, and changes nothing, if it cannot start. */
  open(source: GameSource, level?: { scene: Scene; moves: Moves }): void {
    const { game, problems = [] } = level ? replayMoves(level.scene, level.moves) : {};
    const before = this.game;
    const inspected = before && game && this.inspected && findAfterReload(this.inspected, before, game);
    const played = game && movesOf(game);
    this.unreplayed = level &&
      played && { moves: level.moves, played: JSON.stringify({ ...played, position: 0 }), position: played.position };
    this.problems = problems;
    this.failedAt = game?.hash ?? "";
    this.source = source;
    if (this.player) this.player.load(source, game);
    else this.player = this.mount(source, game);
    this.follow();
    this.inspect(inspected);
  }

  restore({ inspected, ...choices }: InspectorView): void {
    const { game } = this;
    Object.assign(this, choices);
    this.inspect(inspected && game && findAfterReload(inspected, game, game));
  }

  inspect(inspected: Inspected | undefined): void {
    this.inspected = inspected;
    this.explain();
    this.changed();
  }

  /** The cell under the pointer, if the event is on the board. */
  cellAt(event: MouseEvent): Point | undefined {
    if (!this.board || !event.composedPath().includes(this.board.canvas)) return undefined;
    const { canvas, transform } = this.board;
    const box = canvas.getBoundingClientRect();
    const { x, y } = transform.inverse().transformPoint({
      x: ((event.clientX - box.x) * canvas.width) / box.width,
      y: ((event.clientY - box.y) * canvas.height) / box.height,
    });
    return { x: Math.floor(x), y: Math.floor(y) };
  }

  selectIn(cell: Point): void {
    this.inspect(this.game && nextInCell(this.game, cell, this.inspected));
  }

  /** `tick` counts within the present attempt. */
  seek(tick: number): void {
    const { game, player } = this;
    if (!game || !player) return;
    player.pause();
    const { first, end } = attemptOf(game);
    try {
      seek(game, Math.min(first + Math.max(0, tick), end));
    } catch (error) {
      this.fail(error);
    }
    player.refresh();
  }

  pause(): void {
    this.player?.pause();
  }

  resume(): void {
    this.player?.resume();
  }

  close(): void {
    this.player?.remove();
    this.player = undefined;
  }

  /** An animation such as a death plays on the board as it was before its tick, while the world has gone on. */
  private get showsPast(): boolean {
    return this.player?.play.session?.show.isBehind ?? false;
  }

  private mount(source: GameSource, game: Game | undefined): Player {
    return new Player(this.element, source, {
      game,
      remember: false,
      isInspected: true,
      keysFrom: document,
      hintWorker: () => new Worker(ROUTES.hints),
      onChange: () => this.follow(),
      onError: (error) => this.fail(error),
      overlay: (context, shown) => {
        this.board = { canvas: context.canvas, transform: context.getTransform() };
        if (!this.showsPast) drawMarks(context, shown, this.outlinesIn(shown), this.showsTargets);
      },
    });
  }

  private outlinesIn(game: Game): Outlines {
    const { inspected, ruleAnswer: answer } = this;
    if (inspected?.rule === undefined) return { selected: cellsOf(inspected, game) };
    const { cell, rule } = inspected;
    const fired = cell || answer?.next ? undefined : this.log?.fired.find(({ index }) => index === rule);
    return { selected: fired?.cells ?? answer?.cells ?? [], asked: cell, mismatch: answer?.mismatch?.cell };
  }

  /** It copies the game and plays a tick, so it is done once for each question, and never while a frame is drawn. */
  private explain(): void {
    const { game, inspected } = this;
    const rule = game?.scene.isRealTime && !this.paused ? undefined : inspected?.rule;
    const { position = 0, codes } = game?.history ?? {};
    const question = rule === undefined ? [] : [game, inspected, game?.hash, position, codes?.[position - 1]];
    if (question.length > 0 && question.every((part, at) => part === this.explained[at])) return;
    this.explained = question;
    this.ruleAnswer = game && rule !== undefined ? answerFor(game, { ...inspected, rule }) : undefined;
  }

  private fail(error: unknown): void {
    this.problems = problemsOf(error);
    this.failedAt = this.game?.hash ?? "";
    this.follow();
  }

  private follow(): void {
    const { game } = this;
    if (game !== undefined && game !== this.log?.game) {
      this.log = new EventLog(game);
      this.inspected = undefined;
    }
    this.log?.follow();
    // While paused, the board must agree with the inspector's fields, so an animation of the past is skipped.
    if (this.paused && this.showsPast) this.player?.play.session?.jump();
    if (this.problems.length > 0 && game && game.hash !== this.failedAt) this.problems = [];
    this.explain();
    this.changed();
  }
}

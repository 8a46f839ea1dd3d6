import type { Point } from "../../../base/direction.ts";
import type { Problem } from "../../../base/errors.ts";
import type { Game } from "../../../game/game.ts";
import type { GameSource } from "../../../play/source.ts";
import type { Scene } from "../../../scene/scene.ts";
import { Player } from "../../player/player.ts";
import { problemsOf } from "../project/page-host.ts";
import { ROUTES } from "../project/snapshot.ts";
import { EventLog } from "./event-log.ts";
import { drawMarks } from "./marks.ts";
import { carriedOver, cellsOf, type Subject } from "./subject.ts";
import { attemptOf, type Moves, movesOf, replayMoves, seek } from "./timeline.ts";

/** The player, with what the inspector knows about its game. */
export class Playback {
  readonly element = Object.assign(document.createElement("div"), { className: "player" });
  /** What the last tick or replay threw. */
  problems: readonly Problem[] = [];
  source: GameSource | undefined;
  log: EventLog | undefined;
  /** What is outlined on the board. */
  subject: Subject | undefined;
  showsTargets = false;
  private player: Player | undefined;
  /** Inputs that a mistake kept from being replayed. They count until the author plays on from where it stopped. */
  private owed: { moves: Moves; played: string; position: number } | undefined;
  private failedAt = "";

  constructor(readonly changed: () => void) {}

  get game(): Game | undefined {
    return this.player?.game;
  }

  get paused(): boolean {
    return this.player?.paused ?? true;
  }

  /** The inputs that lead to where the author is. */
  get moves(): Moves | undefined {
    const moves = this.game && movesOf(this.game);
    // Looking back through the part that was replayed gives up nothing.
    if (!moves || this.owed?.played !== JSON.stringify({ ...moves, position: 0 })) return moves;
    return moves.position === this.owed.position ? this.owed.moves : { ...this.owed.moves, position: moves.position };
  }

  /** Shows a level with its moves played, or else the game's menu. Throws, and changes nothing, if it cannot start. */
  open(source: GameSource, level?: { scene: Scene; moves: Moves }): void {
    const { game, problems = [] } = level ? replayMoves(level.scene, level.moves) : {};
    const before = this.game;
    const subject = before && game && this.subject && carriedOver(this.subject, before, game);
    const played = game && movesOf(game);
    this.owed = level &&
      played && { moves: level.moves, played: JSON.stringify({ ...played, position: 0 }), position: played.position };
    this.problems = problems;
    this.failedAt = game?.hash ?? "";
    this.source = source;
    if (this.player) this.player.load(source, game);
    else this.player = this.mount(source, game);
    this.follow();
    this.subject = subject;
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
    return this.player?.play.session?.hold?.data.look !== undefined;
  }

  private mount(source: GameSource, game: Game | undefined): Player {
    return new Player(this.element, source, {
      game,
      remember: false,
      keysFrom: document,
      hintWorker: () => new Worker(ROUTES.hints),
      onChange: () => this.follow(),
      onError: (error) => this.fail(error),
      overlay: (context, shown) =>
        this.showsPast || drawMarks(context, shown, this.outlinedIn(shown), this.showsTargets),
    });
  }

  private outlinedIn(game: Game): readonly Point[] {
    const fired = this.log?.fired.find(({ index }) => index === this.subject?.rule);
    return fired?.cells ?? cellsOf(this.subject, game);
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
      this.subject = undefined;
    }
    this.log?.follow();
    // A picture that stands still is compared with the fields, so it must be of the present.
    if (this.paused && this.showsPast) this.player?.play.session?.jump();
    if (this.problems.length > 0 && game && game.hash !== this.failedAt) this.problems = [];
    this.changed();
  }
}

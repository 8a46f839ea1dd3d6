import type { Problem } from "../../../base/errors.ts";
import type { Game } from "../../../game/game.ts";
import type { GameSource } from "../../player/packed-game.ts";
import { Player } from "../../player/player.ts";
import { problemsOf } from "../project/page-host.ts";
import { ROUTES } from "../project/snapshot.ts";
import { drawMarks } from "./marks.ts";
import { SignalLog } from "./signal-log.ts";
import { attemptOf, replayTape, seek, type Tape, tapeOf } from "./tape.ts";

/** The player, with what the inspector knows about its game. */
export class Playback {
  readonly element = Object.assign(document.createElement("div"), { className: "player" });
  /** What the last tick or replay threw. */
  problems: readonly Problem[] = [];
  log: SignalLog | undefined;
  /** The node that is outlined on the board. */
  selected = 0;
  showsTargets = false;
  private player: Player | undefined;
  /** Inputs that a mistake kept from being replayed. They count until the author plays on from where it stopped. */
  private owed: { tape: Tape; played: string } | undefined;
  private failedAt = "";

  constructor(readonly changed: () => void) {}

  get game(): Game | undefined {
    return this.player?.game;
  }

  get paused(): boolean {
    return this.player?.paused ?? true;
  }

  /** The inputs that lead to where the author is. */
  get tape(): Tape | undefined {
    const tape = this.game && tapeOf(this.game);
    return this.owed && this.owed.played === JSON.stringify(tape) ? this.owed.tape : tape;
  }

  /** Shows a game with `tape` played, or its menu. Throws, and changes nothing, if the level cannot start. */
  open(source: GameSource, tape: Tape | undefined): void {
    const replayed =
      tape &&
      replayTape(source.scene(Math.min(tape.level, source.levels.length)), tape, (game) => {
        this.log = new SignalLog(game);
      });
    const game = replayed?.game;
    this.problems = replayed?.problems ?? [];
    this.failedAt = game?.hash ?? "";
    this.owed = tape && game && { tape, played: JSON.stringify(tapeOf(game)) };
    if (this.player) this.player.load(source, game);
    else this.player = this.mount(source, game);
    if (game?.scene.isRealTime && game.tick > 0) this.player.pause();
    this.follow();
  }

  /** `tick` counts within the present attempt. */
  seek(tick: number): void {
    const { game, player } = this;
    if (!game || !player) return;
    if (game.scene.isRealTime) player.pause();
    const { first, end } = attemptOf(game);
    try {
      seek(game, Math.min(first + Math.max(0, tick), end));
    } catch (error) {
      this.fail(error);
    }
    this.refresh();
  }

  pause(): void {
    if (this.game?.scene.isRealTime) this.player?.pause();
    this.changed();
  }

  resume(): void {
    this.player?.resume();
    this.changed();
  }

  refresh(): void {
    this.player?.refresh();
    this.follow();
  }

  close(): void {
    this.player?.destroy();
    this.player = undefined;
  }

  private mount(source: GameSource, game: Game | undefined): Player {
    return new Player(this.element, source, {
      game,
      remember: false,
      hintWorker: () => new Worker(ROUTES.hints),
      onChange: () => this.follow(),
      onError: (error) => this.fail(error),
      overlay: (context, shown) => drawMarks(context, shown, this),
    });
  }

  private fail(error: unknown): void {
    this.problems = problemsOf(error);
    this.failedAt = this.game?.hash ?? "";
    this.follow();
  }

  private follow(): void {
    const { game } = this;
    if (game !== undefined && game !== this.log?.game) {
      this.log = new SignalLog(game);
      this.selected = 0;
    }
    this.log?.dropUndone();
    if (this.problems.length > 0 && game && game.hash !== this.failedAt) this.problems = [];
    this.changed();
  }
}

import { messageOf } from "../base/errors.ts";
import type { Game } from "../game/game.ts";
import { showEnd } from "./menus/end.ts";
import { startGame } from "./menus/levels.ts";
import { showMessages } from "./menus/messages.ts";
import { enterScore } from "./menus/scores.ts";
import type { Play } from "./play.ts";
import { carriesScore, goesStraightOn, isRun, startsAfresh } from "./runs.ts";
import type { Session } from "./session/session.ts";
import { isRandom, levelOf } from "./source.ts";

/** In milliseconds: the least time to see the last move. */
const ENDING_DELAY = { afterTick: 900, afterTimeline: 400 };

interface End {
  readonly hash: string;
  /** The milliseconds until it is shown, or Infinity once it has been. */
  wait: number;
  next?: Game;
  /** The game's last level is won. */
  isFinal?: boolean;
  askName?: (then: () => void) => void;
}

/** The end of a level. Progress and the score are recorded at once, and the menus follow a little later. */
export class Ending {
  /**
   * The hashes of the endings that have been scored. A game that was already over when it was opened counts as scored.
   */
  private readonly scored = new Set<string>();
  /** The end that has been recorded, while the game stays there. */
  private end: End | undefined;
  /** Where the next level of a run is kept. */
  private nextSlot: string | undefined;

  constructor(
    private readonly play: Play,
    private readonly session: Session,
  ) {
    if (session.isOver) this.scored.add(session.game.hash);
  }

  check(): void {
    const { session, play } = this;
    if (this.end && this.end.hash !== session.game.hash) {
      this.end = undefined;
      if (play.menu?.kind === "end") play.show();
    }
    if (session.isOver && !this.end) this.record();
  }

  pass(milliseconds: number): void {
    const { end } = this;
    if (!end) return;
    end.wait = Math.max(end.wait - milliseconds, this.session.isAnimating ? ENDING_DELAY.afterTimeline : 0);
    if (end.wait <= 0) this.play.attempt(() => this.show());
  }

  /** Tells the story, asks for the score's name, and leads on. */
  show(): void {
    const { play, session, end } = this;
    if (!end) return;
    const { source, game } = session;
    const { next, isFinal = false, askName = (then) => then() } = end;
    const story = isFinal && end.wait !== Infinity && source ? source.closingMessages.map(session.localize) : [];
    [end.askName, end.wait] = [undefined, Infinity];
    const leadOn = (): void => {
      if (!next || !goesStraightOn(game.scene.data, source)) showEnd(play, session, next, isFinal);
      else startGame(play, next, { slot: this.nextSlot, isAssisted: this.isNextAssisted });
    };
    showMessages(play, session.title, story, () => askName(leadOn));
  }

  /** Whether the next level's score is marked for what was done in this one. */
  private get isNextAssisted(): boolean {
    return this.session.isAssisted && carriesScore(this.session.game.scene.data);
  }

  private record(): void {
    const { play, session } = this;
    const { game, source, level } = session;
    const { data, origin } = game.scene;
    const end: End = { hash: game.hash, wait: ENDING_DELAY.afterTick };
    this.end = end;
    const { isWon } = session;
    if (isWon && source && level) play.progress.note(source, [level]);
    const found = isWon && !isRandom(origin) ? play.attempt(() => [game.nextLevel()]) : [];
    const next = found?.[0];
    // While the next level has a mistake, the run waits at the end of this one.
    const runsOn = isRun(data) ? (found ? next : game) : undefined;
    end.next = next;
    session.leadsOn = next !== undefined && isRun(data);
    end.isFinal = isWon && found && !next && level !== undefined;
    if (!this.scored.has(game.hash) && !(runsOn && carriesScore(data))) end.askName = enterScore(play, session);
    this.scored.add(game.hash);
    const nextLevel = runsOn && next && source && levelOf(source, next.scene.data, next.scene.origin.level);
    if (nextLevel && !startsAfresh(data)) play.progress.note(source, [], [[nextLevel, next.start.carried]]);
    try {
      if (runsOn) this.nextSlot = play.saves.keep(runsOn, this.isNextAssisted, this.nextSlot, session.opponent.seating);
      if (session.slot !== this.nextSlot) play.saves.remove(session.slot);
      session.slot = undefined;
    } catch (error) {
      play.warn(play.words.notSaved(messageOf(error)));
    }
  }
}

import { finalStance, SokobanPosition } from "../position.ts";
import type { Deadlocks } from "../pruning/deadlocks.ts";
import type { Random } from "../random.ts";
import type { Reach } from "../reach.ts";
import { clamp, type Guide, type MoveSink, SCORE_LIMIT } from "./feature-search.ts";
import { type Candidate, cellOf, type Features, type MoveRater } from "./features.ts";

/** Which of two moves that are otherwise as good comes first: the one toward the targets, away, or either. */
export type TieBreak = "near" | "far" | "random";

/** Rates a move, lower being better, or gives `NO` for one that it would not advise. */
type Advisor = (after: Candidate, now: Features) => number;

const NO = Infinity;
/** The weight of a move that is found to lose. */
const LOST = -1;
/** How many of its choices an advisor may find lost before it gives up. */
const TRIES = 4;
const TIES = 2 ** 13;

const keepsGains = (after: Features, now: Features): boolean =>
  after.regions <= now.regions && after.unpacked <= now.unpacked;
const leastOf = (feature: number, { score }: Candidate): number => feature * SCORE_LIMIT + score;

const pack: Advisor = (after, now) => (after.unpacked < now.unpacked && after.strays <= now.strays ? after.score : NO);
const connect: Advisor = (after, now) => (after.regions < now.regions ? leastOf(after.regions, after) : NO);
const openWays: Advisor = (after, now) =>
  after.shut < now.shut && keepsGains(after, now) ? leastOf(after.shut, after) : NO;
const unblock: Advisor = (after, now) =>
  after.hotspots < now.hotspots && keepsGains(after, now) ? leastOf(after.hotspots, after) : NO;
const rescue: Advisor = (after, now) =>
  after.strays < now.strays && after.unpacked <= now.unpacked ? after.score : NO;
const approach: Advisor = (after, now) =>
  after.distance < now.distance && after.regions <= now.regions ? leastOf(after.distance, after) : NO;
const anything: Advisor = (after) => after.score;

/**
 * Each advisor is a heuristic that picks one move. Advised moves weigh nothing, so long runs of them are tried first.
 */
export class AdvisedGuide implements Guide {
  private readonly advisors = [pack, connect, openWays, unblock, rescue];
  private readonly trial: SokobanPosition;
  /** By cell in feature space: 1 where a box has stood in some position of it. */
  private readonly trodden = new Map<number, Uint8Array>();

  constructor(
    private readonly rater: MoveRater,
    private readonly deadlocks: Deadlocks,
    private readonly tieBreak: TieBreak,
    private readonly random: Random,
  ) {
    this.trial = new SokobanPosition(rater.course.board);
    if (tieBreak === "near") this.advisors.push(approach);
  }

  isLost(position: SokobanPosition): boolean {
    return this.deadlocks.isLost(position);
  }

  expand(position: SokobanPosition, reach: Reach, moves: MoveSink): number {
    const { now, candidates } = this.rater.rate(position, reach);
    for (const candidate of candidates) candidate.score = this.score(candidate);
    for (const advisor of this.advisors) this.consult(advisor, position, now, candidates);
    this.consult(this.explorer(position, now), position, now, candidates);
    if (!candidates.some(({ weight }) => weight === 0)) this.consult(anything, position, now, candidates);
    for (const { move, weight, score } of candidates) if (weight !== LOST) moves.offer(move, weight, score);
    return cellOf(now);
  }

  private score(after: Features): number {
    const rank = (cellOf(after) * 64 + clamp(after.shut + 24, 64)) * 32 + clamp(after.hotspots, 32);
    if (this.tieBreak === "random") return rank * TIES + this.random.below(TIES);
    return rank * TIES + clamp(this.tieBreak === "near" ? after.distance : TIES - after.distance, TIES);
  }

  /** An advisor that puts a box where none has stood at this stage, which helps a stalled search. */
  private explorer({ boxes, board }: SokobanPosition, now: Features): Advisor {
    const trodden = this.trodden.get(cellOf(now)) ?? board.meter.bytes(board.size);
    this.trodden.set(cellOf(now), trodden);
    for (const cell of boxes) trodden[cell] = 1;
    return (after) => (!trodden[finalStance(after.move) >> 2] && keepsGains(after, now) ? after.score : NO);
  }

  private consult(advisor: Advisor, position: SokobanPosition, now: Features, candidates: Candidate[]): void {
    for (let tries = 0; tries < TRIES; tries++) {
      let best: Candidate | undefined;
      let bestRating = NO;
      for (const candidate of candidates) {
        const rating = candidate.weight === LOST ? NO : advisor(candidate, now);
        if (rating >= bestRating) continue;
        best = candidate;
        bestRating = rating;
      }
      position.board.meter.spend(candidates.length >> 1);
      if (!best || best.weight === 0) return;
      this.trial.place(position.boxes, position.player);
      this.trial.play(best.move);
      best.weight = this.deadlocks.isLost(this.trial) ? LOST : 0;
      if (best.weight === 0) return;
    }
  }
}

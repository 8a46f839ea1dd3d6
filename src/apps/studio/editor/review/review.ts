import type { Analysis } from "../../../../analysis/analyze.ts";
import { Budget } from "../../../../analysis/budget.ts";
import { breachesOf } from "../../../../analysis/intent.ts";
import { winningPart } from "../../../../analysis/variants.ts";
import type { Problem } from "../../../../base/errors.ts";
import { checkLevel } from "../../../../check/level/level.ts";
import { storedMoves } from "../../../../check/level/solution.ts";
import { Game } from "../../../../game/game.ts";
import type { Scene } from "../../../../scene/scene.ts";
import { type GameValue, REASONS } from "../../../../solver/outcome.ts";
import { problemsOf } from "../../project/page-host.ts";
import { bundleKey, type ProjectSnapshot } from "../../project/snapshot.ts";
import { type LevelRequest, SEARCH_BYTES, sceneOf } from "../jobs/level-request.ts";
import { solutionFrom } from "../model/solution.ts";
import type { Drawing } from "../painting/drawing.ts";
import { analyzeFor, isPuzzle, QUICK_SECONDS, type Rating, ratingOf } from "./rating.ts";

/** Moves that win against the level's intent. */
export interface Shortcut {
  readonly solution: readonly string[];
  /** The entry of the intent's `needs` that the level lacks for them. */
  readonly without?: string | number;
}

export interface Finding extends Problem {
  readonly shortcut?: Shortcut;
}

interface Solved {
  readonly kind: "solved";
  readonly actions: readonly string[];
  readonly solution: Drawing["solution"];
  readonly isShortest: boolean;
}

export type Verdict =
  | { readonly kind: "checking" | "searching" | "broken" | "real-time" | "unsolvable" }
  | { readonly kind: "unknown"; readonly reason: string }
  /** A game with players. Its `value` is for the first of them, and null until it is proved. */
  | { readonly kind: "players"; readonly player: string; readonly value: GameValue | null }
  | Solved;

export interface Review {
  readonly findings: readonly Finding[];
  readonly verdict: Verdict;
  /** The level's own solution, a line for each tick. */
  readonly stored?: readonly string[];
  readonly analysis?: Analysis;
  readonly rating?: Rating;
  /** Whether the level has an intent, and is proved to meet it. */
  readonly meetsIntent?: boolean;
  /** Nothing more will follow. */
  readonly isDone?: boolean;
}

const SECONDS = { solution: 15, intent: 15, analysis: 30 };

/** Without the bundler's own lines, whose words would be taken for the scripts'. */
function ownCode({ bundles }: ProjectSnapshot, { data }: Scene): string {
  const bundle = bundles[bundleKey(data.scripts ?? [])];
  const mapped = "code" in bundle ? bundle.map?.mappings.split(";") : undefined;
  return "code" in bundle
    ? bundle.code
        .split("\n")
        .filter((_, line) => !mapped || mapped[line])
        .join("\n")
    : "";
}

function solved(scene: Scene, actions: readonly string[], isShortest = false): Solved {
  return { kind: "solved", actions, solution: solutionFrom(new Game(scene), actions), isShortest };
}

/** A stored solution that wins saves the search, so a level that is too large for the solver is analyzed too. */
function search(scene: Scene, stored: readonly string[], budget: Budget): Verdict {
  const game = new Game(scene);
  const known = isPuzzle(scene) && winningPart(new Game(scene), stored);
  if (known) return solved(scene, known);
  const { status, actions, reason, value } = budget.solve(game);
  if (value !== undefined) return { kind: "players", player: game.player, value };
  if (status === "unsolvable") return { kind: status };
  return status === "unknown" ? { kind: status, reason: REASONS[reason ?? "time"] } : solved(scene, actions);
}

function breachesIn(scene: Scene, solution: readonly string[], budget: Budget): Finding[] {
  const { intent = {} } = scene.data;
  return breachesOf(new Game(scene), intent, solution, budget).map(({ path: [, index], message, shortcut }) => ({
    message,
    shortcut: shortcut && { solution: shortcut, without: intent.needs?.[index as number] },
  }));
}

/**
 * Yields a review after each stage, the quickest first: static checks, any solution, checks in play, a quick analysis,
 * the intent, and a longer analysis if the quick one left something open.
 */
export function* review(request: LevelRequest, now: () => number): Generator<Review> {
  let latest: Review = { findings: [], verdict: { kind: "checking" } };
  const report = (news: Partial<Review>): Review => {
    latest = { ...latest, ...news };
    return latest;
  };
  const budget = (seconds: number): Budget => new Budget({ seconds, now, memoryBytes: SEARCH_BYTES });
  try {
    const scene = sceneOf(request);
    const codeOf = (): string => ownCode(request.snapshot, scene);
    const stored = storedMoves(scene, "solution", () => {});
    let verdict: Verdict = { kind: scene.isRealTime ? "real-time" : "searching" };
    if (scene.players.length > 0) verdict = { kind: "players", player: scene.players[0], value: null };
    const rating: Rating | undefined = isPuzzle(scene) ? undefined : { kind: "unrated" };
    yield report({ findings: checkLevel(scene, { codeOf, play: false }), verdict, stored, rating });
    if (!scene.isRealTime) verdict = search(scene, stored, budget(SECONDS.solution));
    yield report({ verdict });
    const checked = checkLevel(scene, { codeOf });
    const unsolved = verdict.kind === "unknown" || verdict.kind === "unsolvable" ? { kind: verdict.kind } : rating;
    yield report({ findings: checked, rating: unsolved });
    if (verdict.kind !== "solved") return;

    const analyzed = (seconds: number, known: readonly string[]): Review => {
      const analysis = analyzeFor(scene, seconds, now, known);
      const best = solved(scene, analysis.actions, analysis.shortest !== null);
      return report({ analysis, rating: ratingOf(scene, analysis), verdict: best });
    };
    yield analyzed(QUICK_SECONDS, verdict.actions);
    const { actions, fatalMoves, unneeded } = latest.analysis as Analysis;
    if (scene.data.intent) {
      const breaches = breachesIn(scene, actions, budget(SECONDS.intent));
      yield report({ findings: [...checked, ...breaches], meetsIntent: breaches.length === 0 });
    }
    if (!fatalMoves || !unneeded) yield analyzed(SECONDS.analysis, actions);
  } catch (error) {
    const { findings } = latest;
    const fresh = problemsOf(error).filter(({ message }) => !findings.some((known) => known.message === message));
    yield {
      ...latest,
      findings: [...findings, ...fresh],
      verdict: { kind: "broken" },
      rating: { kind: "broken" },
      analysis: undefined,
    };
  }
}

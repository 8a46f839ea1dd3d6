import type { Problem } from "../../../../base/errors.ts";
import { checkLevel } from "../../../../check/level/level.ts";
import { storedMoves } from "../../../../check/level/solution.ts";
import { Game } from "../../../../game/game.ts";
import { Levels } from "../../../../game/levels.ts";
import type { Scene } from "../../../../scene/scene.ts";
import { type GameValue, REASONS } from "../../../../solver/outcome.ts";
import { solve } from "../../../../solver/solve.ts";
import { pageHost, problemsOf } from "../../project/page-host.ts";
import { bundleKey, type Snapshot } from "../../project/snapshot.ts";
import { LevelRules } from "../model/level-rules.ts";
import { solutionFrom } from "../model/solution.ts";
import type { Drawing } from "../painting/drawing.ts";

export interface ReviewRequest {
  readonly snapshot: Snapshot;
  readonly level: number;
  /** Without it, the level is as its file has it. */
  readonly drawing?: Drawing;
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
  readonly findings: readonly Problem[];
  readonly verdict: Verdict;
  /** The level's own solution, a line for each tick. */
  readonly stored?: readonly string[];
  /** Nothing more will follow. */
  readonly isFinal: boolean;
}

const SEARCH_SECONDS = 15;
const SEARCH_BYTES = 256 * 2 ** 20;

/** Without the bundler's own lines, whose words would be taken for the scripts'. */
function ownCode({ bundles }: Snapshot, { data }: Scene): string {
  const bundle = bundles[bundleKey(data.scripts ?? [])];
  const mapped = "code" in bundle ? bundle.map?.mappings.split(";") : undefined;
  return "code" in bundle
    ? bundle.code
        .split("\n")
        .filter((_, line) => !mapped || mapped[line])
        .join("\n")
    : "";
}

function search(scene: Scene, now: () => number, optimal: boolean): Verdict {
  const game = new Game(scene);
  const { status, actions, reason, value } = solve(game, {
    seconds: SEARCH_SECONDS,
    memoryBytes: SEARCH_BYTES,
    now,
    optimal,
  });
  if (value !== undefined) return { kind: "players", player: game.player, value };
  if (status === "unsolvable") return { kind: status };
  if (status === "unknown") return { kind: status, reason: REASONS[reason ?? "time"] };
  return { kind: status, actions, solution: solutionFrom(game, actions), isShortest: optimal };
}

/** Yields a review after each stage, the quickest first: static checks, any solution, checks in play, the shortest solution. */
export function* review({ snapshot, level, drawing }: ReviewRequest, now: () => number): Generator<Review> {
  let findings: readonly Problem[] = [];
  let stored: readonly string[] = [];
  const report = (verdict: Verdict, isFinal = true): Review => ({ findings, verdict, stored, isFinal });
  try {
    const scene = new LevelRules(new Levels(pageHost(snapshot), snapshot.session.game), level).scene(drawing);
    const codeOf = (): string => ownCode(snapshot, scene);
    stored = storedMoves(scene, "solution", () => {});
    findings = checkLevel(scene, { codeOf, play: false });
    let verdict: Verdict = { kind: scene.isRealTime ? "real-time" : "searching" };
    if (scene.players.length > 0) verdict = { kind: "players", player: scene.players[0], value: null };
    yield report(verdict, false);
    if (!scene.isRealTime) verdict = search(scene, now, false);
    yield report(verdict, false);
    findings = checkLevel(scene, { codeOf });
    if (verdict.kind !== "solved") return yield report(verdict);
    yield report(verdict, false);
    const best = search(scene, now, true);
    yield report(best.kind === "solved" ? best : verdict);
  } catch (error) {
    const fresh = problemsOf(error).filter(({ message }) => !findings.some((known) => known.message === message));
    findings = [...findings, ...fresh];
    yield report({ kind: "broken" });
  }
}

import type { Problem } from "../../../base/errors.ts";
import { checkLevel } from "../../../check/level/level.ts";
import { Game } from "../../../game/game.ts";
import type { Scene } from "../../../scene/scene.ts";
import { writeSolution } from "../../../solver/notation.ts";
import { REASONS } from "../../../solver/outcome.ts";
import { solve } from "../../../solver/solve.ts";
import { problemsOf } from "../project/page-host.ts";
import type { Snapshot } from "../project/snapshot.ts";
import type { Drawing } from "./drawing.ts";
import { Rules } from "./rules.ts";

export interface ReviewRequest {
  readonly snapshot: Snapshot;
  readonly level: number;
  readonly drawing: Drawing;
}

interface Solved {
  readonly kind: "solved";
  readonly actions: readonly string[];
  /** As a level's `solution`, if that notation can say it. */
  readonly moves?: string;
  readonly isShortest: boolean;
}

export type Verdict =
  | { readonly kind: "checking" | "searching" | "broken" | "real-time" | "unsolvable" }
  | { readonly kind: "unknown"; readonly reason: string }
  | Solved;

export interface Review {
  readonly findings: readonly Problem[];
  readonly verdict: Verdict;
  /** Nothing more will follow. */
  readonly isFinal: boolean;
}

const SEARCH_SECONDS = 15;
const SEARCH_BYTES = 256 * 2 ** 20;

/** Without the bundler's own lines, whose words would be taken for the scripts'. */
function codeOfScripts({ scripts }: Snapshot): string {
  return "code" in scripts
    ? scripts.code
        .split("\n")
        .filter((_, line) => scripts.lines[line])
        .join("\n")
    : "";
}

function search(scene: Scene, now: () => number, optimal: boolean): Verdict {
  const game = new Game(scene);
  const { status, actions, reason } = solve(game, { seconds: SEARCH_SECONDS, memoryBytes: SEARCH_BYTES, now, optimal });
  if (status === "unsolvable") return { kind: status };
  if (status === "unknown") return { kind: status, reason: REASONS[reason ?? "time"] };
  const written = writeSolution(game, actions);
  return { kind: status, actions, moves: "moves" in written ? written.moves : undefined, isShortest: optimal };
}

/** Says more and more, the quickest first: plain mistakes, some way to win, mistakes in play, the shortest way. */
export function* review({ snapshot, level, drawing }: ReviewRequest, now: () => number): Generator<Review> {
  let findings: readonly Problem[] = [];
  const said = (verdict: Verdict, isFinal = true): Review => ({ findings, verdict, isFinal });
  try {
    const scene = new Rules(snapshot, level, drawing.fields).scene(drawing);
    const codeOf = (): string => codeOfScripts(snapshot);
    findings = checkLevel(scene, { codeOf, play: false });
    let verdict: Verdict = { kind: scene.isRealTime ? "real-time" : "searching" };
    yield said(verdict, false);
    if (!scene.isRealTime) verdict = search(scene, now, false);
    yield said(verdict, false);
    findings = checkLevel(scene, { codeOf });
    if (verdict.kind !== "solved") return yield said(verdict);
    yield said(verdict, false);
    const best = search(scene, now, true);
    yield said(best.kind === "solved" ? best : verdict);
  } catch (error) {
    const fresh = problemsOf(error).filter(({ message }) => !findings.some((known) => known.message === message));
    findings = [...findings, ...fresh];
    yield said({ kind: "broken" });
  }
}

import type { ComponentChildren, VNode } from "preact";
import type { Point } from "../../../../base/direction.ts";
import { formatProblem, type Problem } from "../../../../base/errors.ts";
import { capitalized, counted } from "../../../../base/wording.ts";
import { Section } from "../../ui/controls.tsx";
import { isInRows, ROWS_NAMES } from "../model/level-rules.ts";
import type { RowsKey } from "../painting/drawing.ts";
import type { Review, Verdict } from "./review.ts";

const VERDICTS: Record<
  Exclude<Verdict["kind"], "solved" | "unknown" | "players">,
  [headline: string, detail?: string]
> = {
  checking: ["Checking…"],
  searching: ["Looking for a solution…"],
  broken: ["Not playable yet"],
  "real-time": ["Playable", "The solver takes only games of turns."],
  unsolvable: ["Not solvable", "No sequence of moves wins."],
};

export function cellsAtFault(findings: readonly Problem[], key: RowsKey): Point[] {
  return findings.flatMap(({ file, line, column }) =>
    file === ROWS_NAMES[key] && line && column ? { x: column - 1, y: line - 1 } : [],
  );
}

function placeOf(finding: Problem): string {
  const { file, line, column } = finding;
  if (!isInRows(finding)) return formatProblem({ ...finding, message: "" }).slice(0, -2);
  return line ? `${file}, ${column ? `x ${column - 1}, ` : ""}y ${line - 1}` : "";
}

function wordsFor({ verdict, isFinal }: Review): [headline: string, detail?: string] {
  if (verdict.kind === "unknown")
    return ["No solution found", `There may be one. The search gave up: ${verdict.reason}.`];
  if (verdict.kind === "players") {
    const { player, value } = verdict;
    return [
      "Playable",
      value ? `Under best play, a ${value} for ${player}.` : "gridot match shows whether it is balanced.",
    ];
  }
  if (verdict.kind !== "solved") return VERDICTS[verdict.kind];
  const { actions, isShortest } = verdict;
  if (actions.length === 0) return ["Won before the first move"];
  const doubt = isFinal ? "There may be a shorter way." : "Looking for a shorter way…";
  return [`Solvable in ${counted(actions.length, "move")}`, isShortest ? "There is no shorter way." : doubt];
}

function toneOf({ findings, verdict: { kind } }: Review): "open" | "good" | "poor" {
  if (kind === "checking" || kind === "searching" || (kind === "unknown" && findings.length === 0)) return "open";
  return findings.length === 0 && ["solved", "real-time", "players"].includes(kind) ? "good" : "poor";
}

/** The verdict in one line, for a screen too small to show the findings beside the board. */
export function VerdictLine({ review }: { review: Review }): VNode {
  const [headline, detail] = wordsFor(review);
  return (
    <p class="verdict one-line" data-tone={toneOf(review)} aria-hidden="true">
      <strong>{headline}</strong>
      <span>{review.findings.length > 0 ? `${counted(review.findings.length, "finding")} below` : detail}</span>
    </p>
  );
}

/** `children` are what can be done with a solution. */
export function Findings({ review, children }: { review: Review; children: ComponentChildren }): VNode {
  const { findings } = review;
  const [headline, detail] = wordsFor(review);
  const tone = toneOf(review);
  return (
    <Section title="Check" class="check">
      <output class="verdict" data-tone={tone} aria-label="Verdict">
        <strong>{headline}</strong>
        <span>
          {detail ?? (findings.length > 0 && tone !== "open" ? `${counted(findings.length, "thing")} to fix.` : "")}
        </span>
      </output>
      <div class="row wraps">{children}</div>
      <ul class="findings" aria-label="Findings">
        {findings.map((finding) => (
          <li key={formatProblem(finding)}>
            {capitalized(finding.message)}
            <small>{placeOf(finding)}</small>
          </li>
        ))}
      </ul>
    </Section>
  );
}

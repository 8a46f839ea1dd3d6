import type { ComponentChildren, VNode } from "preact";
import { formatProblem, type Problem } from "../../../../base/errors.ts";
import { capitalized, counted } from "../../../../base/wording.ts";
import { Button, Section } from "../../ui/controls.tsx";
import { isInRows } from "../model/level-rules.ts";
import type { Review, Shortcut, Verdict } from "./review.ts";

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

function placeOf(finding: Problem): string {
  const { file, line, column } = finding;
  if (!isInRows(finding)) return formatProblem({ ...finding, message: "" }).slice(0, -2);
  return line ? `${file}, ${column ? `x ${column - 1}, ` : ""}y ${line - 1}` : "";
}

function wordsFor({ verdict, isDone, meetsIntent }: Review): [headline: string, detail?: string] {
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
  const doubt = isDone ? "There may be a shorter way." : "Looking for a shorter way…";
  const detail = `${isShortest ? "There is no shorter way." : doubt}${meetsIntent ? " It meets its intent." : ""}`;
  return [`Solvable in ${counted(actions.length, "move")}`, detail];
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

interface FindingsProps {
  review: Review;
  play(shortcut: Shortcut): void;
  /** What can be done with a solution. */
  children: ComponentChildren;
}

export function Findings({ review, play, children }: FindingsProps): VNode {
  const { findings } = review;
  const isStale = review.verdict.kind === "checking";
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
      <ul class="findings" aria-label="Findings" aria-busy={isStale}>
        {findings.map((finding) => (
          <li key={formatProblem(finding)}>
            {capitalized(finding.message)}
            <small>{placeOf(finding)}</small>
            {finding.shortcut && (
              <Button
                label="Play the shortcut"
                icon="play"
                disabled={isStale}
                onClick={() => play(finding.shortcut as Shortcut)}
              />
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}

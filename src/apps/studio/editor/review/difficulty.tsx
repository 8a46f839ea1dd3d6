import type { ComponentChildren, VNode } from "preact";
import type { Analysis } from "../../../../analysis/analyze.ts";
import { counted, grouped } from "../../../../base/wording.ts";
import type { Scene } from "../../../../scene/scene.ts";
import { Button, Section } from "../../ui/controls.tsx";
import type { Toolbox } from "../board/toolbox.ts";
import type { Editor } from "../model/editor.ts";
import { isPuzzle, type Rating } from "./rating.ts";
import type { Ratings } from "./ratings.ts";
import type { Review, Verdict } from "./review.ts";

const UNRATED: Partial<Record<Rating["kind"], [sign: string, meaning: string]>> = {
  unknown: ["?", "No solution was found in the time"],
  unsolvable: ["✕", "Not solvable"],
  broken: ["!", "Not playable yet"],
};

const WITHOUT_ANALYSIS: Partial<Record<Verdict["kind"], string>> = {
  unknown: "This level is too large to measure without a solution. Record one, and it gets an estimate.",
  unsolvable: "It is measured once the level can be won.",
  broken: "It is measured once the level can be played.",
};

export const figureOf = (difficulty: number, isEstimate: boolean): string =>
  `${isEstimate ? "~" : ""}${difficulty.toFixed(1)}`;

/** A rating in a few characters, and in words. */
export function ratingWords({ kind, difficulty }: Rating): [sign: string, meaning: string] | undefined {
  if (difficulty === undefined) return UNRATED[kind];
  const isEstimate = kind === "estimate";
  return [
    figureOf(difficulty, isEstimate),
    `${isEstimate ? "Estimated difficulty" : "Difficulty"} ${difficulty.toFixed(1)}`,
  ];
}

function summaryOf({ positions, deadEnds, shortestSolutions }: Analysis, isDone?: boolean): string {
  if (positions === null || deadEnds === null)
    return isDone
      ? "This level is too large to explore in full, so this is an estimate, and fatal moves are not marked."
      : "An estimate. Exploring further…";
  const ways = shortestSolutions === null ? "" : `${counted(shortestSolutions, "shortest solution")}. `;
  return `${ways}${grouped(positions)} positions, ${Math.floor((100 * deadEnds) / positions)}% of them dead ends.`;
}

interface DifficultyProps {
  editor: Editor;
  toolbox: Toolbox;
  ratings: Ratings;
  review: Review;
  scene: Scene;
  /** Stands beside the heading of a puzzle. */
  children: ComponentChildren;
}

export function Difficulty({ editor, toolbox, ratings, review, scene, children }: DifficultyProps): VNode {
  const { analysis, rating, verdict, isDone } = review;
  const { shownMarks } = toolbox;
  const toggle = (kind: keyof typeof shownMarks, label: string, hint: string, count?: number): VNode => (
    <Button
      label={count === undefined ? label : `${label}: ${count}`}
      name={label}
      hint={hint}
      pressed={shownMarks[kind]}
      onClick={() => toolbox.showMarks({ [kind]: !shownMarks[kind] })}
    />
  );
  if (!isPuzzle(scene))
    return (
      <Section title="Difficulty">
        <p class="note">
          Only puzzles of turns are measured, and this game {scene.isRealTime ? "runs in real time" : "has players"}.
        </p>
      </Section>
    );
  return (
    <Section title="Difficulty" class="difficulty">
      {children}
      <p>
        {analysis && rating && <strong>{ratingWords(rating)?.[0]}</strong>}
        <small>{analysis ? summaryOf(analysis, isDone) : (WITHOUT_ANALYSIS[verdict.kind] ?? "Measuring…")}</small>
      </p>
      <Curve editor={editor} ratings={ratings} />
      <div class="tools">
        {toggle(
          "fatal",
          "Fatal moves",
          "Mark moves after which the level cannot be won: red always, yellow only at some points",
          analysis?.fatalMoves?.length,
        )}
        {toggle(
          "unneeded",
          "Unneeded",
          "Mark in blue the things that the level could do without",
          analysis?.unneeded?.length,
        )}
      </div>
    </Section>
  );
}

/** A bar for each level around the open one. */
function Curve({ editor, ratings }: Pick<DifficultyProps, "editor" | "ratings">): VNode | null {
  const levels = ratings.nearby.map((entry) => ({ entry, rating: ratings.of(entry) }));
  const hardest = Math.max(1, ...levels.map(({ rating }) => rating?.difficulty ?? 0));
  return levels.length < 2 ? null : (
    <ol class="curve" aria-label="Difficulty curve">
      {levels.map(({ entry, rating }) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents: the strip of cards opens levels by keyboard
        <li
          key={entry.key}
          title={`Level ${entry.number}: ${(rating && ratingWords(rating)?.[1]) ?? "not measured yet"}`}
          aria-current={entry === editor.entry}
          data-kind={rating?.kind}
          style={{ "--share": (rating?.difficulty ?? 0) / hardest }}
          onClick={() => editor.open(entry.key)}
        />
      ))}
    </ol>
  );
}

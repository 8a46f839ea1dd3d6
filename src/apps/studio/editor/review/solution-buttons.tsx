import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Button } from "../../ui/controls.tsx";
import type { Editor } from "../model/editor.ts";
import { SOLUTION_NAME } from "../model/level-rules.ts";
import type { Drawing } from "../painting/drawing.ts";
import type { TestPlayMode } from "../test-play.tsx";
import type { Review } from "./review.ts";

interface SolutionProps {
  editor: Editor;
  review: Review;
  /** Unsaved edits have broken the stored solution. */
  isStale: boolean;
  play(kind: TestPlayMode): void;
}

export function SolutionButtons({
  editor,
  review: { verdict, findings, stored = [] },
  isStale,
  play,
}: SolutionProps): VNode {
  const found = verdict.kind === "solved" ? verdict : undefined;
  const isDead = findings.some(({ file }) => file === SOLUTION_NAME);
  const hasStored = editor.drawing?.solution !== undefined;
  const shown = found?.actions ?? stored;
  const improves = found && found.actions.length > 0 && (!hasStored || isDead || found.actions.length < stored.length);
  const { key } = editor.entry;
  useEffect(() => {
    if (found && editor.canHold(found.solution)) editor.foundSolutions.set(key, found.solution);
  }, [found]);
  const store = (solution: Drawing["solution"]) => (): void => editor.draw((drawing) => ({ ...drawing, solution }));
  return (
    <>
      {shown.length > 0 && <Button label="Show solution" onClick={() => play({ solution: shown })} />}
      {improves && editor.canHold(found.solution) && (
        <Button
          label="Store solution"
          hint="Keep these moves in the level, where gridot check replays them"
          onClick={store(found.solution)}
        />
      )}
      {(verdict.kind === "real-time" || verdict.kind === "unknown") && editor.canHold("") && (
        <Button
          label="Record a solution"
          icon="record"
          hint="Win the level, and store what you played"
          onClick={() => play({ records: true })}
        />
      )}
      {hasStored && isDead && !isStale && <Button label="Drop solution" onClick={store(undefined)} />}
      {hasStored && isStale && (
        <p class="note">
          The stored solution no longer wins. Save will {found ? "store the solver's instead" : "remove it"}.
        </p>
      )}
    </>
  );
}

import type { VNode } from "preact";
import { Button } from "../../ui/controls.tsx";
import type { Editor } from "../model/editor.ts";
import { SOLUTION_NAME } from "../model/level-rules.ts";
import type { Drawing } from "../painting/drawing.ts";
import type { TrialKind } from "../trial.tsx";
import type { Review } from "./review.ts";

interface SolutionProps {
  editor: Editor;
  review: Review;
  play(kind: TrialKind): void;
}

export function SolutionButtons({ editor, review: { verdict, findings, stored = [] }, play }: SolutionProps): VNode {
  const found = verdict.kind === "solved" ? verdict : undefined;
  const isDead = findings.some(({ file }) => file === SOLUTION_NAME);
  const hasStored = editor.drawing?.solution !== undefined;
  const shown = found?.actions ?? stored;
  const improves = found && found.actions.length > 0 && (!hasStored || isDead || found.actions.length < stored.length);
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
      {hasStored && isDead && <Button label="Drop solution" onClick={store(undefined)} />}
    </>
  );
}

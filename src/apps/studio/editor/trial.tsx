import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Problem } from "../../../base/errors.ts";
import { Game } from "../../../game/game.ts";
import { PlayView, usePlayback } from "../inspector/play-view.tsx";
import { tapeOf } from "../inspector/tape.ts";
import { packScene } from "../project/pack.ts";
import { problemsOf } from "../project/page-host.ts";
import { Bar, Button } from "../ui/controls.tsx";
import { Alert } from "../ui/problems.tsx";
import type { Rows } from "./drawing.ts";
import { isInRows, Rules } from "./rules.ts";
import type { Workbench } from "./workbench.ts";

export interface TrialKind {
  /** Nothing ends the game, so that any position can be reached. */
  readonly isFree?: boolean;
  /** Actions that lie ready on the slider. */
  readonly solution?: readonly string[];
}

interface TrialProps {
  bench: Workbench;
  kind: TrialKind;
  leave(): void;
  /** Absent where the rules know no target. */
  aimAt?(board: Rows): void;
  children?: ComponentChildren;
}

const ENDINGS = ["match-target", "stuck"];

/** Plays the drawing as it is, saved or not. */
export function Trial({ bench, kind, leave, aimAt, children }: TrialProps): VNode {
  const playback = usePlayback();
  const [problems, setProblems] = useState<readonly Problem[]>([]);
  const { snapshot, level, drawing } = bench;

  useLayoutEffect(() => {
    try {
      const rules = new Rules(snapshot, level, drawing.fields);
      const systems = rules.blank(1, 1).data.systems?.filter((name) => !ENDINGS.includes(name));
      const scene = rules.scene(drawing, kind.isFree ? { systems, target: undefined } : {});
      const fresh = new Game(scene);
      for (const action of kind.solution ?? []) fresh.step(action);
      playback.open(packScene(snapshot, scene), playback.tape ?? { ...tapeOf(fresh), position: 0 });
      setProblems([]);
    } catch (error) {
      setProblems(problemsOf(error).map((problem) => (isInRows(problem) ? { message: problem.message } : problem)));
    }
  }, [snapshot, level, drawing, kind, playback]);

  const { game } = playback;
  const advice = kind.isFree ? "Push the stones to where they should end" : kind.solution && "Drag the slider to watch";
  return (
    <>
      <Bar file={bench.file.file}>
        <span class="status roomy">{advice}</span>
        <div class="actions">
          {aimAt && (
            <Button
              label="Use this position as the target"
              icon="target"
              primary={kind.isFree}
              disabled={!game}
              onClick={() => game && aimAt(game.board.rows())}
            />
          )}
          <Button label="Draw" icon="brush" primary={!kind.isFree} hint="Ctrl+Enter" onClick={leave} />
        </div>
      </Bar>
      <PlayView playback={playback} snapshot={snapshot} inspects>
        {children}
        <Alert title="This level cannot be played yet" problems={problems} snapshot={snapshot} />
      </PlayView>
    </>
  );
}

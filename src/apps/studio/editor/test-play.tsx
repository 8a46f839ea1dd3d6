import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Problem } from "../../../base/errors.ts";
import { Game } from "../../../game/game.ts";
import { PlayView, usePlayback } from "../inspector/play-view.tsx";
import { movesOf } from "../inspector/timeline.ts";
import { sourceOfScene } from "../project/game-source.ts";
import { attempt } from "../project/page-host.ts";
import { Bar, Button } from "../ui/controls.tsx";
import { Alert } from "../ui/problems.tsx";
import type { Editor, OpenLevel } from "./model/editor.ts";
import { isInRows } from "./model/level-rules.ts";
import { playedSolution } from "./model/solution.ts";
import { type Change, canSetTarget, setTarget } from "./painting/paint.ts";

export interface TestPlayMode {
  /** Nothing ends the game, so that any position can be reached. */
  readonly isFree?: boolean;
  /** It is played to be stored as the solution. */
  readonly records?: boolean;
  /** Lines of input that lie ready on the slider. */
  readonly solution?: readonly string[];
}

interface TestPlayProps {
  editor: Editor;
  level: OpenLevel;
  kind: TestPlayMode;
  leave(): void;
  children?: ComponentChildren;
}

const ENDINGS = ["match-target", "stuck"];

function adviceFor({ isFree, records, solution }: TestPlayMode): string | undefined {
  if (isFree) return "Push the stones to where they should end";
  return records
    ? "Win the level, then store what you played. You may pause and undo"
    : solution && "Drag the slider to watch";
}

/** Plays the open level as it is, saved or not. */
export function TestPlay({ editor, level, kind, leave, children }: TestPlayProps): VNode {
  const playback = usePlayback();
  const [problems, setProblems] = useState<readonly Problem[]>([]);
  const { drawing, entry } = editor;
  const { rules, glyphs, preview } = level;

  useLayoutEffect(() => {
    const { problems } = attempt(() => {
      const systems = glyphs.scene.data.systems?.filter((name) => !ENDINGS.includes(name));
      const scene = rules.scene(drawing, kind.isFree ? { systems, target: undefined } : {});
      const fresh = new Game(scene);
      fresh.input(kind.solution?.join("\n") ?? "");
      playback.open(sourceOfScene(scene), { scene, moves: playback.moves ?? { ...movesOf(fresh), position: 0 } });
      if (kind.solution || kind.records) playback.pause();
    });
    setProblems(problems.map((problem) => (isInRows(problem) ? { message: problem.message } : problem)));
  }, [level, entry.data, kind, playback]);

  const { game } = playback;
  const played = useMemo(() => game && attempt(() => playedSolution(game)).value, [game, game?.status]);
  const finish = (change: Change): void => {
    editor.draw(change);
    leave();
  };
  const stores = played?.length && !kind.isFree && editor.canHold(played);
  return (
    <>
      <Bar file={entry.location.file}>
        <span class="status wide-only">{adviceFor(kind)}</span>
        <div class="actions">
          {drawing && canSetTarget(drawing, glyphs) && (
            <Button
              label="Use this position as the target"
              icon="target"
              primary={kind.isFree}
              disabled={!game}
              onClick={() => game && finish(setTarget(game.board.rows()))}
            />
          )}
          {(stores || kind.records) && (
            <Button
              label="Store as the solution"
              icon="record"
              primary
              disabled={!stores}
              onClick={() => finish((now) => ({ ...now, solution: played }))}
            />
          )}
          <Button
            label="Draw"
            icon="brush"
            primary={!kind.isFree && !kind.records && !stores}
            hint="Ctrl+Enter"
            onClick={leave}
          />
        </div>
      </Bar>
      <PlayView playback={playback} snapshot={preview} inspects>
        {children}
        <Alert title="This level cannot be played yet" problems={problems} snapshot={preview} />
      </PlayView>
    </>
  );
}

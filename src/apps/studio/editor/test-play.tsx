import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { needOf } from "../../../analysis/intent.ts";
import { GridotError, type Problem } from "../../../base/errors.ts";
import { quote } from "../../../base/wording.ts";
import { Game } from "../../../game/game.ts";
import type { Scene } from "../../../scene/scene.ts";
import { movesOf } from "../inspector/moves.ts";
import { PlayView, usePlayback } from "../inspector/play-view.tsx";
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
  /** An entry of an intent's `needs`: the rule or the things to play without. */
  readonly without?: string | number;
}

interface TestPlayProps {
  editor: Editor;
  level: OpenLevel;
  kind: TestPlayMode;
  leave(): void;
  children?: ComponentChildren;
}

const ENDINGS = ["match-target", "stuck"];

/** The level at its start, without a rule or some things if `without` names them. */
function startOf(scene: Scene, without: TestPlayMode["without"]): Game {
  const game = new Game(scene);
  if (without === undefined) return game;
  const need = needOf(game, without);
  if (typeof need === "string") throw new GridotError(need);
  const variant = need.variant();
  // Its moves are replayed on a new game, which must start from this state.
  variant.history.arrange(() => {});
  return variant;
}

function adviceFor({ isFree, records, solution, without }: TestPlayMode): string | undefined {
  if (without !== undefined)
    return `Played without ${typeof without === "number" ? `rule ${without}` : quote(without)}. Drag the slider to watch`;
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
      const fresh = startOf(rules.scene(drawing, kind.isFree ? { systems, target: undefined } : {}), kind.without);
      const { scene } = fresh;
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
  const stores = played?.length && !kind.isFree && kind.without === undefined && editor.canHold(played);
  return (
    <>
      <Bar file={entry.location.file}>
        <span class="status wide-only">{adviceFor(kind)}</span>
        <div class="actions">
          {drawing && kind.without === undefined && canSetTarget(drawing, glyphs) && (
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

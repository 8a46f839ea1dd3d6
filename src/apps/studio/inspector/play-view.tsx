import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { ProjectSnapshot } from "../project/snapshot.ts";
import { Button } from "../ui/controls.tsx";
import { useThrottledRedraw, useWindowEvent } from "../ui/hooks.ts";
import { Alert } from "../ui/problems.tsx";
import { Splitter } from "../ui/splitter.tsx";
import { Inspector } from "./inspector.tsx";
import { attemptOf } from "./moves.ts";
import { Playback } from "./playback.ts";

const REDRAW_MS = 60;

export function usePlayback(): Playback {
  const redraw = useThrottledRedraw(REDRAW_MS);
  const playback = useMemo(() => new Playback(redraw), [redraw]);
  useLayoutEffect(() => () => playback.close(), [playback]);
  return playback;
}

interface PlayViewProps {
  playback: Playback;
  snapshot: ProjectSnapshot;
  inspects: boolean;
  /** Alerts, shown above the game. */
  children?: ComponentChildren;
}

/** The player with a slider through time, and the inspector beside it. */
export function PlayView({ playback, snapshot, inspects, children }: PlayViewProps): VNode {
  const stage = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => stage.current?.append(playback.element), [playback]);
  // A control of the studio that kept the focus after a click would take the game's keys.
  const releaseFocus = ({ target, type }: Event): void => {
    const control = (target as Element).closest?.<HTMLElement>(type === "change" ? "select" : "button, input");
    if (control) setTimeout(() => control.blur());
  };
  useWindowEvent("pointerup", releaseFocus);
  useWindowEvent("change", releaseFocus);
  // This comes before the player's own listener, so a click that selects plays no move.
  useWindowEvent("pointerdown", (event) => {
    const selects = inspects && event.button === 0 && playback.clickSelects !== event.altKey;
    const cell = selects && playback.cellAt(event);
    if (!cell) return;
    event.stopPropagation();
    playback.selectIn(cell);
  });
  return (
    <main class="playing">
      <div class="center">
        <div class="alerts">
          {children}
          <Alert
            title={
              playback.game?.status === "playing"
                ? `Tick ${playback.game.tick + 1} failed, and was taken back`
                : "The level does not start"
            }
            problems={playback.problems}
            snapshot={snapshot}
          />
        </div>
        <div class="stage" ref={stage} />
        <Timeline playback={playback}>
          {inspects && (
            <Button
              bare
              label="Select by clicking"
              hint="A click on the board selects, instead of playing. Alt+click does the other"
              icon="pick"
              pressed={playback.clickSelects}
              onClick={() =>
                Object.assign(playback, { clickMode: playback.clickSelects ? "play" : "select" }).changed()
              }
            />
          )}
        </Timeline>
      </div>
      {inspects && <Splitter name="inspector" side="right" />}
      {inspects && <Inspector playback={playback} />}
    </main>
  );
}

function Timeline({ playback, children }: { playback: Playback; children: ComponentChildren }): VNode {
  const { game, paused } = playback;
  const { first, end } = game ? attemptOf(game) : { first: 0, end: 0 };
  const now = (game?.history.position ?? 0) - first;
  const length = end - first;
  const step = (by: number): void => playback.seek((game?.history.position ?? 0) - first + by);
  return (
    <div class="timeline">
      {game?.scene.isRealTime && (
        <Button
          bare
          label={paused ? "Run" : "Hold"}
          icon={paused ? "play" : "pause"}
          onClick={() => (paused ? playback.resume() : playback.pause())}
        />
      )}
      {game?.scene.isRealTime && (
        <output class="clock" aria-label="Clock">
          {paused ? "Paused" : ""}
        </output>
      )}
      <Button bare label="One tick back" icon="left" disabled={now === 0} onClick={() => step(-1)} />
      <Button bare label="One tick on" icon="right" disabled={now === length} onClick={() => step(1)} />
      <input
        type="range"
        aria-label="Time"
        min={0}
        max={length}
        value={now}
        disabled={length === 0}
        onInput={(event) => playback.seek(event.currentTarget.valueAsNumber)}
      />
      <output aria-label="Tick" aria-live="off">
        {now} / {length}
      </output>
      {children}
    </div>
  );
}

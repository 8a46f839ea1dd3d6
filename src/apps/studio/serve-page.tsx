import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Problem } from "../../base/errors.ts";
import { counted } from "../player/dom.ts";
import { PlayView, usePlayback } from "./inspector/play-view.tsx";
import { problemsOf } from "./project/page-host.ts";
import { loadServedGame } from "./project/served-game.ts";
import type { Session, Snapshot } from "./project/snapshot.ts";
import { Bar, Button } from "./ui/controls.tsx";
import { Alert } from "./ui/problems.tsx";

export interface PageProps {
  snapshot: Snapshot;
  /** An alert about the server. */
  children?: ComponentChildren;
}

interface Load {
  readonly news: string;
  readonly trouble: string;
  readonly problems: readonly Problem[];
}

export function ServePage({ snapshot, children }: PageProps): VNode {
  const playback = usePlayback();
  const hasStarted = useRef(false);
  const [inspects, setInspects] = useState(true);
  const [{ news, trouble, problems }, setLoad] = useState<Load>({ news: "", trouble: "", problems: [] });
  const { session } = snapshot;

  useLayoutEffect(() => {
    const isReload = hasStarted.current;
    try {
      const { source, problems, firstTape } = loadServedGame(snapshot);
      const tape = isReload ? playback.tape : firstTape();
      playback.open(source, tape);
      hasStarted.current = true;
      const news = isReload ? reloadNews(playback.game?.history.position, tape?.position) : "";
      setLoad({ news, trouble: "Another level does not load", problems });
    } catch (error) {
      playback.pause();
      const trouble = isReload ? "This change does not load; below is the game before it" : "The game does not load";
      setLoad({ news: "", trouble, problems: problemsOf(error) });
    }
  }, [snapshot, playback]);

  return (
    <>
      <Bar file={session.choices ? <GameChoice session={session} /> : session.game}>
        <output class="status" aria-label="Reload" key={snapshot.serial} data-fresh={news !== ""}>
          {news || (problems.length > 0 ? "Waiting for a fix" : "Watching for changes")}
        </output>
        <div class="roomy">
          <Button label="Inspector" icon="panel" pressed={inspects} onClick={() => setInspects(!inspects)} />
        </div>
      </Bar>
      <PlayView playback={playback} snapshot={snapshot} inspects={inspects}>
        {children}
        <Alert title={trouble} problems={problems} snapshot={snapshot} />
      </PlayView>
    </>
  );
}

function reloadNews(played = 0, wanted = 0): string {
  if (wanted === 0) return "Reloaded";
  return `Reloaded, ${played < wanted ? `${played} of ` : ""}${counted(wanted, "tick")} replayed`;
}

function GameChoice({ session: { game, choices = [] } }: { session: Session }): VNode {
  const open = (name: string): void => location.assign(`?${new URLSearchParams({ game: name })}`);
  return (
    <select aria-label="Game" value={game} onChange={(event) => open(event.currentTarget.value)}>
      {choices.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}

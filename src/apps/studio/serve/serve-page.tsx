import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Problem } from "../../../base/errors.ts";
import { counted } from "../../../base/wording.ts";
import { digest } from "../../../game/identity.ts";
import { warningsOf } from "../../../scene/warnings.ts";
import { PlayView, usePlayback } from "../inspector/play-view.tsx";
import { include } from "../project/connection.ts";
import { mistakesIn } from "../project/game-source.ts";
import { attempt, nothingWanted, problemsOf } from "../project/page-host.ts";
import type { Session } from "../project/snapshot.ts";
import { Bar, Button, type PageProps } from "../ui/controls.tsx";
import { useWindowEvent } from "../ui/hooks.ts";
import { Alert } from "../ui/problems.tsx";
import { type Bookmark, bookmarkIn, findBookmark, firstBookmark, loadSource } from "./served-game.ts";

interface Load {
  readonly news: string;
  readonly trouble: string;
  readonly problems: readonly Problem[];
}

export function ServePage({ snapshot, children }: PageProps): VNode {
  const playback = usePlayback();
  const { session } = snapshot;
  // Another command line starts afresh.
  const storageKey = `gridot/serve/${digest(session)}`;
  const stored = (): Bookmark | undefined => attempt(() => JSON.parse(sessionStorage.getItem(storageKey) ?? "")).value;
  /** The last place that the author was at, for as long as no game is shown. */
  const kept = useRef<Bookmark | undefined>(undefined);
  const [inspects, setInspects] = useState(true);
  const [{ news, trouble, problems }, setLoad] = useState<Load>({ news: "", trouble: "", problems: [] });

  function bookmark(): Bookmark | undefined {
    const { source, game, moves } = playback;
    if (source && game && moves) kept.current = bookmarkIn(source, game.scene, moves);
    return kept.current ?? stored();
  }

  useWindowEvent("pagehide", () => attempt(() => sessionStorage.setItem(storageKey, JSON.stringify(bookmark()))));

  useLayoutEffect(() => {
    const missed = nothingWanted();
    try {
      const source = loadSource(snapshot, missed);
      const earlier = bookmark();
      const place = earlier ?? firstBookmark(snapshot, source);
      const level = attempt(() => findBookmark(place, source));
      kept.current = place;
      playback.open(
        source,
        level.value === undefined ? undefined : { scene: source.scene(level.value), moves: place.moves },
      );
      const { game } = playback;
      const mistakes = mistakesIn(source);
      const news = game && (earlier || session.save) ? replayNews(game.history.position, place.moves.position) : "";
      if (!game) setLoad({ news, trouble: "Choose a level", problems: [...level.problems, ...mistakes] });
      else if (mistakes.length > 0) setLoad({ news, trouble: "Another level does not load", problems: mistakes });
      else setLoad({ news, trouble: "This looks like a mistake", problems: warningsOf(game.scene) });
    } catch (error) {
      playback.pause();
      const trouble = playback.game
        ? "This change does not load; below is the game before it"
        : "The game does not load";
      setLoad({ news: "", trouble, problems: problemsOf(error) });
    }
    include(missed);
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

function replayNews(played: number, wanted: number): string {
  if (wanted === 0) return "Reloaded";
  return `${played < wanted ? `${played} of ` : ""}${counted(wanted, "tick")} replayed on the present rules`;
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

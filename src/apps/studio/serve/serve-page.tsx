import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Problem } from "../../../base/errors.ts";
import { counted } from "../../../base/wording.ts";
import { digest } from "../../../game/identity.ts";
import { warningsOf } from "../../../scene/warnings.ts";
import { PlayView, usePlayback } from "../inspector/play-view.tsx";
import type { InspectorView } from "../inspector/playback.ts";
import { include } from "../project/connection.ts";
import { mistakesIn } from "../project/game-source.ts";
import { attempt, nothingWanted, problemsOf } from "../project/page-host.ts";
import type { StudioOptions } from "../project/snapshot.ts";
import { Bar, Button, type PageProps } from "../ui/controls.tsx";
import { useWindowEvent } from "../ui/hooks.ts";
import { Alert } from "../ui/problems.tsx";
import { readStored, writeStored } from "../ui/storage.ts";
import { type Bookmark, bookmarkIn, findBookmark, firstBookmark, loadSource, saveRevision } from "./served-game.ts";

interface Load {
  readonly news: string;
  readonly heading: string;
  readonly problems: readonly Problem[];
}

/** What F5 keeps. */
interface Stored {
  readonly bookmark?: Bookmark;
  readonly save?: string;
  readonly inspects: boolean;
  readonly view: InspectorView;
}

export function ServePage({ snapshot, children }: PageProps): VNode {
  const playback = usePlayback();
  const { session } = snapshot;
  // Another command line starts afresh.
  const storageKey = `gridot/serve/${digest(session)}`;
  const [stored] = useState(() => readStored<Stored>("sessionStorage", storageKey));
  /** The last place that the author was at. It is needed while no game is shown. */
  const kept = useRef(stored?.bookmark);
  /** The revision of the save that the bookmark comes from. */
  const openedSave = useRef(stored ? stored.save : saveRevision(snapshot));
  const [inspects, setInspects] = useState(stored?.inspects ?? true);
  const [{ news, heading, problems }, setLoad] = useState<Load>({ news: "", heading: "", problems: [] });

  function bookmark(): Bookmark | undefined {
    const { source, game, moves } = playback;
    if (source && game && moves) kept.current = bookmarkIn(source, game.scene, moves);
    return kept.current;
  }

  useWindowEvent("pagehide", () => {
    const state: Stored = { bookmark: bookmark(), save: openedSave.current, inspects, view: playback.view };
    writeStored("sessionStorage", storageKey, state);
  });

  useLayoutEffect(() => {
    const missed = nothingWanted();
    try {
      const source = loadSource(snapshot, missed);
      const isNewSave = openedSave.current !== saveRevision(snapshot);
      const earlier = isNewSave ? undefined : bookmark();
      const isFirst = !playback.source;
      const place = earlier ?? firstBookmark(snapshot, source);
      const level = attempt(() => findBookmark(place, source));
      kept.current = place;
      playback.open(
        source,
        level.value === undefined ? undefined : { scene: source.scene(level.value), moves: place.moves },
      );
      openedSave.current = saveRevision(snapshot);
      if (isFirst && stored && !isNewSave) playback.restore(stored.view);
      const { game } = playback;
      const mistakes = mistakesIn(source);
      const replayed = game && (earlier || session.save) ? replayNews(game.history.position, place.moves.position) : "";
      const news = isNewSave ? `The save has changed. ${replayed}` : replayed;
      if (!game) setLoad({ news, heading: "Choose a level", problems: [...level.problems, ...mistakes] });
      else if (mistakes.length > 0) setLoad({ news, heading: "Another level does not load", problems: mistakes });
      else setLoad({ news, heading: "This looks like a mistake", problems: warningsOf(game.scene) });
    } catch (error) {
      playback.pause();
      const heading = playback.game
        ? "This change does not load; below is the game before it"
        : "The game does not load";
      setLoad({ news: "", heading, problems: problemsOf(error) });
    }
    include(missed);
  }, [snapshot, playback]);

  return (
    <>
      <Bar file={session.choices ? <GameChoice session={session} /> : session.game}>
        <output class="status" aria-label="Reload" key={snapshot.serial} data-fresh={news !== ""}>
          {news || (problems.length > 0 ? "Waiting for a fix" : "Watching for changes")}
        </output>
        <div class="wide-only">
          <Button label="Inspector" icon="panel" pressed={inspects} onClick={() => setInspects(!inspects)} />
        </div>
      </Bar>
      <PlayView playback={playback} snapshot={snapshot} inspects={inspects}>
        {children}
        <Alert title={heading} problems={problems} snapshot={snapshot} />
      </PlayView>
    </>
  );
}

function replayNews(played: number, wanted: number): string {
  if (wanted === 0) return "Reloaded";
  return `${played < wanted ? `${played} of ` : ""}${counted(wanted, "tick")} replayed on the present rules`;
}

function GameChoice({ session: { game, choices = [] } }: { session: StudioOptions }): VNode {
  const open = (name: string): void => location.assign(`?${new URLSearchParams({ game: name })}`);
  return (
    <select aria-label="Game" value={game} onChange={(event) => open(event.currentTarget.value)}>
      {choices.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}

import { printable } from "../../base/wording.ts";
import { digest } from "../../game/identity.ts";
import { shownValue } from "../../view/pixel/figures.ts";
import type { Menu, MenuTable } from "../menu.ts";
import type { Play } from "../play.ts";
import { LONGEST_NAME } from "../records/saves.ts";
import type { Leaderboard, StoredScore } from "../records/scores.ts";
import { carriesScore } from "../runs.ts";
import type { Session } from "../session/session.ts";
import { keysOf, ownerOf } from "../source.ts";

/** A score that adds up over the levels is the whole game's. Any other is its level's. */
export function leaderboardOf({ game, source, level }: Session): Leaderboard {
  const isLevels = source && level && source.levels.length > 1 && !carriesScore(game.scene.data);
  return { game: source?.name ?? ownerOf(game.scene.origin), level: isLevels ? keysOf(source)[level - 1] : undefined };
}

/** Every top ten, or only the one that `mine` is in. */
export function scoresMenu(play: Play, back: () => void, mine?: StoredScore): Menu {
  const { words, scores } = play;
  const all = scores.all();
  const contests = new Map((mine ? [mine] : all).map((score) => [digest([score.game, score.level]), score]));
  const tops = [...contests.values()].map((leaderboard) => scores.top(leaderboard, all));
  const tables = tops.flatMap((top): MenuTable[] => {
    const source = top[0] && !top[0].level && play.sourceOf(top[0].game);
    const rows = top.map(({ name, score, isAssisted, date, seed }, index) => [
      `${index + 1}.`,
      name.trim() || words.nameless,
      shownValue(score) + (isAssisted ? "*" : ""),
      [play.options.calendar.local(date).slice(0, 10), ...(seed === undefined ? [] : [words.seed, seed])].join(" "),
    ]);
    const marked = top.findIndex(({ key }) => key === mine?.key);
    return top[0] ? [{ title: source ? play.localize(source, source.title) : top[0].title, rows, marked }] : [];
  });
  const text =
    tables.length === 0 ? [words.noScores] : tops.flat().some(({ isAssisted }) => isAssisted) ? [words.assisted] : [];
  tables.sort((a, b) => `${a.title}`.localeCompare(`${b.title}`));
  return { kind: "scores", title: words.scoreboard, text, tables, items: [], back };
}

/**
 * Puts a finished game's score in the top ten at once, if it belongs there, so that leaving loses only the name.
 * Returns the step that asks for it.
 */
export function enterScore(play: Play, session: Session): ((then: () => void) => void) | undefined {
  const { words, scores } = play;
  const { score, game, source, isAssisted, seed } = session;
  const isLowestBest = game.scene.data.best === "lowest";
  // The shortest time would be that of a game lost at once.
  if (score === undefined || (isLowestBest ? game.status !== "won" : score === 0)) return undefined;
  const leaderboard = leaderboardOf(session);
  const title = source && !leaderboard.level ? play.localize(source, source.title) : session.title;
  const date = play.options.calendar.now();
  const key = `scores/${digest([date, Math.random()])}`;
  const entry = { ...leaderboard, key, title, name: words.nameless, score, date, isLowestBest, isAssisted, seed };
  const rank = scores.rank(entry);
  if (!rank) return undefined;
  const suggestion = scores.all()[0]?.name.trim() || words.nameless;
  scores.put(entry);
  const change = (typed: string): void =>
    scores.put({ ...entry, name: [...printable(typed).trim()].slice(0, LONGEST_NAME).join("") || entry.name });
  return (then) => {
    const showPlace = (): void => play.show({ ...scoresMenu(play, then, entry), backLabel: words.goOn });
    const submit = (typed: string): void => {
      change(typed);
      showPlace();
    };
    const field = { prompt: words.yourName, suggestion, change, submit };
    play.show({
      kind: "question",
      title: "",
      text: [words.topTen(shownValue(score), rank)],
      field,
      items: [],
      back: showPlace,
      backLabel: words.skip,
    });
  };
}

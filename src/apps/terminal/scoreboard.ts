import { randomUUID } from "node:crypto";
import { printable } from "../../base/wording.ts";
import type { Score } from "../../platform/node/storage/scores.ts";
import { fitted, type Line } from "../../view/text/lines.ts";
import { THEME } from "../../view/text/theme.ts";
import { ownerOf } from "./game-ids.ts";
import type { House } from "./house.ts";
import { localTime } from "./saving.ts";
import type { Session } from "./session.ts";

const NAME_COLUMNS = 20;
const LONGEST_NAME = 40;

function table(scores: readonly Score[], newId?: string): Line[] {
  return scores.map(({ id, name, score, date }, index): Line => {
    const place = `${id === newId ? "▸" : " "}${String(index + 1).padStart(2)}.  `;
    const entry = `${fitted(name, NAME_COLUMNS)} ${String(score).padStart(8)}`;
    const day = localTime(new Date(date)).split(" ")[0];
    return [
      [place, THEME.title],
      [entry, id === newId ? THEME.selected : THEME.strong],
      [`   ${day}`, THEME.quiet],
    ];
  });
}

export async function showScoreboard(house: House): Promise<void> {
  const { scores, shelf, ui, words } = house;
  const games = new Map(scores.all().map(({ game, title }) => [game, shelf.find(game)?.title ?? title]));
  const lines = [...games].flatMap(([game, title]): Line[] => [[[title, THEME.key]], ...table(scores.top(game)), []]);
  await ui.tell(words.scoreboard, lines.length > 0 ? lines : [[words.noScores]]);
}

/**
 * Puts a finished game's score in the top ten at once, if it belongs there, so that leaving loses only the name.
 * Returns the step that asks for it.
 */
export function storeScore(house: House, session: Session): (() => Promise<void>) | undefined {
  const { scores, shelf, ui, words } = house;
  const { score } = session;
  const game = ownerOf(session.game.scene.origin);
  const rank = score && scores.rank(game, score);
  if (!score || !rank) return undefined;
  const [latest] = scores.all().sort((a, b) => b.date.localeCompare(a.date));
  const title = shelf.find(game)?.title ?? session.title;
  const entry = { id: randomUUID(), game, title, name: words.nameless, score, date: new Date().toISOString() };
  if (!house.storing(() => scores.put(entry))) return undefined;
  return async () => {
    const suggestion = latest?.name ?? words.nameless;
    const typed = await ui.ask({ title: words.topTen(score, rank), prompt: words.yourName, suggestion });
    const name = [...printable(typed ?? entry.name)].slice(0, LONGEST_NAME).join("");
    house.storing(() => scores.put({ ...entry, name }));
    await ui.tell(`${words.scoreboard} · ${title}`, table(scores.top(game), entry.id));
  };
}

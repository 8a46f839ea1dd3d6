import { quote } from "../../base/wording.ts";
import type { Report } from "../json/shapes.ts";

/** The scene's `players`. Their names are typed in flags such as `--bot o`, and shown on screen. */
export function checkedPlayers(players: readonly string[] = [], report: Report): readonly string[] {
  if (players.length === 1) report(["players"], 'name two players or more, or leave out "players" in a game for one');
  for (const [index, name] of players.entries()) {
    if (name.trim() === "") report(["players", index], "a player needs a name");
    else if (players.indexOf(name) < index)
      report(["players", index], `there is already a player named ${quote(name)}; give this one another name`);
  }
  return players;
}

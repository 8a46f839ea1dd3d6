import { capitalized } from "../../base/wording.ts";
import { COMMAND_KEYS, type Command, MENU_COMMANDS } from "../input/controls.ts";
import type { Item, Menu } from "../menu.ts";
import type { Play } from "../play.ts";
import type { Session } from "../session/session.ts";
import { hasLevelMenu, levelMenu } from "./levels.ts";

export function pauseMenu(play: Play, { controls, source, seed }: Session): Menu {
  const { words } = play;
  const resume = (): void => play.resume();
  const itemsOf = (wanted: readonly Command[]): Item[] =>
    controls.commands
      .filter((command) => wanted.includes(command))
      .map((command) => ({
        key: COMMAND_KEYS[command][0],
        label: capitalized(words.commands[command]),
        run: () => play.run(command),
      }));
  const levels = (): void => source && play.show(levelMenu(play, source, () => play.run("menu")));
  const items = [
    { key: "c", label: words.resume, run: resume },
    ...itemsOf(MENU_COMMANDS),
    ...(source && hasLevelMenu(source) ? [{ key: "l", label: words.levels, run: levels }] : []),
    { key: "q", label: words.toMainMenu, run: () => play.home() },
    ...itemsOf(["quit"]),
  ];
  return {
    kind: "pause",
    title: words.paused,
    text: seed === undefined ? [] : [`${words.seed} ${seed}`],
    items,
    back: resume,
  };
}

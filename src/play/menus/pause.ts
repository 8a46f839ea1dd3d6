import { capitalized } from "../../base/wording.ts";
import { isMenuEntry, MENU_ENTRIES } from "../../scene/input/menu.ts";
import { COMMAND_KEYS, type Command } from "../input/controls.ts";
import { actionTitle } from "../input/key-hints.ts";
import type { Item, Menu } from "../menu.ts";
import type { Play } from "../play.ts";
import type { Session } from "../session/session.ts";
import { hasLevelMenu, levelMenu } from "./levels.ts";
import { settingsItem } from "./settings.ts";

export function pauseMenu(play: Play, session: Session): Menu {
  const { words } = play;
  const { controls, source, seed, game } = session;
  const { scene } = game;
  const resume = (): void => play.resume();
  const back = (): void => play.run("menu");
  const commandItems = (command: Command): Item[] => {
    const label = capitalized(words.commands[command]);
    return controls.commands.includes(command)
      ? [{ key: COMMAND_KEYS[command][0], label, run: () => play.run(command) }]
      : [];
  };
  const itemsOf = (entry: string): Item[] => {
    const index = controls.inMenu.findIndex(({ name }) => name === entry);
    const action = controls.inMenu[index];
    if (action && session.availability.has(action)) {
      const run = (): void => {
        resume();
        play.input.act(entry);
      };
      return [{ key: String(index + 1), label: capitalized(actionTitle(session, action)), run }];
    }
    // The scoreboard is in the main menu.
    if (!isMenuEntry(entry) || entry === "scores") return [];
    if (entry !== "levels") return commandItems(entry);
    if (!source || !hasLevelMenu(source)) return [];
    return [{ key: "l", label: words.levels, run: () => play.show(levelMenu(play, source, back)) }];
  };
  const items = [
    { key: "c", label: words.resume, run: resume },
    ...(scene.data.menu ?? MENU_ENTRIES).flatMap(itemsOf),
    settingsItem(play, scene.data, () => scene, back),
    { key: "q", label: words.toMainMenu, run: () => play.home() },
    ...commandItems("quit"),
  ];
  return {
    kind: "pause",
    title: words.paused,
    text: seed === undefined ? [] : [`${words.seed} ${seed}`],
    items,
    back: resume,
  };
}

import { GridotError } from "../../base/errors.ts";
import { printable, quote } from "../../base/wording.ts";
import type { Game } from "../../game/game.ts";
import type { LoadOptions } from "../../game/load-options.ts";
import { openGame } from "../../game/open.ts";
import { readSave } from "../../game/restore.ts";
import { readText } from "../../platform/node/files.ts";
import { nodeHost } from "../../platform/node/host.ts";
import { LONGEST_NAME, namedSlot, type StoredSave } from "../../platform/node/storage/saves.ts";
import type { SceneData } from "../../scene/schema.ts";
import { completeFile, typedPath } from "./file-names.ts";
import { gameId, ownerOf } from "./game-ids.ts";
import type { House } from "./house.ts";
import type { Session } from "./session.ts";
import type { Item } from "./ui.ts";

export const saveTitle = (house: House, { data }: StoredSave): string => house.titleOf(data, data.scene as SceneData);

/** "2031-02-03 14:05" in local time. */
export function localTime(date: Date): string {
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return shifted.toJSON()?.slice(0, 16).replace("T", " ") ?? "";
}

/** Writes a save, and notes its game as one that the player named, so that the save may use its scripts and levels. */
export function writeSave(house: House, slot: string, game: Game): void {
  const id = ownerOf(game.scene.origin);
  house.saves.write(slot, game);
  if (house.shelf.find(id)) house.storing(() => house.progress.note(id));
}

export function openSave(house: House, file: string, text = readText(file), options: LoadOptions = {}): Session {
  const { data } = readSave(text, file);
  const named = options.scene === undefined ? undefined : house.shelf.open(gameId(options.scene));
  const scene = (named ?? house.cartridgeOf(data))?.id;
  // From now on it belongs to the scene that was named, so that its next save opens without the flag.
  const content = named ? JSON.stringify({ ...data, game: named.id }) : text;
  const { game, notice } = openGame(nodeHost, file, { ...options, scene }, content);
  if (notice) house.ui.warn(house.words.historyLost);
  return house.session(game);
}

export function openStored(house: House, save: StoredSave): Session {
  try {
    return Object.assign(openSave(house, save.file), { saveName: save.name });
  } catch (error) {
    // The next unfinished game of this level would take its place. A script that fails is no damage to the save.
    const isDamaged = error instanceof GridotError && error.problems[0].file === save.file;
    if (isDamaged && save.name === undefined && house.cartridgeOf(save.data)) house.saves.setAside(save.slot, error);
    throw error;
  }
}

/** Asks for a name, unless one is given, and saves. */
export async function saveGame(house: House, session: Session, given?: string): Promise<void> {
  const { ui, words } = house;
  const suggestion = session.saveName ?? freeName(house, session.title);
  for (let typed = given; ; typed = undefined) {
    typed ||= await ui.ask({ prompt: words.saveAs, suggestion });
    if (typed === undefined) return;
    const name = printable(typed);
    if ([...name].length > LONGEST_NAME) {
      ui.notify(words.nameTooLong(LONGEST_NAME), "bad");
      continue;
    }
    if (name !== session.saveName && house.saves.find(namedSlot(name))) {
      const items = [
        { key: "1", label: words.otherName, value: false },
        { key: "2", label: words.replace, value: true },
      ];
      const replaces = await ui.choose({ title: words.saveExists(quote(name)), kind: "dialog", items });
      if (replaces === undefined) return;
      if (!replaces) continue;
    }
    try {
      writeSave(house, namedSlot(name), session.game);
      session.saveName = name;
      ui.notify(words.saved(quote(name)), "good");
    } catch (error) {
      if (!(error instanceof GridotError)) throw error;
      ui.notify(words.notSaved(error.message), "bad");
    }
    return;
  }
}

function freeName(house: House, title: string): string {
  const letters = [...printable(title).replace(/\/\d+| ·.*/gs, "")];
  const stem = letters
    .slice(0, LONGEST_NAME - 6)
    .join("")
    .trim();
  let name = stem;
  for (let copy = 2; house.saves.find(namedSlot(name)); copy++) name = `${stem} (${copy})`;
  return name;
}

/** Lets the player pick a saved game, or name one or its file. */
export async function loadGame(house: House): Promise<Session | undefined> {
  const { ui, words } = house;
  for (;;) {
    const saves = house.saves.all();
    const items = saves.map((save, index): Item<() => Session> => {
      const title = saveTitle(house, save);
      return {
        key: String(index + 1),
        label: `${localTime(save.savedAt)}  ${save.name ?? `${title} (${words.unfinished})`}`,
        detail: `${title}\n${save.file}`,
        value: () => openStored(house, save),
      };
    });
    const byName = (text: string): Session => {
      const save = saves.find(({ name }) => name === text.normalize());
      return save ? openStored(house, save) : openSave(house, typedPath(text));
    };
    const typed = { prompt: words.saveOrFile, complete: completeFile, value: (text: string) => () => byName(text) };
    const open = await ui.choose({ title: saves.length > 0 ? words.loadGame : words.noSaves, items, typed });
    if (!open) return undefined;
    const session = await house.telling(open);
    if (!session) continue;
    ui.notify(words.loaded, "good");
    return session;
  }
}

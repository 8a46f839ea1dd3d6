import { messageOf } from "../../base/errors.ts";
import { printable, quote } from "../../base/wording.ts";
import type { Item, Menu } from "../menu.ts";
import type { Play } from "../play.ts";
import { LONGEST_NAME, namedKey, type StoredSave, UNFINISHED } from "../records/saves.ts";
import type { Session } from "../session/session.ts";
import { titleOf } from "../source.ts";
import { ask } from "./messages.ts";

/** Returns whether the save could be opened. */
export function loadStored(play: Play, save: StoredSave): boolean {
  const { store, session } = play;
  // The game in play may be a later state of this very save.
  if (session?.slot === save.key) play.resume();
  return session?.slot === save.key || play.load(store.read(save.key) ?? "", store.placeOf(save.key), save);
}

function freeName(play: Play, title: string): string {
  const letters = [...printable(title).replace(/\/\d+| ·.*/gs, "")].slice(0, LONGEST_NAME - 6);
  const stem = letters.join("").trim() || "Gridot";
  let name = stem;
  for (let copy = 2; play.saves.has(namedKey(name)); copy++) name = `${stem} (${copy})`;
  return name;
}

/** Asks for a name, unless one is `given`, and saves. */
export function askSaveName(play: Play, session: Session, then: () => void, given?: string): void {
  const { words, saves } = play;
  const write = (name: string): void => {
    try {
      if (saves.write(namedKey(name), session.game, session.opponent.seating))
        play.notify(words.saved(quote(name)), "good");
      else play.notify(words.storageFails, "bad");
      if (session.source) play.progress.note(session.source);
    } catch (error) {
      play.notify(words.notSaved(messageOf(error)), "bad");
    }
    then();
  };
  const prompt = (text?: string): void => {
    const field = { prompt: words.saveAs, text, suggestion: freeName(play, session.title), submit };
    play.show({ kind: "question", title: "", field, items: [], back: then });
  };
  const submit = (typed: string): void => {
    const name = printable(typed);
    if ([...name].length > LONGEST_NAME) {
      play.notify(words.nameTooLong(LONGEST_NAME), "bad");
      prompt(name);
    } else if (saves.has(namedKey(name)))
      ask(play, words.saveExists(quote(name)), [words.otherName, () => prompt()], [words.replace, () => write(name)]);
    else write(name);
  };
  if (given) submit(given);
  else prompt();
}

/** What tells one unfinished game of a level from another: "12 moves", or "1:05, seed 4711". */
export function progressOf({ words }: Play, { tick, seed, scene }: StoredSave): string {
  const seconds = Math.floor(tick / Number(scene.clock));
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const played = typeof scene.clock === "number" ? time : words.moves(tick);
  return scene.seed === "random" ? `${played}, ${words.seed.toLowerCase()} ${seed}` : played;
}

/** Where several games were left unfinished, they can be deleted together. */
function deleteUnfinishedItems(play: Play, then: () => void): Item[] {
  const { words, saves } = play;
  const others = saves.all(UNFINISHED).filter(({ key }) => key !== play.session?.slot);
  const remove = (): void => {
    for (const { key } of others) saves.remove(key);
    then();
  };
  const run = (): void =>
    ask(play, words.reallyDeleteUnfinished(others.length), [words.cancel, then], [words.delete, remove]);
  return others.length > 1 ? [{ key: "d", label: words.deleteUnfinished, apart: true, run }] : [];
}

/** The saved games, and those that were left unfinished. */
export function savesMenu(play: Play, back: () => void): Menu {
  const { words, store } = play;
  const here = (): void => play.show(savesMenu(play, back));
  const items = play.saves.all().map((save, index): Item => {
    const title = titleOf(play, save);
    const name = save.name ?? `${title} (${words.unfinished}, ${progressOf(play, save)})`;
    const remove = (): void => {
      play.saves.remove(save.key);
      here();
    };
    const confirm = (): void =>
      ask(play, words.reallyDelete(quote(name)), [words.keepIt, here], [words.delete, remove]);
    return {
      key: String(index + 1),
      label: name,
      detail: `${play.options.calendar.local(save.time)} · ${title}`,
      save: {
        name,
        get text() {
          return store.read(save.key) ?? "";
        },
      },
      more: [{ key: `d${index + 1}`, label: words.delete, run: confirm }],
      run: () => loadStored(play, save) && !play.notice && play.notify(words.loaded, "good"),
    };
  });
  items.push(...deleteUnfinishedItems(play, here));
  return { kind: "saves", title: words.loadGame, text: items.length > 0 ? [] : [words.noSaves], items, back };
}

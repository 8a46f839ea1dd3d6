import { expect } from "vitest";
import { Levels } from "../../src/game/levels.ts";
import { openGame } from "../../src/game/open.ts";
import { nodeHost } from "../../src/platform/node/host.ts";
import { fileSource } from "../../src/play/file-source.ts";
import { Play } from "../../src/play/play.ts";
import { browserStore } from "../../src/play/records/browser-store.ts";
import { findHint } from "../../src/solver/hint.ts";
import { folderWith } from "../support.ts";

export const PUZZLES = {
  version: 1,
  extends: "stones",
  title: "Three",
  levels: [
    { title: "One", map: ["*A.."], target: ["...A"] },
    { title: "Two", map: ["*.A.."], target: ["....A"] },
    { title: "Third", map: ["*..A.."], target: [".....A"] },
  ],
};
/** Pac-Man starts heading left, so these mazes end without a key. */
export const WINNING_MAZE = { version: 1, extends: "pacman", title: "Snack", map: ["######", "#...@#", "######"] };
export const LOSING_MAZE = { version: 1, extends: "pacman", title: "Trap", map: ["########", "#.#b .@#", "########"] };
export const ENDLESS_MAZE = { version: 1, extends: "pacman", title: "Calm", map: ["######", "#.@#.#", "######"] };

/** The text of a PuzzleScript game with these rules. */
export const puzzleScript = (rules, prelude = "", level = "PB...") =>
  `title Roll\n${prelude}\nOBJECTS\nBackground\nblack\n\nPlayer P\nred\n\nBall B\nblue\n\nLEGEND\n. = Background\nSOUNDS\nCOLLISIONLAYERS\nBackground\nPlayer, Ball\nRULES\n${rules}\nWINCONDITIONS\nLEVELS\n${level}\n`;

/** It greets the player, asks a question, and prints the answer. */
export const TRADER = {
  game: { ...PUZZLES.levels[0], version: 1, extends: "stones", nodes: [{ script: "./trader.ts" }] },
  files: {
    "trader.ts": `import { Script } from "gridot";
      export class Trader extends Script({}) {
        async _ready() {
          await this.tree.say("Hello");
          this.tree.print(await this.tree.say("Buy?", { choices: ["yes", "no"] }));
        }
      }`,
  },
};

/** A browser's storage. */
export class Storage extends Map {
  isFull = false;
  get length() {
    return this.size;
  }
  key = (index) => [...this.keys()][index];
  getItem = (key) => this.get(key) ?? null;
  removeItem = (key) => void this.delete(key);
  setItem(key, text) {
    if (this.isFull) throw new Error("full");
    this.set(key, text);
  }
}

let seconds = 0;
const calendar = { now: () => new Date(1000 * seconds++).toISOString(), local: (time) => time.slice(0, 16) };
const hint = (game) => ({ result: Promise.resolve(findHint(game, { seconds: 5, now: Date.now })), cancel() {} });

/** A player at a game's main menu, with no screen. `game` is a shipped scene's name, or a scene with its `files`, or comes as `text`. */
export function player(
  game,
  { files = {}, storage = new Storage(), path = folderWith(files), seed, place, ...options } = {},
) {
  const [name, text] = typeof game === "string" ? [game] : [path("game.json"), options.text ?? JSON.stringify(game)];
  const host = { ...nodeHost, read: (file) => (file === name ? text : nodeHost.read(file)) };
  const source = fileSource(new Levels(host, name), seed);
  let time = 0;
  const play = new Play({
    now: () => time,
    source,
    calendar,
    hint,
    store: browserStore(() => storage, source, calendar, place),
    openSave: (text, file = "a.save") => openGame(host, file, { scene: name }, text),
    ...options,
  });
  play.home();
  const self = {
    play,
    storage,
    path,
    get game() {
      return play.session.game;
    },
    get labels() {
      return play.menu.items.map(({ label }) => label);
    },
    /** All the text of the open menu. */
    get shown() {
      const { title, text = [], tables = [], items, field } = play.menu;
      const rows = tables.flatMap(({ title, rows }) => [title, ...rows.map((row) => row.join(" "))]);
      return [title, ...text, ...rows, field?.prompt, ...items.map(({ label }) => label)].join("\n");
    },
    choose(...labels) {
      for (const wanted of labels) {
        expect(self.labels).toContainEqual(expect.stringContaining(wanted));
        play.menu.items.find(({ label }) => label.includes(wanted)).run();
      }
      return self;
    },
    /** Presses and releases keys. "Right" is the arrow. */
    keys(...keys) {
      for (const key of keys.map((key) => key.replace(/^(?=Left|Right|Up|Down)/, "Arrow"))) {
        play.input.keyDown({ key });
        play.input.keyUp({ key });
      }
      return self;
    },
    type(text) {
      play.menu.field.submit(text);
      return self;
    },
    wait(seconds) {
      for (let frame = 0; frame < 50 * seconds; frame++) {
        time += 20;
        play.pass(20);
      }
      return self;
    },
    /** Closes the page and opens it again, perhaps after the game was changed. */
    reload(changed = game) {
      play.close();
      return player(changed, { ...options, seed, storage, path, place });
    },
  };
  return self;
}

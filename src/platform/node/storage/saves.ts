import { join } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import type { GridotError } from "../../../base/errors.ts";
import type { Game } from "../../../game/game.ts";
import { readSave, type SaveData } from "../../../game/restore.ts";
import { SAVE_VERSION } from "../../../game/save.ts";
import type { Origin } from "../../../scene/scene.ts";
import { DataFolder, digest, type Trouble } from "./data-folder.ts";

/** In letters. Any such name fits in a file name. */
export const LONGEST_NAME = 40;

const NAMED = "save-";
const UNFINISHED = "unfinished-";

export interface StoredSave {
  readonly slot: string;
  readonly file: string;
  /** What the player called it. A game that was left unfinished has none. */
  readonly name: string | undefined;
  readonly savedAt: Date;
  readonly data: SaveData;
}

const percentEncode = (letter: string): string => Buffer.from(letter).toString("hex").replace(/../g, "%$&");

export const namedSlot = (name: string): string =>
  NAMED + name.normalize().replace(/[\p{Cc}%/\\:*?"<>|]/gu, percentEncode);

export const unfinishedSlot = ({ game, level }: Origin): string => UNFINISHED + digest(`${level} ${game}`);

/** The player's saved games. Each is an ordinary save file, which any command opens. */
export class Saves {
  private readonly folder: DataFolder<SaveData>;

  constructor(root: string, report: (trouble: Trouble) => void) {
    const parse = (text: string, file: string): SaveData => readSave(text, file).data;
    this.folder = new DataFolder(join(root, "saves"), { version: SAVE_VERSION, parse }, report);
  }

  find(slot: string): StoredSave | undefined {
    const data = this.folder.read(slot);
    const file = this.folder.fileOf(slot);
    const name = slot.startsWith(UNFINISHED) ? undefined : percentDecode(slot.replace(NAMED, ""));
    return data && { slot, file, name, savedAt: this.folder.changedAt(slot), data };
  }

  /** Newest first. */
  all(): StoredSave[] {
    return this.slots().flatMap((slot) => this.find(slot) ?? []);
  }

  /** The game that was last left unfinished, of those that `accept` takes. */
  lastUnfinished(accept: (save: StoredSave) => boolean = () => true): StoredSave | undefined {
    for (const slot of this.slots()) {
      const save = slot.startsWith(UNFINISHED) ? this.find(slot) : undefined;
      if (save && accept(save)) return save;
    }
    return undefined;
  }

  write(slot: string, game: Game): void {
    this.folder.write(slot, game.save());
  }

  remove(slot: string): void {
    this.folder.remove(slot);
  }

  setAside(slot: string, error: GridotError): void {
    this.folder.setAside(slot, error);
  }

  private slots(): string[] {
    const dated = this.folder.names().map((slot) => ({ slot, time: this.folder.changedAt(slot).getTime() }));
    return dated.sort((a, b) => b.time - a.time).map(({ slot }) => slot);
  }
}

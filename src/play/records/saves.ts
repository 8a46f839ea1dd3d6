import type { Game } from "../../game/game.ts";
import { digest, levelKey } from "../../game/identity.ts";
import { SAVE_FORMAT, SAVE_VERSION, writeSave } from "../../game/save.ts";
import type { SceneData } from "../../scene/schema.ts";
import type { Seating } from "../seating.ts";
import { Documents, isText, type RecordContext } from "./documents.ts";

/** In letters. Any such name fits in a file name. */
export const LONGEST_NAME = 40;

const NAMED = "saves/save-";
export const UNFINISHED = "saves/unfinished-";
/** Ends the key of an unfinished game whose score will be marked. The save itself is an ordinary one. */
const ASSISTED = "-assisted";

/** What a list needs of a save. */
interface SaveHead {
  readonly format: string;
  readonly game: string;
  readonly level: number;
  readonly seed: number;
  readonly tick: number;
  readonly scene: SceneData;
}

export interface StoredSave extends SaveHead {
  readonly key: string;
  readonly time: string;
  /** What the player called it. A game that was left unfinished has none. */
  readonly name: string | undefined;
  readonly isAssisted: boolean;
}

const escaped = (letter: string): string => `%${letter.charCodeAt(0).toString(16).padStart(2, "0")}`;

export const namedKey = (name: string): string => NAMED + name.normalize().replace(/[\p{Cc}%/\\:*?"<>|]/gu, escaped);

const nameOf = (key: string): string =>
  key.replace(/^saves\/(save-)?/, "").replace(/%([\da-f]{2})/g, (_, code) => String.fromCharCode(Number(`0x${code}`)));

/** The player's saved games. Each is an ordinary save file, which any command opens. */
export class Saves {
  private readonly documents: Documents<SaveHead>;
  /** By key and time, since a save can be slow to read. */
  private readonly known = new Map<string, StoredSave>();

  constructor(context: RecordContext) {
    const isWhole = ({ format, game, level, scene }: SaveHead): boolean =>
      format === SAVE_FORMAT && isText(game) && level >= 1 && scene instanceof Object;
    this.documents = new Documents(context, SAVE_VERSION, isWhole);
  }

  /** Those whose keys begin with `start`, newest first. */
  all(start = ""): StoredSave[] {
    return this.documents
      .list("saves")
      .flatMap(({ key, time }) => (key.startsWith(start) && this.describe(key, time)) || []);
  }

  has(key: string): boolean {
    return this.documents.read(key) !== undefined;
  }

  /** Returns whether the save will last. */
  write(key: string, game: Game, seating?: Seating): boolean {
    this.known.delete(key);
    return this.documents.write(key, writeSave(game, game.scene.origin.game, seating));
  }

  /** Keeps an unfinished game in place of the one under `old`, and of no other. Returns its key. */
  keep(game: Game, isAssisted: boolean, old?: string, seating?: Seating): string {
    const { origin, data } = game.scene;
    const position = digest([origin.game, levelKey(data), game.hash, game.history.length]);
    const key = UNFINISHED + position + (isAssisted ? ASSISTED : "");
    if (this.write(key, game, seating) && old !== key) this.remove(old);
    return key;
  }

  remove(key: string | undefined): void {
    if (key !== undefined) this.documents.remove(key);
  }

  private describe(key: string, time: string): StoredSave | undefined {
    const known = this.known.get(key);
    if (known?.time === time) return known;
    const head = this.documents.read(key);
    if (!head) return undefined;
    const { format, game, level, seed, tick, scene } = head;
    const name = key.startsWith(UNFINISHED) ? undefined : nameOf(key);
    const isAssisted = name !== undefined || key.endsWith(ASSISTED);
    this.known.set(key, { format, game, level, seed, tick, scene, key, time, name, isAssisted });
    return this.known.get(key);
  }
}

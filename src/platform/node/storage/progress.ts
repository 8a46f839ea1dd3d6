import { join } from "node:path";
import * as z from "zod/mini";
import { exactly, texts } from "../../../scene/json/shapes.ts";
import { DataFolder, digest, jsonFormat, type Trouble } from "./data-folder.ts";

const VERSION = 1;
const schema = exactly({ version: z.literal(VERSION), game: z.string(), solved: texts });

/** Names a level by its layout, so that its tick stays with it when levels are added or put in another order. */
export const levelKey = ({ map, target }: { map?: unknown; target?: unknown }): string =>
  digest(JSON.stringify([map, target]));

/** The games that the player has opened, and the levels solved in each. */
export class Progress {
  private readonly folder: DataFolder<z.infer<typeof schema>>;

  constructor(root: string, report: (trouble: Trouble) => void) {
    this.folder = new DataFolder(join(root, "progress"), jsonFormat(VERSION, schema), report);
  }

  knows(game: string): boolean {
    return this.folder.read(digest(game))?.game === game;
  }

  /** By `levelKey`. */
  solved(game: string): Set<string> {
    return new Set(this.folder.read(digest(game))?.solved);
  }

  /** Notes a game, and any levels newly solved in it. */
  note(game: string, ...levels: string[]): void {
    if (levels.length === 0 && this.knows(game)) return;
    const solved = [...new Set([...this.solved(game), ...levels])];
    this.folder.write(digest(game), `${JSON.stringify({ version: VERSION, game, solved }, null, 2)}\n`);
  }
}

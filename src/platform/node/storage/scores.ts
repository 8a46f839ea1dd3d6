import { join } from "node:path";
import * as z from "zod/mini";
import { exactly } from "../../../scene/json/shapes.ts";
import { DataFolder, jsonFormat, type Trouble } from "./data-folder.ts";

const VERSION = 1;
const PLACES = 10;

const schema = exactly({
  version: z.literal(VERSION),
  /** A shipped scene's name, or a file. */
  game: z.string(),
  title: z.string(),
  name: z.string(),
  score: z.number(),
  /** ISO 8601. */
  date: z.string(),
});

type Stored = z.infer<typeof schema>;
export type Score = Omit<Stored, "version"> & { readonly id: string };

/** The top ten of each game. Every score is a file of its own, so games that end at once need no lock. */
export class Scores {
  private readonly folder: DataFolder<Stored>;

  constructor(root: string, report: (trouble: Trouble) => void) {
    this.folder = new DataFolder(join(root, "scores"), jsonFormat(VERSION, schema), report);
  }

  /** Best first; of equal scores, the older. */
  all(): Score[] {
    const scores = this.folder.names().flatMap((id) => {
      const stored = this.folder.read(id);
      if (!stored) return [];
      const { version: _version, ...score } = stored;
      return { id, ...score };
    });
    return scores.sort((a, b) => b.score - a.score || a.date.localeCompare(b.date) || a.id.localeCompare(b.id));
  }

  top(game: string): Score[] {
    return this.of(game).slice(0, PLACES);
  }

  /** The place that a new score would take, from 1, if it makes the top ten. */
  rank(game: string, score: number): number | undefined {
    const better = this.top(game).filter((other) => other.score >= score).length;
    return better < PLACES ? better + 1 : undefined;
  }

  /** Adds a score, or replaces the one with its id. */
  put({ id, ...score }: Score): void {
    this.folder.write(id, `${JSON.stringify({ version: VERSION, ...score }, null, 2)}\n`);
    for (const beaten of this.of(score.game).slice(PLACES)) this.folder.remove(beaten.id);
  }

  private of(game: string): Score[] {
    return this.all().filter((score) => score.game === game);
  }
}

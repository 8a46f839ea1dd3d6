import type { Start } from "../../game/game.ts";
import { digest, findLevel } from "../../game/identity.ts";
import { type GameSource, keysOf } from "../source.ts";
import { Documents, isText, type RecordContext } from "./documents.ts";

export const PROGRESS_VERSION = 2;

/** Levels are named by their keys. One that the game no longer has stays, in case it comes back. */
export interface GameProgress {
  readonly game: string;
  readonly solved: readonly string[];
  /** What the level before last carried into each level. */
  readonly carried: Readonly<Record<string, Start["carried"]>>;
}

export const progressKey = (game: string): string => `progress/${digest(game)}`;

/** The games that the player has played, and how far each has come. */
export class Progress {
  private readonly documents: Documents<GameProgress>;

  constructor(context: RecordContext) {
    const isWhole = ({ solved, carried }: GameProgress): boolean => solved.every(isText) && carried instanceof Object;
    this.documents = new Documents(context, PROGRESS_VERSION, isWhole);
  }

  knows(game: string): boolean {
    return this.documents.read(progressKey(game))?.game === game;
  }

  /** The numbers of the levels that have been won. */
  solved(source: GameSource): Set<number> {
    return new Set(
      this.of(source)
        .solved.map((key) => findLevel(key, keysOf(source)) + 1)
        .filter(Boolean),
    );
  }

  carried(source: GameSource, level: number): Start["carried"] {
    const entries = Object.entries(this.of(source).carried);
    return entries.findLast(([key]) => findLevel(key, keysOf(source)) + 1 === level)?.[1];
  }

  /** Notes a game, any levels that are solved in it, and what is carried into others, by their numbers. */
  note(source: GameSource, solved: readonly number[] = [], carried: [number, Start["carried"]][] = []): void {
    const before = this.of(source);
    const after = {
      ...before,
      solved: [...new Set([...before.solved, ...solved.map((level) => keysOf(source)[level - 1])])],
      carried: {
        ...before.carried,
        ...Object.fromEntries(carried.map(([level, values]) => [keysOf(source)[level - 1], values])),
      },
    };
    if (!this.knows(source.name) || digest(after) !== digest(before))
      this.documents.put(progressKey(source.name), after);
  }

  private of({ name }: GameSource): GameProgress {
    return this.documents.read(progressKey(name)) ?? { game: name, solved: [], carried: {} };
  }
}

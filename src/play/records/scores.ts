import { Documents, isText, type RecordContext } from "./documents.ts";

/** Version 1 had no `level`, `isLowestBest`, `isAssisted` or `seed`. */
export const SCORE_VERSION = 2;
const PLACES = 10;

/** Which top ten a score belongs to. */
export interface Leaderboard {
  readonly game: string;
  /** A level's key, where each level has a top ten of its own. */
  readonly level?: string;
}

export interface Score extends Leaderboard {
  /** What the top ten was called. */
  readonly title: string;
  readonly name: string;
  readonly score: number;
  /** ISO 8601, or empty if it is not known. */
  readonly date: string;
  readonly isLowestBest?: boolean;
  /** It was made with undo or loading. */
  readonly isAssisted?: boolean;
  /** Of a run that can be shared. */
  readonly seed?: number;
}

export type StoredScore = Score & { readonly key: string };

const worth = ({ score, isLowestBest }: Score): number => (isLowestBest ? -score : score);

/** Every score is a document of its own, so games that end at once need no lock. */
export class Scores {
  private readonly documents: Documents<Score>;

  constructor(context: RecordContext) {
    const isWhole = ({ game, title, name, date, score }: Score): boolean =>
      [game, title, name, date].every(isText) && Number.isFinite(score);
    this.documents = new Documents(context, SCORE_VERSION, isWhole);
  }

  /** The one that was written last comes first. */
  all(): StoredScore[] {
    return this.documents.list("scores").flatMap(({ key }) => {
      const score = this.documents.read(key);
      return score ? { ...score, key } : [];
    });
  }

  /** Best first; of equal scores, the older. */
  top({ game, level }: Leaderboard, all = this.all()): StoredScore[] {
    return all
      .filter((score) => score.game === game && score.level === level)
      .sort((a, b) => worth(b) - worth(a) || a.date.localeCompare(b.date) || a.key.localeCompare(b.key))
      .slice(0, PLACES);
  }

  /** The place that a new score would take, from 1, if it makes the top ten. */
  rank(score: Score): number | undefined {
    const better = this.top(score).filter((other) => worth(other) >= worth(score)).length;
    return better < PLACES ? better + 1 : undefined;
  }

  /** Adds a score, or replaces the one with its key. */
  put({ key, ...score }: StoredScore): void {
    this.documents.put(key, score);
  }
}

import { realpathSync } from "node:fs";
import { GridotError, type Problem, problemsOf } from "../../base/errors.ts";
import { checkSolution, storedMoves } from "../../check/level/solution.ts";
import { detectFormat } from "../../formats/read.ts";
import { Game } from "../../game/game.ts";
import { type LevelHome, Levels } from "../../game/levels.ts";
import { readOriginal, textOf } from "../../scene/edit/content.ts";
import { isEqual, withValue } from "../../scene/edit/data.ts";
import { canHoldSolution, listFormatOf } from "../../scene/edit/list-formats.ts";
import type { Host } from "../../scene/host.ts";
import type { Path } from "../../scene/json/document.ts";
import { fileError, readBytes } from "./files.ts";
import { nodeHost } from "./host.ts";
import type { LevelResult } from "./workers/solve-thread.ts";
import { inEncodingOf, writeWhole } from "./write.ts";

type Solution = string | readonly string[];

interface Found {
  readonly levels: Levels;
  readonly level: number;
  readonly solution: Solution;
}

export interface Written {
  readonly file: string;
  readonly stored: number;
  /** The levels whose stored solution wins, and is no longer than the new one. */
  readonly kept: number;
}

const AS_JSON = 'turn it into JSON with "gridot convert"';

/** Writes the solver's solutions into the files of their levels, changing nothing else in them. */
export class SolutionWriter {
  /** Reads each file once, so that `write` can tell whether it has changed since. */
  readonly host: Host;
  private readonly texts = new Map<string, string>();
  private readonly games = new Map<string, Levels>();
  private readonly results: LevelResult[] = [];

  constructor(private readonly complain: (problems: readonly Problem[]) => void) {
    const read = (file: string): string => {
      const text = this.texts.get(file) ?? nodeHost.read(file);
      this.texts.set(file, text);
      return text;
    };
    this.host = { ...nodeHost, read };
  }

  /** Call for each game before it is solved. */
  open(game: string): Levels {
    const levels = new Levels(this.host, game);
    this.games.set(game, levels);
    return levels;
  }

  add(result: LevelResult): void {
    if (result.status === "solved") this.results.push(result);
  }

  /** Writes each file once. A file or a level that cannot take its solution is reported, and the others go on. */
  write(): Written[] {
    // By real path, since two games may list one file under different names.
    const files = new Map<string, { file: string; found: (Found & LevelHome)[] }>();
    for (const { job, moves, inputs, player } of this.results.toSorted((a, b) => a.job.level - b.job.level))
      this.attempt(job.file, () => {
        const levels = this.games.get(job.file) as Levels;
        const { home } = levels.all[job.level - 1];
        if (player) throw new GridotError("a game with players has no solution to store");
        if (!home)
          throw new GridotError(
            'these levels are inherited, so they have no place for a solution; list them in "levels"',
          );
        const key = realPathOf(home.file);
        const entry = files.get(key) ?? { file: home.file, found: [] };
        entry.found.push({ ...home, levels, level: job.level, solution: moves ?? inputs ?? "" });
        files.set(key, entry);
      });
    return [...files.values()].flatMap(
      ({ file, found }) => this.attempt(file, () => this.writeFile(file, found)) ?? [],
    );
  }

  private writeFile(file: string, found: readonly (Found & LevelHome)[]): Written {
    const text = this.host.read(file);
    assertHoldsSolutions(text, file);
    const original = readOriginal(file, text);
    const fitting = found.filter(({ solution }) => canHoldSolution(original.holds, solution));
    if (fitting.length < found.length)
      this.complain([
        {
          file,
          message: `this file holds only moves in the four directions, and a solution needs other actions; ${AS_JSON}`,
        },
      ]);
    const better = fitting.filter(isBetter);
    const written = {
      file,
      stored: better.length,
      kept: fitting.filter(({ solution }) => solution.length > 0).length - better.length,
    };
    if (better.length === 0) return written;
    if (/[/\\]node_modules[/\\]/.test(realPathOf(file)))
      throw new GridotError(
        `this level belongs to an installed package, which is never changed; make your own copy with "gridot convert"`,
      );

    const pathOf = ({ path }: { path: Path }): Path => [...path, "solution"];
    const data = better.reduce((all, each) => withValue(all, pathOf(each), each.solution), original.data);
    const result = textOf({ original, data });
    if (!isEqual(readOriginal(file, result).data, data))
      throw new GridotError(`a solution in this file would not be read back as its own level's; ${AS_JSON}`);
    if (nodeHost.read(file) !== text)
      throw new GridotError(
        "this file changed while its levels were being solved, so nothing was stored; solve it again",
      );
    writeWhole(file, inEncodingOf(readBytes(file), result, file));
    return written;
  }

  private attempt<T>(file: string, action: () => T): T | undefined {
    try {
      return action();
    } catch (error) {
      this.complain(problemsOf(error, file));
      return undefined;
    }
  }
}

function realPathOf(file: string): string {
  try {
    return realpathSync(file);
  } catch (error) {
    throw fileError(error, "write", file);
  }
}

function assertHoldsSolutions(text: string, file: string): void {
  const format = detectFormat(text);
  if (format === "tiled")
    throw new GridotError('only Tiled writes its maps; give this one a text property named "solution" there', { file });
  if (format !== "json" && !listFormatOf(text).holds.includes("solution"))
    throw new GridotError(`a file of this format cannot hold a solution; ${AS_JSON}`, { file });
}

/** False if the level needs no moves, or has a solution that wins in as few. */
function isBetter({ levels, level, solution }: Found): boolean {
  if (solution.length === 0) return false;
  const ignore = (): void => {};
  const scene = levels.scene(level);
  const stored = storedMoves(scene, "solution", ignore);
  if (stored.length === 0 || stored.length > solution.length) return true;
  try {
    return !checkSolution(new Game(scene), stored, ignore);
  } catch (error) {
    // The game refuses one of the stored moves.
    if (error instanceof GridotError) return true;
    throw error;
  }
}

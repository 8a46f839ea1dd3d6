// What a newer snapshot has changed in the files that the editor has read.

import type { Problem } from "../../../../base/errors.ts";
import { type Content, type Original, readOriginal } from "../../../../scene/edit/content.ts";
import { idOf } from "../../../../scene/edit/data.ts";
import { byContent, type Matcher } from "../../../../scene/edit/ids.ts";
import { isLevel, itemsIn, type Level, layoutOf } from "../../../../scene/edit/levels.ts";
import { isObject } from "../../../../scene/json/document.ts";
import { attempt, textIn } from "../../project/page-host.ts";
import type { ProjectSnapshot } from "../../project/snapshot.ts";

/** A level that is new on disk, and so may be one that the editor knew with other rows. */
export interface Candidate {
  readonly file: string;
  /** In the file's `levels`. */
  readonly index: number;
  readonly level: Level;
}

export interface DiskState {
  /** Each file as the editor last read it. */
  readonly known: ReadonlyMap<string, Content>;
  readonly unsaved: readonly string[];
  /** The snapshot that `known` was read from. */
  readonly before: ProjectSnapshot;
  readonly latest: ProjectSnapshot;
  /** By the id of a level or a file: the candidate that the user says it has become. */
  readonly links: ReadonlyMap<number, Candidate>;
}

/** The levels of `original` that `known` does not have. */
export function newLevelsIn({ file, data }: Original, known?: unknown): Candidate[] {
  const ids = new Set(itemsIn(known).filter(isObject).map(idOf));
  return itemsIn(data).flatMap((level, index) =>
    isLevel(level) && !ids.has(idOf(level)) ? { file, index, level } : [],
  );
}

/** A JSON game's inline levels are left out, since moving one of those does not rename a file. */
const layoutsOf = ({ isJson, data }: Original): string[] =>
  (isJson ? [data] : itemsIn(data)).filter(isLevel).map(layoutOf);

function sharesContent(a: Original, b: Original): boolean {
  const layouts = new Set(layoutsOf(a));
  return a.text === b.text || (a.isJson === b.isJson && layoutsOf(b).some((layout) => layouts.has(layout)));
}

export class DiskChanges {
  /** Each changed or renamed file as it is now, by the name that it had. */
  readonly changed = new Map<string, Original>();
  readonly unreadable = new Map<string, readonly Problem[]>();
  /** Files with unsaved work that were deleted or have left the game, each with the new files that it may have become. */
  readonly lost = new Map<string, Candidate[]>();

  constructor(private readonly state: DiskState) {
    const { known, unsaved, before, latest, links } = state;
    const written = Object.entries(latest.files).flatMap(([file, { text }]) => {
      const old = known.get(file)?.original.text ?? before.files[file]?.text;
      return text === undefined || text === old ? [] : (attempt(() => readOriginal(file, text)).value ?? []);
    });
    const renames = this.findRenames(written);
    const targets = [...renames.values()];
    const match: Matcher = (old, fresh) => {
      const linked = new Map(old.filter(isObject).map((item) => [links.get(idOf(item))?.index, item]));
      return byContent(old, fresh).map((item, index) => linked.get(index) ?? item);
    };
    for (const [file, { original }] of known) {
      const name = renames.get(file) ?? file;
      if (!(name in latest.files) || (name === file && targets.includes(file))) continue;
      const { problems } = attempt(() => {
        const text = textIn(latest, name);
        if (text !== original.text || name !== file)
          this.changed.set(file, readOriginal(name, text, original.data, match));
      });
      if (problems.length > 0) this.unreadable.set(file, problems);
    }
    const added = written.filter(({ file }) => !known.has(file) && !targets.includes(file));
    const candidates = added.flatMap((original) => newLevelsIn(original).slice(0, 1));
    // A snapshot also lacks the listed files while the game's own is broken, so that alone is no reason to ask.
    const isJustDeleted = (file: string): boolean => file in latest.files && !before.files[file]?.problems;
    for (const file of unsaved)
      if (this.isGone(file) && !renames.has(file) && (candidates.length > 0 || isJustDeleted(file)))
        this.lost.set(file, candidates);
  }

  /** Whether it is missing, or the game no longer uses it. */
  private isGone(file: string): boolean {
    const { files, session } = this.state.latest;
    return file !== session.game && !files[file]?.revision;
  }

  /** A file was renamed if its content has left it, and has appeared in exactly one other file. */
  private findRenames(written: readonly Original[]): Map<string, string> {
    const { known, unsaved, latest, links } = this.state;
    const renames = new Map<string, string>();
    for (const [file, { original }] of known) {
      const isRewritten = written.some((other) => other.file === file);
      if (file === latest.session.game || !(isRewritten || this.isGone(file))) continue;
      const found = written.filter((other) => sharesContent(original, other));
      const name = found.length === 1 ? found[0].file : links.get(idOf(original.data as object))?.file;
      if (name !== undefined && name !== file) renames.set(file, name);
    }
    const targets = [...renames.values()];
    const isContested = (name: string, at: number): boolean =>
      targets.indexOf(name) < at || name === latest.session.game || (unsaved.includes(name) && !renames.has(name));
    // Without renames, the merge finds other rows in these files, and asks.
    return targets.some(isContested) ? new Map() : renames;
  }
}

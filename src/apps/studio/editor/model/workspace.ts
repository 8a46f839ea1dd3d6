import { GridotError, type Problem } from "../../../../base/errors.ts";
import type { Path } from "../../../../scene/json/document.ts";
import { type Content, type Original, readOriginal, textOf, unchanged } from "../../files/content.ts";
import { isEqual, valueAt, withValue } from "../../files/data.ts";
import { merge, type Side } from "../../files/merge.ts";
import { byPlace } from "../../files/recognize.ts";
import { problemsOf, textIn } from "../../project/page-host.ts";
import { ABSENT, type FileEdit, type Snapshot } from "../../project/snapshot.ts";

/** The files at one point of the undo history. Those that it lacks are as on disk. */
interface Step {
  readonly files: ReadonlyMap<string, Content>;
  /** Where the edit that led here was made, to be shown when it is undone or redone. */
  readonly place?: string;
  /** Steps that differ only in levels' own rows, titles and solutions share this, and so the rules loaded for them. */
  readonly rules: object;
}

/** Without a value, the key is removed. */
export interface ValueChange {
  readonly file: string;
  readonly path: Path;
  readonly value?: unknown;
  /** It is part of a level's own drawing, which no rules are loaded from. */
  readonly isDrawn?: boolean;
}

export interface EditOptions {
  /** Edits of one gesture, such as a stroke, replace each other, and are undone as one. */
  readonly gesture?: unknown;
  readonly place?: string;
}

/**
 * A game's files with their unsaved edits, and one undo history for all of them. What changes on disk is merged into
 * every step of that history, so that neither an undo nor a save takes it back.
 */
export class Workspace {
  /** Where unsaved work and the disk disagree. Until `resolve`, the files stay as they were, and none is saved. */
  clashes: readonly Problem[] = [];
  /** The newest that the files rest on. */
  snapshot: Snapshot;
  /** Why a file cannot be read now. */
  readonly unreadable = new Map<string, readonly Problem[]>();
  /** Each file as it last could be read, so that work goes on while one is broken or missing. */
  private readonly disk = new Map<string, Content>();
  private latest: Snapshot;
  private steps: Step[] = [{ files: new Map(), rules: {} }];
  private position = 0;
  private gesture: unknown;
  private isSaving = false;

  constructor(snapshot: Snapshot) {
    this.snapshot = this.latest = snapshot;
  }

  get step(): Step {
    return this.steps[this.position];
  }

  get canUndo(): boolean {
    return this.position > 0;
  }

  get canRedo(): boolean {
    return this.position < this.steps.length - 1;
  }

  /** The files that differ from the disk's. */
  get unsaved(): string[] {
    return [...this.step.files].flatMap(([file, { data }]) => (isEqual(data, this.saved(file).data) ? [] : file));
  }

  /** Files of the history that the server has stopped following, since the game on disk does not use them. */
  get unfollowed(): string[] {
    return [...this.disk.keys()].filter((file) => !(file in this.latest.files));
  }

  get canSave(): boolean {
    return !this.isSaving && this.clashes.length === 0 && this.savable.length > 0;
  }

  /** The snapshot as it would be after a save. A file that is not JSON brings no rules, so it stays as it was read. */
  get preview(): Snapshot {
    const files = { ...this.snapshot.files };
    for (const file of this.disk.keys()) {
      const content = this.content(file);
      const text = content.original.isJson ? textOf(content) : content.original.text;
      files[file] = { text, revision: ABSENT, writable: this.isWritable(file) };
    }
    return { ...this.snapshot, files };
  }

  isWritable(file: string): boolean {
    return this.snapshot.files[file]?.writable ?? false;
  }

  /** Throws if the file has never been readable. */
  content(file: string): Content {
    return this.step.files.get(file) ?? this.saved(file);
  }

  value(file: string, path: Path): unknown {
    return valueAt(this.content(file).data, path);
  }

  isIn(gesture: unknown): boolean {
    return gesture !== undefined && gesture === this.gesture;
  }

  /** `plan` says what to change. In a gesture, it sees the files as they are without that gesture. */
  edit(plan: () => readonly ValueChange[], { gesture, place }: EditOptions = {}): void {
    if (this.isIn(gesture)) {
      this.steps.length = this.position--;
      this.gesture = undefined;
    }
    const files = new Map(this.step.files);
    const changes = plan();
    for (const { file, path, value } of changes) {
      const { original, data } = files.get(file) ?? this.saved(file);
      const changed = withValue(data, path, value);
      if (changed !== data) files.set(file, { original, data: changed });
    }
    if ([...files].every(([file, content]) => content === this.step.files.get(file))) return;
    this.push({ files, place, rules: changes.every(({ isDrawn }) => isDrawn) ? this.step.rules : {} });
    this.gesture = gesture;
    this.follow();
  }

  /** Makes the present the first step, which no undo goes behind. */
  forgetHistory(): void {
    this.steps = [this.step];
    this.position = 0;
  }

  /** Both return the place of the edit. */
  undo(): string | undefined {
    return this.canUndo ? this.moveTo(this.position - 1, this.step.place) : undefined;
  }

  redo(): string | undefined {
    return this.canRedo ? this.moveTo(this.position + 1, this.steps[this.position + 1].place) : undefined;
  }

  receive(snapshot: Snapshot): void {
    if (snapshot.serial <= this.latest.serial) return;
    this.latest = snapshot;
    this.follow();
  }

  /** Settles the clashes. All else is kept from both sides, and undo brings back what was given up. */
  resolve(keep: Side): void {
    const changes = this.changesOnDisk();
    const chosen = this.merged(this.step, changes, keep);
    this.adopt(changes);
    if (keep === "theirs") this.push(chosen.step);
  }

  /** `write` sends edits to the disk, and returns the game as it then is. */
  async save(write: (edits: FileEdit[]) => Promise<Snapshot>): Promise<void> {
    const saving = this.savable.map((file) => ({
      file,
      content: this.content(file),
      text: textOf(this.content(file)),
    }));
    const revisionOf = (file: string): string => this.snapshot.files[file].revision;
    this.isSaving = true;
    this.gesture = undefined;
    try {
      const snapshot = await write(saving.map(({ file, text }) => ({ file, revision: revisionOf(file), text })));
      for (const { file, content, text } of saving)
        this.markSaved(content, readOriginal(file, text, content.data, byPlace));
      if (snapshot.serial > this.latest.serial) this.latest = snapshot;
    } finally {
      this.isSaving = false;
      this.follow();
    }
  }

  /** A missing file may be written again. One that is broken holds work that cannot be merged yet. */
  private get savable(): string[] {
    const isBroken = (file: string): boolean =>
      this.unreadable.has(file) && this.snapshot.files[file].revision !== ABSENT;
    return this.unsaved.filter((file) => this.isWritable(file) && !isBroken(file));
  }

  private saved(file: string): Content {
    const content = this.disk.get(file) ?? unchanged(readOriginal(file, textIn(this.snapshot, file)));
    this.disk.set(file, content);
    return content;
  }

  private push(step: Step): void {
    this.steps.splice(++this.position, Infinity, step);
  }

  private moveTo(position: number, place: string | undefined): string | undefined {
    this.position = position;
    this.gesture = undefined;
    this.follow();
    return place;
  }

  /** Steps from before the edit get what the save has replaced, so that undo can go back past it. */
  private markSaved(written: Content, original: Original): void {
    const { file } = original;
    const [before, after] = [this.saved(file), unchanged(original)];
    this.disk.set(file, after);
    this.steps = this.steps.map((step) => {
      const content = step.files.get(file) ?? before;
      // A format may spell a title or a row its own way.
      return { ...step, files: new Map(step.files).set(file, content === written ? after : content) };
    });
  }

  /** Takes in the newest snapshot, unless that would cost unsaved work. News of our own save may precede its answer. */
  private follow(): void {
    if (this.isSaving || this.latest === this.snapshot) return;
    const changes = this.changesOnDisk();
    this.clashes = this.merged(this.step, changes, "mine").clashes;
    if (this.clashes.length === 0) this.adopt(changes);
  }

  /** Each file that has changed, by the name that it had. */
  private changesOnDisk(): Map<string, Original> {
    const changes = new Map<string, Original>();
    this.unreadable.clear();
    for (const [file, { original }] of this.disk) {
      const name = this.newNameOf(original) ?? file;
      try {
        const text = name in this.latest.files ? textIn(this.latest, name) : original.text;
        if (text !== original.text || name !== file) changes.set(file, readOriginal(name, text, original.data));
      } catch (error) {
        if (!(error instanceof GridotError)) throw error;
        this.unreadable.set(file, problemsOf(error));
      }
    }
    return changes;
  }

  /** A file was renamed if it is gone, and the game has gained one with its text. */
  private newNameOf({ file, text }: Original): string | undefined {
    const { files } = this.latest;
    if (files[file]?.revision) return undefined;
    return Object.keys(files).find((name) => !this.snapshot.files[name]?.revision && files[name].text === text);
  }

  private merged(step: Step, changes: Map<string, Original>, prefer: Side): { step: Step; clashes: Problem[] } {
    const files = new Map(step.files);
    const clashes: Problem[] = [];
    for (const [file, original] of changes) {
      const mine = files.get(file);
      if (!mine) continue;
      const merged = merge({ base: this.saved(file).data, mine: mine.data, theirs: original.data }, prefer);
      files.delete(file);
      files.set(original.file, { original, data: merged.value });
      clashes.push(...merged.clashes.map((message) => ({ file, message })));
    }
    return { step: { ...step, files }, clashes };
  }

  private adopt(changes: Map<string, Original>): void {
    this.steps = this.steps.map((step) => this.merged(step, changes, "mine").step);
    for (const [file, original] of changes) {
      this.disk.delete(file);
      this.disk.set(original.file, unchanged(original));
    }
    this.snapshot = this.latest;
    this.clashes = [];
  }
}

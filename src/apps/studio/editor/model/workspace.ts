import type { Problem } from "../../../../base/errors.ts";
import { type Content, type Original, readOriginal, textOf, unchanged } from "../../../../scene/edit/content.ts";
import { idOf, isEqual, valueAt, withValue } from "../../../../scene/edit/data.ts";
import { byPlace } from "../../../../scene/edit/ids.ts";
import { isLevel, itemsIn } from "../../../../scene/edit/levels.ts";
import type { Path } from "../../../../scene/json/document.ts";
import { type Answer, type Conflict, merge } from "../../files/merge.ts";
import { textIn } from "../../project/page-host.ts";
import { ABSENT, type FileEdit, type ProjectSnapshot } from "../../project/snapshot.ts";
import { type Candidate, DiskChanges, newLevelsIn } from "./disk-changes.ts";

/** A conflict that waits for the user's answer. */
export interface Question extends Conflict {
  readonly file: string;
  /** For a level that is gone: those that it may have become. */
  readonly candidates: readonly Candidate[];
}

/** The files at one point of the undo history. Those that it lacks are as on disk. */
interface Step {
  readonly files: ReadonlyMap<string, Content>;
  /** Where the edit that led here was made, to be shown when it is undone or redone. */
  readonly place?: string;
  /** The cache key of the loaded rules. Steps that differ only in levels' rows, titles and solutions share it. */
  readonly rules: object;
}

/** Without a value, the key is removed. */
export interface ValueChange {
  readonly file: string;
  readonly path: Path;
  readonly value?: unknown;
  /** It changes only a level's rows, title or solution, so the rules need not be loaded again. */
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
  /** Where unsaved work and the disk disagree. Until all are answered, the files stay as they were, and none is saved. */
  questions: readonly Question[] = [];
  /** The last snapshot that was merged in. */
  snapshot: ProjectSnapshot;
  /** Why a file cannot be read now. */
  unreadable: ReadonlyMap<string, readonly Problem[]> = new Map();
  /** Each file as it last could be read, so that work goes on while one is broken or missing. */
  private readonly disk = new Map<string, Content>();
  private latest: ProjectSnapshot;
  private steps: Step[] = [{ files: new Map(), rules: {} }];
  private position = 0;
  private gesture: unknown;
  private isSaving = false;
  /** What the user has answered about `latest`, by the key of the question. */
  private readonly answers = new Map<number, Answer>();
  private readonly links = new Map<number, Candidate>();

  constructor(snapshot: ProjectSnapshot) {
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
    return [...this.disk.keys()].filter((file) => !(file in this.snapshot.files));
  }

  get canSave(): boolean {
    return !this.isSaving && this.questions.length === 0 && this.savable.length > 0;
  }

  /** The snapshot as it would be after a save. A file that is not JSON brings no rules, so it stays as it was read. */
  get preview(): ProjectSnapshot {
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

  /** A file without the unsaved edits. Throws if it has never been readable. */
  saved(file: string): Content {
    const content = this.disk.get(file) ?? unchanged(readOriginal(file, textIn(this.snapshot, file)));
    this.disk.set(file, content);
    return content;
  }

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

  receive(snapshot: ProjectSnapshot): void {
    if (snapshot.serial <= this.latest.serial) return;
    this.latest = snapshot;
    this.answers.clear();
    this.links.clear();
    this.follow();
  }

  /** A candidate means "this is the same level". Undo brings back what "theirs" gives up. */
  answer({ key }: Question, answer: Answer | Candidate): void {
    if (typeof answer === "string") this.answers.set(key, answer);
    else this.links.set(key, answer);
    this.follow();
  }

  /** `write` sends edits to the disk, and returns the game as it then is. */
  async save(write: (edits: FileEdit[]) => Promise<ProjectSnapshot>): Promise<void> {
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

  /** Merges the newest snapshot in, unless that raises questions. Our own save's snapshot may arrive before its reply. */
  private follow(): void {
    if (this.isSaving || this.latest === this.snapshot) return;
    const { disk: known, unsaved, snapshot: before, latest, links, answers } = this;
    const { changed, lost, unreadable } = new DiskChanges({ known, unsaved, before, latest, links });
    const questions: Question[] = [];
    const given = new Map<number, Answer>();
    const ask = (conflict: Conflict, file: string, candidates: () => Candidate[]): Answer => {
      const { key, level } = conflict;
      const answer = answers.get(key) ?? (links.has(key) && level?.both && !level.overlap ? "both" : undefined);
      if (answer) given.set(key, answer);
      else questions.push({ ...conflict, file, candidates: level && !level.theirs ? candidates() : [] });
      return answer ?? "mine";
    };
    const answered = this.merged(this.step, changed, (conflict, file, original) =>
      ask(conflict, file, () => newLevelsIn(original, this.saved(file).data)),
    );
    for (const [file, candidates] of lost) {
      const [base, mine] = [this.saved(file), this.content(file)].map(({ data }) => itemsIn(data).find(isLevel));
      const key = idOf(this.saved(file).data as object);
      const conflict = mine && { key, message: "the game no longer has this file", level: { base, mine } };
      if (conflict && ask(conflict, file, () => candidates) === "theirs") answered.files.delete(file);
    }
    this.unreadable = unreadable;
    this.questions = questions;
    if (questions.length > 0) return;
    // The history keeps what the user gave up, for undo. Where nothing was asked, the disk wins in it.
    const inHistory = ({ key }: Conflict): Answer =>
      given.get(key) === "theirs" ? "mine" : (given.get(key) ?? "theirs");
    if (changed.size > 0) this.steps = this.steps.map((step) => this.merged(step, changed, inHistory));
    if ([...given.values()].includes("theirs")) {
      this.push(answered);
      this.gesture = undefined;
    }
    for (const file of changed.keys()) this.disk.delete(file);
    for (const original of changed.values()) this.disk.set(original.file, unchanged(original));
    this.snapshot = latest;
    answers.clear();
    links.clear();
    if (changed.size > 0) this.dropEmptySteps();
  }

  private merged(
    step: Step,
    changed: DiskChanges["changed"],
    resolve: (conflict: Conflict, file: string, theirs: Original) => Answer,
  ): Step & { files: Map<string, Content> } {
    const files = new Map(step.files);
    for (const [file, original] of changed) for (const name of [file, original.file]) files.delete(name);
    for (const [file, original] of changed) {
      const mine = step.files.get(file);
      if (!mine) continue;
      const versions = { base: this.saved(file).data, mine: mine.data, theirs: original.data };
      files.set(original.file, { original, data: merge(versions, (conflict) => resolve(conflict, file, original)) });
    }
    // A step may have gained or lost levels that its neighbours have not.
    return { ...step, files, rules: {} };
  }

  /** Removes the steps whose edit the disk has overwritten, so that each undo changes something. */
  private dropEmptySteps(): void {
    const dataIn = (step: Step, file: string): unknown => (step.files.get(file) ?? this.saved(file)).data;
    const isSame = (a: Step, b: Step): boolean =>
      [...a.files.keys(), ...b.files.keys()].every((file) => isEqual(dataIn(a, file), dataIn(b, file)));
    const isKept = this.steps.map((step, at) => at === 0 || !isSame(step, this.steps[at - 1]));
    if (!isKept[this.position]) this.gesture = undefined;
    this.position = isKept.slice(1, this.position + 1).filter(Boolean).length;
    this.steps = this.steps.filter((_, at) => isKept[at]);
  }
}

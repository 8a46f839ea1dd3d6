import { GridotError, type Problem } from "../../../base/errors.ts";
import { problemsOf } from "../project/page-host.ts";
import type { FileEdit, Snapshot } from "../project/snapshot.ts";
import { changedKeys, type Drawing, type FieldEdit, isEqual, isSameField, LARGEST_SIDE, sizeOf } from "./drawing.ts";
import { Glyphs } from "./glyphs.ts";
import { LevelFile } from "./level-file.ts";
import { emptyRoom } from "./resize.ts";
import { Rules } from "./rules.ts";

/** A level as one snapshot has it. */
interface Disk {
  readonly snapshot: Snapshot;
  readonly rules: Rules;
  readonly file: LevelFile;
}

function readDisk(snapshot: Snapshot, level: number): Disk {
  const rules = new Rules(snapshot, level);
  const file = new LevelFile(snapshot, rules.draft);
  const { width, height } = sizeOf(file.saved);
  if (Math.max(width, height) > LARGEST_SIDE)
    throw new GridotError(`this board is past the editor's limit of ${LARGEST_SIDE} × ${LARGEST_SIDE} cells`, {
      file: file.file,
    });
  return { snapshot, rules, file };
}

/** One level being edited: the drawing, its undo history, and how it stands to the disk. */
export class Workbench {
  /** Why the files cannot be loaded now. Meanwhile the drawing stays, by the last rules that could. */
  diskProblems: readonly Problem[] = [];
  /** A newer state of the files that clashes with unsaved work. */
  conflict: Disk | undefined;
  /** The newest snapshot, whether or not the drawing rests on it. */
  latest: Snapshot;
  private disk: Disk;
  private history: Drawing[];
  private position = 0;
  private gesture: unknown;
  private isSaving = false;
  private edited: { disk: Disk; fields: readonly FieldEdit[]; rules: Rules } | undefined;

  constructor(
    snapshot: Snapshot,
    readonly level: number,
  ) {
    this.disk = readDisk(snapshot, level);
    this.latest = snapshot;
    const { saved } = this.disk.file;
    const glyphs = new Glyphs(this.disk.rules.blank(1, 1));
    this.history = [saved.map.length === 0 && glyphs.swatches.length > 0 ? emptyRoom(saved, glyphs) : saved];
  }

  get drawing(): Drawing {
    return this.history[this.position];
  }

  get snapshot(): Snapshot {
    return this.disk.snapshot;
  }

  get file(): LevelFile {
    return this.disk.file;
  }

  /** With the drawing's fields in force, unless they break the scene; then the findings say so. */
  get rules(): Rules {
    const { disk, level } = this;
    const { fields } = this.drawing;
    if (fields.length === 0) return disk.rules;
    if (this.edited?.disk !== disk || this.edited.fields !== fields) {
      this.edited = { disk, fields, rules: disk.rules };
      try {
        this.edited.rules = new Rules(disk.snapshot, level, fields);
      } catch (error) {
        if (!(error instanceof GridotError)) throw error;
      }
    }
    return this.edited.rules;
  }

  get isDirty(): boolean {
    return changedKeys(this.drawing, this.file.saved).length > 0 || this.file.unsavedFields(this.drawing).length > 0;
  }

  get canSave(): boolean {
    if (this.isSaving || this.conflict || this.diskProblems.length > 0 || !this.isDirty) return false;
    return this.file.writable || changedKeys(this.drawing, this.file.saved).length === 0;
  }

  get canUndo(): boolean {
    return this.position > 0;
  }

  get canRedo(): boolean {
    return this.position < this.history.length - 1;
  }

  /** Changes of one `gesture`, such as a stroke, are undone together. */
  change(drawing: Drawing, gesture?: unknown): void {
    if (isEqual(drawing, this.drawing)) return;
    if (gesture === undefined || gesture !== this.gesture) this.position++;
    this.history.splice(this.position, Infinity, drawing);
    this.gesture = gesture;
    // A gesture that ends where it began is no step.
    if (!isEqual(drawing, this.history[this.position - 1]) || gesture === undefined) return;
    this.history.pop();
    this.undo();
  }

  undo(): void {
    this.gesture = undefined;
    if (this.canUndo) this.position--;
  }

  redo(): void {
    if (this.canRedo) this.position++;
  }

  /** Follows the disk, unless that would cost unsaved work. */
  receive(snapshot: Snapshot): void {
    if (snapshot.serial <= this.latest.serial) return;
    this.latest = snapshot;
    // News of our own save may come before its answer.
    if (!this.isSaving) this.follow(snapshot);
  }

  private follow(snapshot: Snapshot): void {
    try {
      const disk = readDisk(snapshot, this.level);
      const levelChanged =
        changedKeys(disk.file.saved, this.file.saved).length > 0 || disk.file.file !== this.file.file;
      const { file, drawing, isDirty } = this;
      const isTouched = (edit: FieldEdit): boolean =>
        !isEqual(file.ownerOf(edit), disk.file.ownerOf(edit)) ||
        !isEqual(file.valueOnDisk(edit), disk.file.valueOnDisk(edit));
      const clashes = (levelChanged && isDirty) || file.unsavedFields(drawing).some(isTouched);
      this.diskProblems = [];
      this.conflict = clashes ? disk : undefined;
      if (clashes) return;
      this.disk = disk;
      this.forgetFields(isTouched);
      if (levelChanged) this.change(disk.file.saved);
    } catch (error) {
      this.diskProblems = problemsOf(error);
    }
  }

  /** Ends a conflict. Undo brings back a drawing that was given up. */
  resolve(keep: "mine" | "theirs"): void {
    if (!this.conflict) return;
    const before = this.file;
    this.disk = this.conflict;
    this.conflict = undefined;
    this.forgetFields((edit) => !isEqual(before.ownerOf(edit), this.file.ownerOf(edit)));
    if (keep === "theirs") this.change(this.file.saved);
  }

  /** `write` sends edits to the disk, and returns the game as it then is. */
  async save(write: (edits: FileEdit[]) => Promise<Snapshot>): Promise<void> {
    const { drawing, file } = this;
    const former = file.unsavedFields(drawing).map((edit) => ({ ...edit, value: file.valueOnDisk(edit) }));
    this.isSaving = true;
    try {
      this.disk = readDisk(await write(file.editsFor(drawing)), this.level);
      this.markSaved(drawing, former);
    } finally {
      this.isSaving = false;
      if (this.latest.serial > this.snapshot.serial) this.follow(this.latest);
      else this.latest = this.snapshot;
    }
  }

  /** Each step gets the values that the save has replaced, so that undo can go back past it. */
  private markSaved(drawing: Drawing, former: readonly FieldEdit[]): void {
    this.gesture = undefined;
    this.history = this.history.map((step) => {
      const missing = former.filter((edit) => !step.fields.some((other) => isSameField(edit, other)));
      // A format may spell a title or a row its own way.
      return { ...(step === drawing ? this.file.saved : step), fields: [...step.fields, ...missing] };
    });
  }

  private forgetFields(isStale: (edit: FieldEdit) => boolean): void {
    this.history = this.history.map((step) => ({ ...step, fields: step.fields.filter((edit) => !isStale(edit)) }));
  }
}

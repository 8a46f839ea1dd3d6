import { formatProblem, GridotError, type Problem } from "../../../../base/errors.ts";
import { Levels } from "../../../../game/levels.ts";
import { textOf } from "../../../../scene/edit/content.ts";
import { isEqual, valueAt } from "../../../../scene/edit/data.ts";
import { canHoldSolution } from "../../../../scene/edit/list-formats.ts";
import { isObject, type JsonObject } from "../../../../scene/json/document.ts";
import { attempt, nothingWanted, pageHost } from "../../project/page-host.ts";
import type { FileEdit, ProjectSnapshot, Wanted } from "../../project/snapshot.ts";
import { type Drawing, LARGEST_SIDE, sizeOf } from "../painting/drawing.ts";
import { Glyphs } from "../painting/glyphs.ts";
import type { Change } from "../painting/paint.ts";
import { Painter } from "../painting/painter.ts";
import { emptyRoom } from "../painting/resize.ts";
import { LevelRules } from "./level-rules.ts";
import { changeIn, sharedScene } from "./locations.ts";
import { type Entry, type FileLocation, outlineOf } from "./outline.ts";
import { mendStaleSolutions } from "./stale-solutions.ts";
import { type ValueChange, Workspace } from "./workspace.ts";

/** The rules of one level, and the files that they were loaded from. */
export interface OpenLevel {
  readonly preview: ProjectSnapshot;
  readonly rules: LevelRules;
  readonly glyphs: Glyphs;
}

/** The game as one state of its files has it. Levels load when they are opened. */
interface Loaded {
  readonly snapshot: ProjectSnapshot;
  readonly preview: ProjectSnapshot;
  readonly missed: Wanted;
  readonly levels: ReturnType<typeof attempt<Levels>>;
  readonly opened: Map<number, ReturnType<typeof attempt<OpenLevel>>>;
}

const DRAWING_KEYS = ["title", "map", "target", "solution"] as const;

/** What turns a level's drawing into another. */
function changesTo({ location, data }: Entry, before: Drawing, after: Drawing): ValueChange[] {
  const changed = DRAWING_KEYS.filter((key) => !isEqual(before[key], after[key]));
  // A level with a map of its own inherits no target, so the two go together.
  const inherits = changed.some((key) => key !== "title") && valueAt(data, ["map"]) === undefined;
  const keys = DRAWING_KEYS.filter((key) => changed.includes(key) || (inherits && key !== "title"));
  return keys.map((key) => ({
    ...changeIn(location, [key], after[key]?.length ? after[key] : undefined),
    isDrawn: !inherits,
  }));
}

/** A game being edited: its files, its list of levels and messages, and which of those is open. It uses no DOM. */
export class Editor {
  readonly workspace: Workspace;
  /** Why the last edit did not do all that was asked. */
  notice: string | undefined;
  /** By entry: the last solution that the solver found, which may replace a stored one that no longer wins. */
  readonly foundSolutions = new Map<string, Drawing["solution"]>();
  private readonly loads = new WeakMap<object, Loaded>();
  private listing: string | undefined;
  private outlined: { step: object; loaded: Loaded; entries: Entry[] } | undefined;
  private cursor: { key: string; index: number } | undefined;
  private lastGood: { key: string; level: OpenLevel } | undefined;

  constructor(
    snapshot: ProjectSnapshot,
    private readonly changed = (): void => {},
  ) {
    this.workspace = new Workspace(snapshot);
    const isNew = isEqual(valueAt(this.entry.data, ["map"]), []);
    if (isNew && this.level?.glyphs.swatches.length) this.addBoard();
    this.workspace.forgetHistory();
    const { level = 1 } = snapshot.session;
    if (level > this.entry.number) this.openLevel(level);
  }

  /** The game's own file. */
  get file(): string {
    const { session, shipped } = this.workspace.snapshot;
    return Object.hasOwn(shipped, session.game) ? shipped[session.game] : session.game;
  }

  /** The files as they would be after a save. */
  get preview(): ProjectSnapshot {
    return this.loaded.preview;
  }

  get outline(): readonly Entry[] {
    const { loaded, workspace, file } = this;
    if (this.outlined?.step === workspace.step && this.outlined.loaded === loaded) return this.outlined.entries;
    const shared = attempt(() => loaded.levels.value?.shared()).value;
    const lister = shared?.data.levels && shared.sources.find(({ data }) => (data as JsonObject).levels)?.file;
    if (shared)
      this.listing = lister && workspace.content(lister as string).original.isJson ? (lister as string) : undefined;
    this.outlined = { step: workspace.step, loaded, entries: outlineOf(workspace, file, this.listing) };
    return this.outlined.entries;
  }

  /** When the open entry is gone, the one in its place is open. */
  get entry(): Entry {
    const { outline, cursor } = this;
    const asked = this.workspace.snapshot.session.level ?? 1;
    const found = outline.findIndex(({ key, number, message }) =>
      cursor ? key === cursor.key : number === asked && message === undefined,
    );
    const index = found >= 0 ? found : Math.min(cursor?.index ?? Infinity, outline.length - 1);
    if (cursor || this.loaded.levels.value) this.cursor = { key: outline[index].key, index };
    return outline[index];
  }

  /** The open level's rules. While a change has broken them, these are the last that loaded. */
  get level(): OpenLevel | undefined {
    const { key } = this.entry;
    const level = this.load(this.entry).value;
    if (level) this.lastGood = { key, level };
    return this.lastGood?.key === key ? this.lastGood.level : undefined;
  }

  /** Why the open level cannot be loaded from its files as they are now. */
  get problems(): readonly Problem[] {
    const { workspace, outline, level } = this;
    const used = [...outline.map(({ location }) => location), ...(level?.rules.draft.sources ?? [])].map(
      ({ file }) => file,
    );
    const unreadable = [...new Set([...used, ...workspace.unsaved])].flatMap(
      (file) => workspace.unreadable.get(file) ?? [],
    );
    const isWaiting = Object.values(this.loaded.missed).flat().length > 0;
    const all = [...unreadable, ...(isWaiting ? [] : this.load(this.entry).problems)];
    return [...new Map(all.map((problem) => [formatProblem(problem), problem])).values()];
  }

  /** Why unsaved work cannot be written in its file's format. */
  get formatErrors(): readonly Problem[] {
    const { workspace } = this;
    return workspace.unsaved.flatMap((file) => attempt(() => textOf(workspace.content(file))).problems);
  }

  /** The files that the edits name, and the server does not follow yet. */
  get wanted(): Wanted {
    const { missed } = this.loaded;
    return { ...missed, files: [...new Set([...missed.files, ...this.workspace.unfollowed])] };
  }

  /** The open level's own part, unless it is a message or another program's file. */
  get drawing(): Drawing | undefined {
    const { entry, level } = this;
    if (!level || entry.message !== undefined || !isObject(entry.data)) return undefined;
    const own = entry.data as Partial<Drawing>;
    const { map = [], target, solution } = (own.map ? own : level.rules.draft.data) as Partial<Drawing>;
    const isRows = (rows: unknown): boolean => Array.isArray(rows) && rows.every((row) => typeof row === "string");
    return isRows(map) && isRows(target ?? []) ? { title: own.title ?? "", map, target, solution } : undefined;
  }

  /** Whether the open level's file can hold such a solution. */
  canHold(solution: Drawing["solution"]): boolean {
    return this.drawing !== undefined && canHoldSolution(this.entry.holds, solution);
  }

  open(key: string | undefined): void {
    const index = this.outline.findIndex((entry) => entry.key === key);
    if (index >= 0) this.cursor = { key: key as string, index };
    this.notice = undefined;
    this.changed();
  }

  /** Opens a level by its number, from 1. */
  openLevel(number: number): void {
    const levels = this.outline.filter(({ message }) => message === undefined);
    this.open((levels[number - 1] ?? levels.at(-1))?.key);
    if (number > levels.length) this.notice = `There is no level ${number}. This is the last.`;
  }

  /** Changes the open level. With `layer`, only that layer of its cells. */
  draw(change: Change, gesture?: unknown, layer?: number): void {
    const plan = (): ValueChange[] => {
      const { entry, drawing, level } = this;
      if (!drawing || !level) return [];
      const painter = new Painter(level.glyphs, { layer, mayAdd: sharedScene(this) !== undefined });
      const next = change(drawing, painter);
      const { missingMix, added, needs } = painter;
      this.notice = missingMix && `No glyph of the legend stands for ${missingMix}, so that cell is unchanged.`;
      const rows = [...next.map, ...(next.target ?? [])].join("");
      const used = Object.entries(added).filter(([glyph]) => rows.includes(glyph));
      const entries = used.map(([glyph, value]) =>
        changeIn(sharedScene(this, needs) as FileLocation, ["legend", glyph], value),
      );
      return [...changesTo(entry, drawing, next), ...entries];
    };
    this.workspace.edit(plan, { gesture, place: this.entry.key });
    this.changed();
  }

  addBoard(): void {
    this.draw((drawing, { glyphs }) => ({ ...drawing, ...emptyRoom(glyphs) }));
  }

  /** Changes any values of the files, as one step. */
  set(changes: readonly ValueChange[], gesture?: unknown): void {
    this.notice = undefined;
    this.workspace.edit(() => changes, { gesture, place: this.entry.key });
    this.changed();
  }

  async save(write: (edits: FileEdit[]) => Promise<ProjectSnapshot>): Promise<void> {
    if (!this.workspace.canSave) return;
    mendStaleSolutions(this);
    await this.workspace.save(write);
  }

  undo(): void {
    this.open(this.workspace.undo());
  }

  redo(): void {
    this.open(this.workspace.redo());
  }

  /** The rules of any level of the outline. */
  load({ rulesOf, location, data }: Entry): ReturnType<typeof attempt<OpenLevel>> {
    const { preview, levels, opened } = this.loaded;
    const level =
      opened.get(rulesOf) ??
      attempt(() => {
        if (!levels.value) throw new GridotError(levels.problems);
        const rules = new LevelRules(levels.value, rulesOf);
        const { width, height } = sizeOf({ title: "", map: [], ...(rules.draft.data as Partial<Drawing>) });
        if (data && Math.max(width, height) > LARGEST_SIDE)
          throw new GridotError(`this board is past the editor's limit of ${LARGEST_SIDE} × ${LARGEST_SIDE} cells`, {
            file: location.file,
          });
        return { preview, rules, glyphs: new Glyphs(rules.withoutRows()) };
      });
    opened.set(rulesOf, level);
    return level;
  }

  private get loaded(): Loaded {
    const { snapshot, step } = this.workspace;
    const known = this.loads.get(step.rules);
    if (known?.snapshot === snapshot) return known;
    const [preview, missed] = [this.workspace.preview, nothingWanted()];
    const levels = attempt(() => new Levels(pageHost(preview, missed), snapshot.session.game));
    const loaded = { snapshot, preview, missed, levels, opened: new Map() };
    this.loads.set(step.rules, loaded);
    return loaded;
  }
}

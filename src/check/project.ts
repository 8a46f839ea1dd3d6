import type { ReadGame } from "../formats/puzzlescript/read.ts";
import { Game } from "../game/game.ts";
import { Levels, readGame } from "../game/levels.ts";
import { openGame } from "../game/open.ts";
import { isSave } from "../game/save.ts";
import type { Host } from "../scene/host.ts";
import type { JsonObject } from "../scene/json/document.ts";
import type { Scene } from "../scene/scene.ts";
import { whyUnplayable } from "../solver/players/playable.ts";
import { collecting, type Finding, keyOf } from "./finding.ts";
import { type CheckOptions, checkLevel } from "./level/level.ts";
import { checkNames } from "./level/names.ts";
import { loadPartly } from "./partial-load.ts";

export interface ProjectCheckOptions extends CheckOptions {
  /** Called for each level without mistakes; it may report more. */
  onValidLevel?(game: Game, project: ProjectCheck): void;
}

/** Errors that are expected when a scene that is meant to be instanced is checked on its own. */
const NEEDS_CONTEXT = /0 × 0 board|^no node |has no position|^no prefab or glyph|^unknown look/;
/** Errors that are expected when a file of art is checked without its game. */
const NEEDS_GAME = /^unknown (field|signal|state value|sprite|sheet)|has no colour/;

interface Entry {
  readonly levels: Levels;
  readonly file: string;
  readonly kind: "list" | "level" | "part";
}

/** Checks a set of files as a whole: each level once, under the game that lists it, and each mistake once. */
export class ProjectCheck {
  /** Remarks that are not mistakes. */
  readonly notes: Finding[] = [];
  levelCount = 0;
  private readonly found = new Map<string, Finding>();
  /** Files that another one has read, and those among them that are its levels. */
  private readonly used = new Set<string>();
  private readonly listed = new Set<string>();

  /** `host` must give each file one name. */
  constructor(
    private readonly host: Host,
    private readonly options: ProjectCheckOptions = {},
  ) {}

  /** By file, then by line. */
  get findings(): Finding[] {
    return [...this.found.values()].sort(byPlace);
  }

  report(findings: readonly Finding[]): void {
    for (const finding of findings) if (!this.found.has(keyOf(finding))) this.found.set(keyOf(finding), finding);
  }

  check(files: readonly string[]): void {
    const unopened = new Map<string, Finding[]>();
    const entries = files.flatMap((file) => {
      const findings: Finding[] = [];
      unopened.set(file, findings);
      return collecting(findings, { file }, () => this.open(file, findings)) ?? [];
    });
    for (const entry of entries) if (entry.kind === "list") this.checkEntry(entry);
    for (const [file, findings] of unopened) if (!this.listed.has(file)) this.report(findings);
    for (const entry of entries) if (entry.kind === "level" && !this.listed.has(entry.file)) this.checkEntry(entry);
    for (const entry of entries) if (entry.kind === "part" && !this.used.has(entry.file)) this.checkEntry(entry);
  }

  private open(file: string, findings: Finding[]): Entry | undefined {
    const text = readGame(this.host, file);
    if (isSave(text)) {
      const { notice } = openGame(this.host, file, {}, text);
      if (notice) findings.push({ file, message: notice });
      return undefined;
    }
    const read = (other: string): string => {
      this.used.add(other);
      return this.host.read(other);
    };
    const levels = new Levels({ ...this.host, read }, file, text);
    // A collection is read level by level, and so are its mistakes.
    const shared = collecting([], { file }, levels.shared);
    this.notes.push(...((shared?.sources[0] as Partial<ReadGame> | undefined)?.warnings ?? []));
    if (shared && (shared.sources[0].data as JsonObject).levels !== undefined) return { levels, file, kind: "list" };
    return { levels, file, kind: !shared || standsAlone(shared.data) ? "level" : "part" };
  }

  private checkEntry({ levels, file, kind }: Entry): void {
    for (const [index, level] of levels.all.entries()) {
      const findings: Finding[] = [];
      const draft = collecting(findings, { file }, level.draft);
      if (kind === "list") this.listed.add(draft?.sources[0].file ?? findings[0].file ?? file);
      const isPart = draft !== undefined && !standsAlone(draft.data);
      const scene = draft && collecting(findings, { file }, () => levels.scene(index + 1));
      if (!isPart) this.levelCount++;
      if (scene) findings.push(...this.checkScene(scene, isPart, true));
      else if (draft) {
        const rest = loadPartly(level, this.host, { game: file, level: index + 1 }, findings);
        if (rest) findings.push(...this.checkScene(rest, isPart, false));
      }
      const isArt = isPart && ["legend", "nodes", "prefabs"].every((key) => draft.data[key] === undefined);
      const isOwnFault = ({ message }: Finding): boolean =>
        !(isPart && NEEDS_CONTEXT.test(message)) && !(isArt && NEEDS_GAME.test(message));
      this.report(findings.filter(isOwnFault));
      if (scene && !isPart && findings.length === 0) this.handleValidLevel(new Game(scene));
    }
  }

  private handleValidLevel(game: Game): void {
    if (game.status === "won")
      this.notes.push({ ...game.scene.locate(["map"]), message: "this level is won before the first move" });
    const reason = game.player && whyUnplayable(game.scene);
    if (reason)
      this.notes.push({ ...game.scene.locate(["players"]), message: `the computer cannot play this game: ${reason}` });
    this.options.onValidLevel?.(game, this);
  }

  private checkScene(scene: Scene, isPart: boolean, play: boolean): Finding[] {
    const onNote = (note: Finding): void => {
      if (!this.notes.some((other) => keyOf(other) === keyOf(note))) this.notes.push(note);
    };
    if (!isPart || scene.data.legend === undefined) return checkLevel(scene, { ...this.options, play, onNote });
    // Rules without a map cannot be played.
    const findings: Finding[] = [];
    checkNames(scene, (path, message) => findings.push({ ...scene.locate(path), message }));
    return findings;
  }
}

function byPlace(a: Finding, b: Finding): number {
  if (a.file !== b.file) return String(a.file) < String(b.file) ? -1 : 1;
  return (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0);
}

/** Whether a scene is a level or a game without a board, and not a base, a prefab or art for another scene. */
function standsAlone({ map, legend, input }: JsonObject): boolean {
  return map !== undefined || (legend === undefined && input !== undefined);
}

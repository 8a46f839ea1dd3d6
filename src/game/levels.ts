import { GridotError, type Place, placed } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { quote, suggest } from "../base/wording.ts";
import { readPuzzleScript } from "../formats/puzzlescript/read.ts";
import { detectFormat, readLevels } from "../formats/read.ts";
import { readTiled } from "../formats/tiled/read.ts";
import { AssetReader } from "../scene/art/files.ts";
import type { Host, ScriptModules } from "../scene/host.ts";
import { type Document, isObject, type JsonObject, type Path, subdocument } from "../scene/json/document.ts";
import { parseJson } from "../scene/json/json.ts";
import { type Draft, graft, locateIn } from "../scene/resolve/draft.ts";
import { expandInstances } from "../scene/resolve/instances.ts";
import { link } from "../scene/resolve/link.ts";
import { override } from "../scene/resolve/merge.ts";
import { assertVersion, Resolver, SCENE_VERSION } from "../scene/resolve/resolver.ts";
import type { Scene } from "../scene/scene.ts";
import { type LevelName, levelNumber } from "../tree/destination.ts";
import type { LoadOptions } from "./load-options.ts";

/** A file, and a path into its data. A collection's data is `{ levels: […] }`. */
export interface LevelHome {
  readonly file: string;
  readonly path: Path;
}

export interface Level {
  /** Where the level is written. A level from an inherited list has none. */
  readonly home?: LevelHome;
  /** What the game's `levels` say between the level before and this one. */
  readonly messages: readonly string[];
  /** Resolved but unchecked, which is enough for a menu. */
  draft(): Draft;
}

/** Each level of a file in any format, read when it is asked for. */
export function readDocuments(host: Host, file: string, text = host.read(file)): (() => Document)[] {
  const format = detectFormat(text);
  // Each cell of a map's layers is a value.
  if (format === "tiled") return [() => readTiled(text, file, host, (json, name) => parseJson(json, name, Infinity))];
  if (format === "json" || format === "puzzlescript") {
    const document = format === "json" ? parseJson(text, file) : readPuzzleScript(text, file);
    return [() => document];
  }
  return readLevels(text, file).map((read) => () => ({ file, ...read() }));
}

interface LevelReader {
  readonly read: () => Document;
  readonly home?: LevelHome;
}

function withHomes(documents: readonly (() => Document)[], text: string, file: string): LevelReader[] {
  const isJson = detectFormat(text) === "json";
  return documents.map((read, index) => ({ read, home: { file, path: isJson ? [] : ["levels", index] } }));
}

/** A game's levels in order: those that a scene lists, those of a collection, or the file's only one. */
export class Levels {
  readonly all: Level[] = [];
  /** What the game says after its last level. */
  readonly closingMessages: string[] = [];
  /** The scene that the levels share, resolved but unchecked: its title, looks and keys. */
  readonly shared: () => Draft;
  private readonly resolver: Resolver;
  private readonly files: AssetReader;
  private readonly modules = new Map<string, ScriptModules>();

  /** `game` is a shipped scene's name or a file. `text` stands in for the file's content. */
  constructor(
    private readonly host: Host,
    readonly game: string,
    text?: string,
    private readonly overrides: LoadOptions["set"] = {},
  ) {
    this.files = new AssetReader(host);
    this.resolver = new Resolver(host, (file) => readDocuments(host, file)[0]());
    const file = host.shippedScenes().get(game) ?? game;
    const content = text ?? readGame(host, game);
    const documents = readDocuments(host, file, content);
    this.shared = () => this.resolver.resolve(documents[0]());
    const first = documents.length === 1 ? this.shared() : undefined;
    if (first?.data.levels !== undefined) this.addListed(first);
    else
      for (const { read, home } of withHomes(documents, content, file))
        this.add(() => first ?? this.resolver.resolve(read()), home);
  }

  get count(): number {
    return this.all.length;
  }

  /** The game's own title, if it has one: the first level of a collection does not name the collection. */
  get title(): string | undefined {
    const { title, levels } = this.shared().data;
    return typeof title === "string" && (levels !== undefined || this.count === 1) ? title : undefined;
  }

  /** Whether the last level comes again for ever. */
  get isEndless(): boolean {
    return this.overridden(this.shared()).data.endless === true;
  }

  /** Level `number`, from 1, checked and ready to play. An editor may `change` it before it is checked. */
  scene(number = 1, change = (draft: Draft): Draft => draft): Scene {
    const level = this.all[(number > this.count && this.isEndless ? this.count : number) - 1];
    if (!level) {
      const levels = this.count === 1 ? "only 1 level" : `levels 1 to ${this.count}`;
      throw new GridotError(`there is no level ${number}; this has ${levels}`, { file: this.game });
    }
    const draft = change(expandInstances(this.overridden(level.draft()), this.resolver));
    const next = (chosen?: LevelName): Scene | undefined => this.after(number, chosen);
    return link(
      draft,
      (ids) => this.loadScripts(ids),
      { game: this.game, level: number, set: this.overrides, next },
      this.files,
    );
  }

  /** The level that follows level `number`, or the one that a script has chosen in its place. */
  after(number: number, chosen?: LevelName): Scene | undefined {
    if (chosen) return this.scene(levelNumber(chosen, () => this.all.map(({ draft }) => draft().data.title)));
    return number < this.count || this.isEndless ? this.scene(number + 1) : undefined;
  }

  private loadScripts(ids: readonly string[]): ScriptModules {
    const key = ids.join("\n");
    const modules = this.modules.get(key) ?? this.host.loadScripts(ids);
    this.modules.set(key, modules);
    return modules;
  }

  private overridden(draft: Draft): Draft {
    let { data, sources } = draft;
    for (const [dotted, value] of Object.entries(this.overrides ?? {})) {
      const place = { file: `--set ${dotted}` };
      try {
        if (dotted.split(".").length > LIMITS.nesting)
          throw new GridotError(`this path is past the limit of ${LIMITS.nesting} levels`, { file: "--set" });
        if (/^(?:extends|levels)(?:\.|$)/.test(dotted))
          throw new GridotError("this key is followed before --set applies; change it in the file");
        const changed = override(data, dotted, value);
        data = changed.data as JsonObject;
        sources = [graft(changed.path, value, place.file, () => place), ...sources];
      } catch (error) {
        throw placed(error, place);
      }
    }
    return { data, sources };
  }

  private add(draft: () => Draft, home?: LevelHome): void {
    this.all.push({ messages: this.closingMessages.splice(0), draft, home });
  }

  private addListed(game: Draft): void {
    const { levels } = game.data;
    const refusal = (message: string): GridotError => new GridotError(message, locateIn(game, ["levels"]));
    if (!Array.isArray(levels)) throw refusal('"levels" must be a list in [ ]');
    const owner = game.sources.find(({ data }) => (data as JsonObject).levels === levels) as Document;
    // An inherited level's recorded moves were made under other rules.
    const isOwn = owner === game.sources[0];
    const dropped = isOwn ? ["levels"] : ["levels", "solution", "progress"];
    for (const [index, entry] of levels.entries()) {
      if (isObject(entry) && typeof entry.message === "string" && Object.keys(entry).length === 1)
        this.closingMessages.push(entry.message);
      else
        for (const { read, home } of this.readEntry(entry, owner, index))
          this.add(() => this.under(game, read(), dropped), isOwn ? home : undefined);
    }
    if (this.count === 0) throw refusal('"levels" has no level; add one, or give the scene a "map"');
  }

  /** A broken entry throws only when it is read, so that the other levels can still be played. */
  private readEntry(entry: unknown, owner: Document, index: number): LevelReader[] {
    const path = ["levels", index];
    const place = (): Place => owner.locate(path);
    if (isObject(entry))
      return [
        {
          read: () => subdocument(owner, path, { version: SCENE_VERSION, ...entry }),
          home: { file: owner.file, path },
        },
      ];
    try {
      if (typeof entry !== "string")
        throw new GridotError('a level is a file\'s path, { "map": … } or { "message": … }', place());
      const file = this.resolver.fileOf(entry, owner.file);
      const text = this.resolver.reading(entry, place, () => this.host.read(file));
      return withHomes(readDocuments(this.host, file, text), text, file);
    } catch (error) {
      const read = (): never => {
        throw error;
      };
      return [{ read }];
    }
  }

  /** A level is played by the rules of the game that lists it, unless it extends a scene that the game does not. */
  private under(game: Draft, level: Document, dropped: readonly string[]): Draft {
    assertVersion(level, SCENE_VERSION);
    const { resolver } = this;
    const isOwn = (name: string): boolean =>
      game.sources.some(({ file }) => file === resolver.fileOf(name, level.file));
    const draft = resolver.baseNames(level).every(isOwn) ? resolver.extend([game], level) : resolver.resolve(level);
    const data = Object.fromEntries(Object.entries(draft.data).filter(([key]) => !dropped.includes(key)));
    return { data, sources: draft.sources };
  }
}

/** The text of a shipped scene or a file. */
export function readGame(host: Host, game: string): string {
  const shipped = host.shippedScenes();
  try {
    return host.read(shipped.get(game) ?? game);
  } catch (error) {
    if (!(error instanceof GridotError) || /[./\\]/.test(game)) throw error;
    const advice = `and no shipped game is named ${quote(game)}; ${suggest(game, shipped.keys())}`;
    throw new GridotError(`${error.problems[0].message}, ${advice}`, { file: game });
  }
}

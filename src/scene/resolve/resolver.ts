import { GridotError, type Place } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { quote, suggest } from "../../base/wording.ts";
import { mapFiles } from "../art/files.ts";
import { type Host, SHIPPED_SCRIPT } from "../host.ts";
import { type Document, isObject, type JsonObject } from "../json/document.ts";
import { mapNodes } from "../nodes.ts";
import type { Draft } from "./draft.ts";
import { merge } from "./merge.ts";
import { openerOf } from "./openers.ts";

export const SCENE_VERSION = 1;

/** What belongs to one map, and so is not inherited by a scene that brings its own. */
export const LEVEL_KEYS = ["map", "target", "scenery", "levels", "solution", "intent", "progress", "notes"];

export const isScriptFile = (reference: string): boolean => /\.[cm]?[jt]s(#|$)/i.test(reference);

export function assertVersion({ data, locate }: Document, supported: number): void {
  if (!isObject(data)) throw new GridotError('a scene is an object, such as { "version": 1, … }', locate([]));
  const { version } = data;
  if (version === supported) return;
  if (version === undefined) throw new GridotError(`the version is missing; add "version": ${supported}`, locate([]));
  const advice = typeof version === "number" && version > supported ? "update Gridot" : `write "version": ${supported}`;
  throw new GridotError(
    `this Gridot reads version ${supported}, not ${JSON.stringify(version).slice(0, 20)}; ${advice}`,
    locate(["version"]),
  );
}

const shippedDrafts = new WeakMap<Host, Map<string, Draft>>();

/** Neither a shipped scene nor a draft ever changes, so all games of a process can share one. */
function shippedDraftsOf(host: Host): Map<string, Draft> {
  const drafts = shippedDrafts.get(host) ?? new Map();
  shippedDrafts.set(host, drafts);
  return drafts;
}

/** Follows `extends`, reading each file once. */
export class Resolver {
  private readonly drafts = new Map<string, Draft>();
  private readonly opening: string[] = [];

  constructor(
    readonly host: Host,
    private readonly readDocument: (file: string) => Document,
  ) {}

  /** The file of a shipped scene's name, or of a path from `from`. */
  fileOf(reference: string, from: string): string {
    return this.host.shippedScenes().get(reference) ?? this.host.resolve(from, reference);
  }

  /** A scene file with all that it extends. `place` is where it was named. */
  open(file: string, place: () => Place, reference = file): Draft {
    const isShipped = [...this.host.shippedScenes().values()].includes(file);
    const drafts = isShipped ? shippedDraftsOf(this.host) : this.drafts;
    let draft = drafts.get(file);
    if (draft) return draft;
    if (this.opening.includes(file))
      throw new GridotError(`"extends" goes in a circle: ${[...this.opening, file].join(" → ")}`, place());
    if (this.opening.length >= LIMITS.nesting)
      throw new GridotError(`"extends" is nested past the limit of ${LIMITS.nesting} files`, place());
    this.opening.push(file);
    try {
      draft = this.resolve(this.reading(reference, place, () => this.readDocument(file)));
    } finally {
      this.opening.pop();
    }
    drafts.set(file, draft);
    return draft;
  }

  /** Runs `read`, and reports a file that cannot be read at the place that names it. */
  reading<T>(reference: string, place: () => Place, read: () => T): T {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof GridotError) || error.problems[0].line) throw error;
      const advice = /[./\\]/.test(reference) ? "" : `; ${suggest(reference, this.host.shippedScenes().keys())}`;
      throw new GridotError(`cannot use ${quote(reference)}: ${error.problems[0].message}${advice}`, place());
    }
  }

  resolve(document: Document): Draft {
    assertVersion(document, SCENE_VERSION);
    const bases = this.baseNames(document).map((name) =>
      this.open(this.fileOf(name, document.file), () => document.locate(["extends"]), name),
    );
    if (!document.format) return this.extend(bases, document);
    return this.extend(bases, {
      ...document,
      data: { extends: this.baseNames(document)[0], ...(document.data as JsonObject) },
    });
  }

  baseNames({ data, format, locate }: Document): string[] {
    if (format) return [openerOf(this.host, format)];
    const names = [(data as JsonObject).extends ?? []].flat();
    if (names.length > LIMITS.nesting)
      throw new GridotError(`"extends" is past the limit of ${LIMITS.nesting} scenes`, locate(["extends"]));
    if (names.every((name) => typeof name === "string")) return names;
    throw new GridotError('"extends" must be the name or path of a scene, or a list of them', locate(["extends"]));
  }

  /** `document` on top of `bases`, whatever its own `extends` says. */
  extend(bases: readonly Draft[], document: Document): Draft {
    const { extends: _bases, opens: _formats, ...own } = this.anchor(document);
    const inherited = bases.slice(1).reduce((all, base) => merge(all, base.data), { ...bases[0]?.data });
    const further = document.within?.(inherited, this.host);
    Object.assign(own, further?.data);
    if (own.map !== undefined || own.levels !== undefined) for (const key of LEVEL_KEYS) delete inherited[key];
    // A generator's levels are made for one set of rules, which a game with levels of its own may have changed.
    if (own.levels !== undefined) delete inherited.generator;
    const data = merge(inherited, own);
    // Inherited systems and components need their scripts, so this one list adds up.
    if (Array.isArray(own.scripts ?? []))
      data.scripts = [...new Set([...bases.flatMap((base) => base.data.scripts ?? []), ...[own.scripts ?? []].flat()])];
    const documents = further ? [document, { file: document.file, ...further }] : [document];
    return { data, sources: [...new Set([...documents, ...bases.toReversed().flatMap((base) => base.sources)])] };
  }

  /** A document's data with its relative paths resolved. */
  private anchor({ data, file }: Document): JsonObject {
    const script = (reference: unknown): unknown => {
      if (typeof reference !== "string" || !isScriptFile(reference) || reference.startsWith(SHIPPED_SCRIPT))
        return reference;
      const [, path, name = ""] = /^(.*?)(#\w*)?$/s.exec(reference) as string[];
      return this.host.scriptId(this.host.resolve(file, path)) + name;
    };
    const scene = mapNodes(data as JsonObject, (node) => {
      const copy = { ...node };
      if (node.script) copy.script = script(node.script);
      if (typeof node.instance === "string" && /[./\\]/.test(node.instance))
        copy.instance = this.host.resolve(file, node.instance);
      return copy;
    });
    if (Array.isArray(scene.scripts)) scene.scripts = scene.scripts.map(script);
    return mapFiles(scene, (reference) => this.host.resolve(file, reference));
  }
}

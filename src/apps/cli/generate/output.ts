// New levels as files, or as one collection on stdout.

import { existsSync, mkdirSync, statSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { GridotError } from "../../../base/errors.ts";
import { grouped, printable } from "../../../base/wording.ts";
import type { LevelData } from "../../../formats/level.ts";
import { FORMATS } from "../../../formats/text/spelling.ts";
import { jsonText, writeLevels } from "../../../formats/write.ts";
import { Levels } from "../../../game/levels.ts";
import { fileError, readText } from "../../../platform/node/files.ts";
import { nodeHost } from "../../../platform/node/host.ts";
import { writeWhole } from "../../../platform/node/write.ts";
import { mapFiles } from "../../../scene/art/files.ts";
import type { JsonObject } from "../../../scene/json/document.ts";
import { mapNodes } from "../../../scene/nodes.ts";
import { difference } from "../../../scene/resolve/merge.ts";
import { openerOf } from "../../../scene/resolve/openers.ts";
import { LEVEL_KEYS } from "../../../scene/resolve/resolver.ts";
import type { Scene } from "../../../scene/scene.ts";
import { EXTENSIONS, type Flags } from "./flags.ts";

export type NewLevel = Omit<LevelData, "version" | "solution"> & { readonly solution?: string | string[] };

const MOST_LEVELS = 9999;

export class Output {
  /** What every level's scene begins with: the game that it extends, and the keys that the model level adds to it. */
  private readonly common: JsonObject;
  private readonly made: NewLevel[] = [];

  /** Refuses, before any level is made, what could not be written. */
  constructor(
    levels: Levels,
    private readonly flags: Flags,
  ) {
    const { count, to, out, like } = flags;
    const { format } = levels.shared().sources[0];
    const game = format ? openerOf(nodeHost, format) : levels.game;
    const own = like === undefined || format ? {} : ownKeys(levels, like, (file) => this.pathTo(file));
    this.common = { version: 1, extends: nodeHost.shippedScenes().has(game) ? game : this.pathTo(game), ...own };
    if (count > MOST_LEVELS) throw new GridotError(`--count is past the limit of ${grouped(MOST_LEVELS)} levels`);
    if (to !== "json" && (openerOf(nodeHost, to) !== game || Object.keys(own).length > 0))
      throw new GridotError(
        `${FORMATS[to].name} holds only ${openerOf(nodeHost, to)} levels${openerOf(nodeHost, to) === game ? " with no rules of their own" : ""}; use --to json`,
      );
    if (to === "board" && count > 1 && out === undefined)
      throw new GridotError("a board file holds one level; name a folder with --out");
    if (out !== undefined && existsSync(out) && !statSync(out).isDirectory())
      throw new GridotError("--out must be a folder, not a file", { file: out });
  }

  /** The file of the next level. */
  get file(): string {
    const { out = ".", seed, to, like } = this.flags;
    const digits = String(this.made.length + 1).padStart(String(MOST_LEVELS).length, "0");
    return join(out, `${like === undefined ? "" : `like${like}-`}seed${seed}-${digits}.${EXTENSIONS[to]}`);
  }

  /** The level as `run` will read it from its file. */
  sceneOf(level: NewLevel): Scene {
    return new Levels(nodeHost, this.file, jsonText({ ...this.common, ...level })).scene();
  }

  add(level: NewLevel): void {
    const { file, flags } = this;
    this.made.push(level);
    if (flags.out === undefined) return;
    const text = this.textOf([level]);
    if (!flags.force && existsSync(file) && readText(file) !== text)
      throw new GridotError("this file holds something else; use another --out or --seed, or --force", { file });
    try {
      mkdirSync(flags.out, { recursive: true });
    } catch (error) {
      throw fileError(error, "write", file);
    }
    writeWhole(file, text);
    process.stdout.write(`${printable([file, level.notes].filter(Boolean).join("  "))}\n`);
  }

  close(): void {
    if (this.flags.out === undefined && this.made.length > 0) process.stdout.write(this.textOf(this.made));
  }

  private textOf(levels: readonly NewLevel[]): string {
    const { common, flags } = this;
    // The games that these formats hold have no actions but moves.
    if (flags.to !== "json")
      return writeLevels(
        levels.map((level) => ({ ...common, ...level }) as LevelData),
        flags.to,
      );
    const { scenery, ...shared } = common;
    const bodies = levels.map((level) => ({ ...level, version: undefined, scenery }));
    return jsonText({ ...shared, ...(bodies.length === 1 ? bodies[0] : { levels: bodies }), version: 1 });
  }

  private pathTo(file: string): string {
    const path = relative(resolve(this.flags.out ?? "."), resolve(file)).replaceAll(sep, "/");
    return path.startsWith("../") ? path : `./${path}`;
  }
}

/** What a level adds to its game's scene, such as a legend of its own, apart from what belongs to its map. */
function ownKeys(levels: Levels, number: number, pathTo: (file: string) => string): JsonObject {
  const { data } = levels.all[Math.min(number, levels.count) - 1].draft();
  const changes = { ...difference(levels.shared().data, data), scenery: data.scenery };
  const isKept = ([key, value]: [string, unknown]): boolean =>
    value !== undefined && (key === "scenery" || ![...LEVEL_KEYS, "title", "author", "generator"].includes(key));
  const own = mapFiles(Object.fromEntries(Object.entries(changes).filter(isKept)), pathTo);
  const isFile = (path: unknown): path is string => typeof path === "string" && isAbsolute(path);
  const moved = (path: unknown): unknown => (isFile(path) ? pathTo(path) : path);
  if (Array.isArray(own.scripts)) own.scripts = own.scripts.map(moved);
  return mapNodes(own, (node) => ({ ...node, script: moved(node.script), instance: moved(node.instance) }));
}

import * as z from "zod/mini";
import { GridotError, type Place } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { quote } from "../base/wording.ts";
import type { Host } from "../scene/host.ts";
import { type Document, type JsonObject, subdocument } from "../scene/json/document.ts";
import { parseJson } from "../scene/json/json.ts";
import { byName, checkShape, exactly, texts } from "../scene/json/shapes.ts";
import { Mistakes } from "../scene/mistakes.ts";
import { isShipped } from "../scene/registry.ts";
import { link } from "../scene/resolve/link.ts";
import { assertVersion } from "../scene/resolve/resolver.ts";
import type { Origin } from "../scene/scene.ts";
import { type Opened, type Recording, replay } from "./recording.ts";
import type { Value } from "./report.ts";
import { SAVE_FORMAT, SAVE_VERSION } from "./save.ts";

function saveSchema() {
  const runs = z.custom<unknown[]>(Array.isArray, "must be a list in [ ]");
  const state = byName(exactly({ gaps: runs, fields: byName(runs) }));
  const tick = z.int().check(z.gte(0));
  return exactly({
    format: z.literal(SAVE_FORMAT),
    version: z.literal(SAVE_VERSION),
    game: z.string(),
    level: z.int().check(z.gte(1)),
    set: z.optional(byName(z.unknown())),
    status: z.string(),
    tick,
    hash: z.string(),
    seed: z.int(),
    carried: byName(z.custom<Value>()),
    scene: z.looseObject({ scripts: z.optional(texts) }),
    state,
    resumption: z.optional(exactly({ tick, state })),
    inputs: z.array(z.array(texts)),
    entries: z.string(),
    restartLines: z.optional(byName(texts)),
    // Only the front ends read this, and they ignore what they do not understand.
    opponent: z.optional(z.unknown()),
    position: z.int().check(z.gte(0), z.lte(LIMITS.ticks)),
  });
}

export type SaveData = z.infer<ReturnType<typeof saveSchema>> & Recording;

type SaveDocument = Document & { data: SaveData };

function parseSave(text: string, file: string): Document {
  try {
    // Whatever was saved must open, and a large board's state has millions of values.
    return parseJson(text, file, Infinity);
  } catch (error) {
    if (!(error instanceof GridotError)) throw error;
    const [{ message, ...place }] = error.problems;
    throw new GridotError(`this save is damaged: ${message}`, place);
  }
}

/** A save's content, checked for shape but not played. */
export function readSave(text: string, file: string): SaveDocument {
  const document = parseSave(text, file);
  assertVersion(document, SAVE_VERSION);
  const mistakes = new Mistakes(document.locate);
  checkShape(saveSchema(), document.data, (path, message) => mistakes.report(path, `this save is damaged: ${message}`));
  mistakes.throwIfAny();
  return document as SaveDocument;
}

export interface RestoreOptions {
  loadScripts: Host["loadScripts"];
  /** The scripts of the scene that the user named. Without them, a save can run shipped scripts only. */
  trusted?(): readonly string[];
  /** Finds the level after the saved one. */
  next?: Origin["next"];
}

export function restoreGame(document: SaveDocument, { loadScripts, trusted, next }: RestoreOptions): Opened {
  const save = document.data;
  const scripts = save.scene.scripts ?? [];
  const place = (): Place => document.locate(["scene"]);
  const own = scripts.find((id) => !isShipped(id));
  if (own !== undefined && !trusted)
    throw new GridotError(
      `this save needs the script ${quote(own)}, and a save brings no code with it; name the game's scene with --scene`,
      place(),
    );
  const allowed = [...new Set([...scripts.filter(isShipped), ...(trusted?.() ?? [])])];
  const loadAllowed: Host["loadScripts"] = (ids) => {
    const untrusted = ids.find((id) => !allowed.includes(id));
    if (untrusted !== undefined) throw new GridotError(`a save cannot run the script ${quote(untrusted)}`, place());
    return loadScripts(ids);
  };
  const data: JsonObject = { ...save.scene, scripts: allowed };
  const origin: Origin = { game: save.game, level: save.level, set: save.set, next };
  const scene = link({ data, sources: [subdocument(document, ["scene"], data)] }, loadAllowed, origin);
  return replay(scene, save, (key) => document.locate([key]));
}

import * as api from "../../api.ts";
import { assertSize } from "../../scene/map.ts";
import { Mistakes } from "../../scene/mistakes.ts";
import { Registry } from "../../scene/registry.ts";
import { type Origin, Scene } from "../../scene/scene.ts";
import type { SceneData } from "../../scene/schema.ts";
import { type WebGame, withChanges } from "../../view/web-game.ts";

/** What the player needs to know of a game. */
export interface GameSource {
  readonly name: string;
  readonly title: string;
  readonly levels: readonly { readonly title: string; readonly messages: readonly string[] }[];
  readonly closingMessages: readonly string[];
  /** The code behind the scenes' `scripts`, for the hint worker. */
  readonly scripts: string;
  /** From 1. */
  scene(level: number): Scene;
}

type ScriptTable = Record<string, () => Record<string, unknown>>;

const tables = new Map<string, ScriptTable>();

function runScripts(code: string): ScriptTable {
  const module = { exports: tables.get(code) ?? {} };
  if (!tables.has(code) && code !== "") new Function("module", "require", code)(module, () => api);
  tables.set(code, module.exports);
  return module.exports;
}

/** Resolved data as a scene, with the scripts that it names out of `code`. */
export function sceneFrom(data: SceneData, code: string, origin: Origin): Scene {
  const table = runScripts(code);
  const exports = Object.fromEntries((data.scripts ?? []).map((id) => [id, table[id]()]));
  return checkedScene(data, new Registry({ exports, locate: () => undefined }), origin);
}

export function checkedScene(data: SceneData, registry: Registry, origin: Origin): Scene {
  const mistakes = new Mistakes(() => ({}));
  assertSize(data, mistakes.locate);
  const scene = new Scene(data, registry, origin, mistakes);
  mistakes.throwIfAny();
  return scene;
}

export class PackedGame implements GameSource {
  readonly name: string;
  readonly title: string;
  readonly levels: GameSource["levels"];
  readonly closingMessages: readonly string[];
  readonly scripts: string;

  constructor(private readonly packed: WebGame) {
    this.name = packed.name;
    this.title = packed.title;
    this.closingMessages = packed.closingMessages;
    this.scripts = packed.scripts;
    this.levels = packed.levels.map(({ messages, changes }) => ({
      messages,
      title: withChanges(packed.shared, changes).title ?? "",
    }));
  }

  scene(level: number): Scene {
    const { shared, levels } = this.packed;
    const next = (): Scene | undefined => (level < levels.length ? this.scene(level + 1) : undefined);
    return sceneFrom(withChanges(shared, levels[level - 1].changes), this.scripts, { game: this.name, level, next });
  }
}

import type { Game } from "../game/game.ts";
import { Levels } from "../game/levels.ts";
import { openGame } from "../game/open.ts";
import { nodeHost } from "../platform/node/host.ts";
import { type Host, NO_SCRIPTS } from "../scene/host.ts";
import type { JsonObject } from "../scene/json/document.ts";
import { mapNodes } from "../scene/nodes.ts";
import { openerOf } from "../scene/resolve/openers.ts";
import { SCENE_VERSION } from "../scene/resolve/resolver.ts";
import { type Rows, rowsOf } from "./rows.ts";

/** Any other key is a key of the scene, such as `legend`, `settings` or `nodes`. */
export interface TestGameOptions {
  /** The game whose legend and rules apply: a shipped one or a scene's path. The default is the stone puzzle; null is none. */
  extends?: string | null;
  /** The systems that run, in place of the game's; "..." stands for those. */
  systems?: readonly string[];
  target?: Rows;
  /** Each a script's path, or an object of classes, components and systems, as a script would export them. */
  scripts?: readonly (string | object)[];
  seed?: number;
  [sceneKey: string]: unknown;
}

const FILE = "testGame";

/** A game whose map is `rows`. Paths start from the folder in which the tests are run. */
export function testGame(rows: Rows, options: TestGameOptions = {}): Game {
  const { extends: base = openerOf(nodeHost, "board"), target, scripts = [], seed, ...keys } = options;
  const ids = scripts.map((script, index) => (typeof script === "string" ? script : `inline-${index}.ts`));
  const inline = new Map(
    scripts.flatMap((script, index) => (typeof script === "string" ? [] : [[ids[index], script]])),
  );
  const scene = {
    version: SCENE_VERSION,
    extends: base ?? undefined,
    map: rowsOf(rows),
    target: target === undefined ? undefined : rowsOf(target),
    scripts: ids,
    ...keys,
  };
  const host = hostWith(inline);
  const text = (data: object): string => JSON.stringify(data, null, 2);
  const inherits = !keys.systems || (keys.systems.includes("...") && !keys.systems.includes("match-target"));
  const systems = inherits ? playableSystems(new Levels(host, FILE, text(scene)).shared().data) : keys.systems;
  return openGame(host, FILE, { seed }, text({ ...scene, systems })).game;
}

/** A test of how things move needs no target, and so does without the system that would ask for one. */
function playableSystems(scene: JsonObject): unknown {
  let hasAim = scene.target !== undefined;
  mapNodes(scene, (node) => {
    hasAim ||= node.goal !== undefined;
    return node;
  });
  const { systems } = scene;
  return hasAim || !Array.isArray(systems) ? systems : systems.filter((name) => name !== "match-target");
}

function hostWith(inline: ReadonlyMap<string, object>): Host {
  return {
    ...nodeHost,
    loadScripts(ids) {
      const files = ids.filter((id) => !inline.has(id));
      const { exports, locate } = files.length > 0 ? nodeHost.loadScripts(files) : NO_SCRIPTS;
      return { exports: { ...exports, ...Object.fromEntries([...inline].map(([id, it]) => [id, { ...it }])) }, locate };
    },
  };
}

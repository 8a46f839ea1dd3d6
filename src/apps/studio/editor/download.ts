import type { JsonObject } from "../../../scene/json/document.ts";
import { SCENE_VERSION } from "../../../scene/resolve/resolver.ts";
import type { Workbench } from "./workbench.ts";

const nameOf = (file: string): string => file.replace(/.*[/\\]/s, "");

/** The way out for a drawing that its own file cannot take: a JSON level, to be put beside the game's file. */
export function download({ drawing, rules, file, snapshot }: Workbench): void {
  const { game } = snapshot.session;
  const isListed = rules.levels.shared().data.levels !== undefined;
  const listing = Object.hasOwn(snapshot.shipped, game) ? game : `./${nameOf(game)}`;
  const base = isListed ? listing : ((rules.draft.sources[0].data as JsonObject).extends ?? listing);
  const { title, target, solution } = drawing;
  const map = drawing.map.length > 0 ? drawing.map : undefined;
  const text = JSON.stringify({ version: SCENE_VERSION, extends: base, title, map, target, solution }, null, 2);
  const href = `data:application/json,${encodeURIComponent(`${text}\n`)}`;
  const name = `${nameOf(file.file).replace(/\.\w+$/, "")}-copy.json`;
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

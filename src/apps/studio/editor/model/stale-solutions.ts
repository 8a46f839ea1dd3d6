// An edit can make a level's stored solution lose, and `gridot check` would then fail. Saving mends that.

import { counted } from "../../../../base/wording.ts";
import { checkSolution, storedMoves } from "../../../../check/level/solution.ts";
import { Game } from "../../../../game/game.ts";
import { idOf, isEqual, valueAt } from "../../../../scene/edit/data.ts";
import { isLevel, isSingleLevel, itemsIn } from "../../../../scene/edit/levels.ts";
import { isObject } from "../../../../scene/json/document.ts";
import { attempt } from "../../project/page-host.ts";
import type { Drawing } from "../painting/drawing.ts";
import type { Editor } from "./editor.ts";
import { changeIn } from "./locations.ts";
import type { Entry } from "./outline.ts";

/** The keys that the editor writes and that can change how a level plays. */
const PLAYED_KEYS = ["map", "target", "solution", "legend", "settings", "nodes"];

const playsAlike = (a: unknown, b: unknown): boolean =>
  PLAYED_KEYS.every((key) => isEqual(valueAt(a, [key]), valueAt(b, [key])));

/** Whether unsaved edits may have changed how a level plays. */
export function isAffected({ workspace }: Editor, { location, data }: Entry): boolean {
  if (!isObject(data) || !workspace.isWritable(location.file)) return false;
  const saved = itemsIn(workspace.saved(location.file).data).find(
    (item) => isObject(item) && idOf(item) === idOf(data),
  );
  // A file that is one level has no bearing on the others.
  const changesRules = (file: string): boolean =>
    !isSingleLevel(workspace.content(file).data) &&
    !playsAlike(workspace.saved(file).data, workspace.content(file).data);
  return !playsAlike(saved, data) || workspace.unsaved.some(changesRules);
}

/** Undefined if the level cannot be played yet. */
function wins(editor: Editor, entry: Entry, solution: Drawing["solution"]): boolean | undefined {
  const ignore = (): void => {};
  return attempt(() => {
    const scene = editor.load(entry).value?.rules.scene({ ...(entry.data as Drawing), title: "", solution });
    return scene && checkSolution(new Game(scene), storedMoves(scene, "solution", ignore), ignore);
  }).value;
}

/** Replaces each solution that the edits have broken by the solver's, or removes it, as one step that can be undone. */
export function mendStaleSolutions(editor: Editor): void {
  const stale = editor.outline.filter((entry) => {
    const solution = isLevel(entry.data) ? (entry.data.solution as Drawing["solution"]) : undefined;
    return solution !== undefined && isAffected(editor, entry) && wins(editor, entry, solution) === false;
  });
  if (stale.length === 0) return;
  const changes = stale.map((entry) => {
    const found = editor.foundSolutions.get(entry.key);
    const replacement = found !== undefined && wins(editor, entry, found) ? found : undefined;
    return { ...changeIn(entry.location, ["solution"], replacement), isDrawn: true };
  });
  editor.set(changes);
  const removed = changes.filter(({ value }) => value === undefined).length;
  const outcome =
    removed === 0 ? "replaced by the solver's" : removed === stale.length ? "removed" : "replaced or removed";
  const which =
    stale.length === 1 ? `solution of level ${stale[0].number}` : `solutions of ${counted(stale.length, "level")}`;
  editor.notice = `The stored ${which} no longer won, and ${stale.length === 1 ? "was" : "were"} ${outcome}.`;
}

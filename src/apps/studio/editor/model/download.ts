import { jsonText } from "../../../../formats/write.ts";
import { textOf } from "../../../../scene/edit/content.ts";
import { valueAt } from "../../../../scene/edit/data.ts";
import { isObject, type JsonObject } from "../../../../scene/json/document.ts";
import { SCENE_VERSION } from "../../../../scene/resolve/resolver.ts";
import { attempt } from "../../project/page-host.ts";
import { baseName } from "../../project/paths.ts";
import type { Editor } from "./editor.ts";

interface Download {
  readonly name: string;
  readonly text: string;
}

/**
 * Downloads for work that cannot be saved: each unsaved file as it would be written. One that is read-only, or whose
 * format cannot hold the work, comes as a JSON scene, to be put beside the game's file.
 */
export function downloadsOf(editor: Editor): Download[] {
  const { workspace, entry } = editor;
  return (workspace.unsaved.length > 0 ? workspace.unsaved : [entry.location.file]).map((file) => {
    const text = attempt(() => textOf(workspace.content(file))).value;
    if (text !== undefined && workspace.isWritable(file)) return { name: baseName(file), text };
    const levels = levelsIn(editor, file);
    const scene = { version: SCENE_VERSION, extends: baseOf(editor), ...(levels.length > 1 ? { levels } : levels[0]) };
    return { name: `${baseName(file).replace(/\.\w+$/, "")}-copy.json`, text: jsonText(scene) };
  });
}

/** The game, or else the shipped scene that gives a Sokoban or board file its rules. */
function baseOf({ workspace, level, file }: Editor): unknown {
  const { session, shipped } = workspace.snapshot;
  if (Object.hasOwn(shipped, session.game)) return session.game;
  const opener = !workspace.content(file).original.isJson && valueAt(level?.rules.draft.sources[0].data, ["extends"]);
  return opener || `./${baseName(file)}`;
}

function levelsIn({ workspace, outline, file: game }: Editor, file: string): JsonObject[] {
  const { original, data } = workspace.content(file);
  if (!original.isJson) return valueAt(data, ["levels"]) as JsonObject[];
  return outline.flatMap(({ location, data }): JsonObject[] => {
    if (location.file !== file || !isObject(data)) return [];
    const { $schema: _schema, version: _version, extends: _base, ...own } = data;
    const { title, map, target, solution } = own;
    // The copy extends the game, and so has its rules already.
    return [file === game && location.path.length === 0 ? { title, map, target, solution } : own];
  });
}

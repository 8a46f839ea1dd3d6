import { jsonText } from "../../../../formats/write.ts";
import { SCENE_VERSION } from "../../../../scene/resolve/resolver.ts";
import { textOf } from "../../files/content.ts";
import { valueAt } from "../../files/data.ts";
import { attempt } from "../../project/page-host.ts";
import { baseName } from "../../project/paths.ts";
import type { Editor } from "./editor.ts";

interface Download {
  readonly name: string;
  readonly text: string;
}

/**
 * The way out for work that cannot be saved: each unsaved file as it would be written. One that is read-only, or whose
 * format cannot hold the work, comes as a JSON scene, to be put beside the game's file.
 */
export function downloadsOf(editor: Editor): Download[] {
  const { workspace, entry, level } = editor;
  const { session, shipped } = workspace.snapshot;
  const game = Object.hasOwn(shipped, session.game) ? session.game : `./${baseName(session.game)}`;
  const isListed = entry.slots.some(({ file }) => workspace.content(file).original.isJson);
  const base = isListed ? game : (valueAt(level?.rules.draft.sources[0].data, ["extends"]) ?? game);
  return (workspace.unsaved.length > 0 ? workspace.unsaved : [entry.home.file]).map((file) => {
    const content = workspace.content(file);
    const { isJson } = content.original;
    const text = attempt(() => textOf(content)).value;
    if (text !== undefined && workspace.isWritable(file)) return { name: baseName(file), text };
    const levels = valueAt(content.data, ["levels"]) as object[];
    const listed = isJson ? entry.data : levels.length > 1 ? { levels } : levels[0];
    const own = isJson && file !== entry.home.file ? content.data : listed;
    const scene = { version: SCENE_VERSION, extends: base, ...(own as object), ...(isListed && { extends: game }) };
    return { name: `${baseName(file).replace(/\.\w+$/, "")}-copy.json`, text: jsonText(scene) };
  });
}

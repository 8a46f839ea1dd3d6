import { readFileSync } from "node:fs";
import { existingProject } from "../../../src/apps/server/launch.ts";
import { Project } from "../../../src/apps/server/project.ts";
import { saveEdits } from "../../../src/apps/server/save.ts";
import { Editor } from "../../../src/apps/studio/editor/model/editor.ts";
import { locationOf, setField } from "../../../src/apps/studio/editor/model/locations.ts";
import { paint } from "../../../src/apps/studio/editor/painting/paint.ts";
import { folderWith } from "./folders.ts";

export const SOKOBAN = "######\n#@$ .#\n#    #\n######\n";

/** Edits the first of `files`, as the page does, without a browser. */
export async function editing(files, level = 1, projectOf = existingProject) {
  const { path, write } = folderWith(files);
  const options = projectOf({ mode: "edit", game: path(Object.keys(files)[0] ?? "new.json"), level });
  const project = new Project(options);
  const editor = new Editor(await project.current());
  const { workspace } = editor;
  /** Hands the editor what is on disk, and all that it then asks for. */
  async function sync() {
    workspace.receive(await project.current());
    // Loading the level is what finds the missing files. While a question is open, they are not taken in.
    while (
      editor.level !== null &&
      workspace.questions.length === 0 &&
      Object.values(editor.wanted).flat().length > 0
    ) {
      project.include(editor.wanted);
      workspace.receive(await project.current());
    }
  }
  return {
    editor,
    workspace,
    options,
    path,
    write,
    sync,
    read: (name) => readFileSync(path(name), "utf8"),
    json: (name) => JSON.parse(readFileSync(path(name), "utf8")),
    names: () => editor.outline.map(({ message, data }) => message ?? data?.title),
    open: (index) => editor.open(editor.outline[index].key),
    draw: (glyph, x, y, { key = "map", layer = undefined } = {}) =>
      editor.draw(paint(key, [{ x, y }], glyph), undefined, layer),
    set: (node, field, value) => setField(editor, locationOf(editor, node), field, value),
    answer: (answer) => workspace.answer(workspace.questions[0], answer),
    async save() {
      await editor.save(async (edits) => {
        saveEdits(edits, await project.current(), options.folder);
        return project.current();
      });
      await sync();
    },
    change(name, content) {
      write(name, content);
      return sync();
    },
  };
}

// Adding a glyph to the legend.

import { GridotError } from "../../../../base/errors.ts";
import { quote } from "../../../../base/wording.ts";
import { referenceTo } from "../../project/paths.ts";
import { type LookChoice, needsOf } from "./art.ts";
import type { Editor } from "./editor.ts";
import { changeIn, freeName, requireSharedScene } from "./locations.ts";

export interface EntryPlan {
  readonly glyph: string;
  readonly title: string;
  readonly components?: readonly string[];
  /** A file, maybe with "#" and a class, or the name of a shipped class. */
  readonly script?: string;
  /** A kind that exists, or else a new one on `layer`. */
  readonly tile?: { readonly kind: string; readonly layer?: string; readonly solid?: boolean };
  readonly look?: LookChoice;
}

const lookValue = (look?: LookChoice): unknown => (look && "name" in look ? look.name : look);

export function addEntry(editor: Editor, { glyph, title, components = [], script, tile, look }: EntryPlan): void {
  const isNew = tile?.layer !== undefined;
  const location = requireSharedScene(editor, tile && !isNew ? [["tiles", tile.kind]] : needsOf(look));
  const { scene } = editor.level?.glyphs ?? {};
  if (glyph.length !== 1) throw new GridotError("a glyph is one character, and no emoji");
  const rival = scene?.legend.entries.get(glyph);
  if (rival) throw new GridotError(`${quote(glyph)} already stands for ${quote(rival.title)}; choose another glyph`);
  if (tile) {
    const kind = isNew ? freeName(tile.kind, scene?.data.tiles) : tile.kind;
    const declared = changeIn(location, ["tiles", kind], {
      layer: tile.layer,
      solid: tile.solid || undefined,
      look: lookValue(look),
    });
    editor.set([
      ...(isNew ? [declared] : []),
      changeIn(location, ["legend", glyph], { title: title || undefined, tile: kind }),
    ]);
    return;
  }
  if (components.length === 0 && !script && !look) throw new GridotError("choose a component, a script or a look");
  const node = {
    title: title || undefined,
    script: script?.includes(".") ? referenceTo(location.file, script) : script,
    ...Object.fromEntries(components.map((name) => [name, {}])),
    look: lookValue(look),
  };
  editor.set([changeIn(location, ["legend", glyph], node)]);
}

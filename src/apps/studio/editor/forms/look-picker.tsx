import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { isEqual } from "../../../../scene/edit/data.ts";
import type { Scene } from "../../../../scene/scene.ts";
import { SceneTree } from "../../../../tree/tree.ts";
import type { Bitmap } from "../../../../view/pixel/art/bitmap.ts";
import { SpriteCache } from "../../../../view/pixel/art/sprite-cache.ts";
import { drawLooks } from "../../../../view/pixel/board.ts";
import { putBitmap } from "../../../player/canvas.ts";
import { attempt } from "../../project/page-host.ts";
import { baseName } from "../../project/paths.ts";
import { Button } from "../../ui/controls.tsx";
import { useListing } from "../../ui/hooks.ts";
import type { LookChoice } from "../model/art.ts";
import type { Editor } from "../model/editor.ts";
import { addSheet } from "../model/sheets.ts";
import type { Glyphs } from "../painting/glyphs.ts";
import { SheetForm } from "./sheet-form.tsx";

interface PickerProps {
  editor: Editor;
  glyphs: Glyphs;
  look?: LookChoice;
  choose(look: LookChoice): void;
}

/** A large sheet is shown a part at a time. */
const PAGE = 1200;

/** The scene's looks, and the cells of its sheets. A picture of the game's folder can be made a sheet here. */
export function LookPicker({ editor, glyphs: { scene }, look, choose }: PickerProps): VNode {
  const sheets = Object.keys(scene.data.sheets ?? {});
  const [tab, setTab] = useState<string | undefined>(sheets[0]);
  const [shown, setShown] = useState(PAGE);
  const used = Object.values(editor.level?.rules.draft.data.sheets ?? {}).map(({ file }) => file);
  const pictures = useListing()?.pictures.filter((file) => !used.includes(file)) ?? [];
  const { columns = 0, rows = 0 } = (tab && SpriteCache.of(scene).sheet(tab)) || {};
  const looks = Object.keys(scene.data.looks ?? {});
  const choices: LookChoice[] = tab
    ? Array.from({ length: Math.min(columns * rows, shown) }, (_, cell) => ({ sprite: `${tab}:${cell}` }))
    : looks.map((name) => ({ name }));
  return (
    <>
      <h2>Look</h2>
      <div class="chips">
        <Button label="The game's looks" pressed={!tab} onClick={() => setTab(undefined)} />
        {sheets.map((name) => (
          <Button key={name} label={name} pressed={name === tab} onClick={() => setTab(name)} />
        ))}
        {pictures.length > 0 && (
          <select
            aria-label="Add a sheet"
            value=""
            onChange={(event) => setTab(addSheet(editor, event.currentTarget.value, SpriteCache.of(scene).tile))}
          >
            <option value="">Add a sheet…</option>
            {pictures.map((file) => (
              <option key={file} value={file}>
                {pictures.filter((other) => baseName(other) === baseName(file)).length > 1 ? file : baseName(file)}
              </option>
            ))}
          </select>
        )}
      </div>
      {tab && scene.data.sheets?.[tab] && (
        <SheetForm key={tab} editor={editor} scene={scene} name={tab} removed={() => setTab(undefined)} />
      )}
      {editor.problems[0] && <small role="alert">{editor.problems[0].message}</small>}
      <div class={tab ? "looks sheet" : "looks"} style={{ "--columns": columns }}>
        {choices.map((choice) => {
          const [name] = Object.values(choice);
          return (
            <button
              type="button"
              key={name}
              aria-label={name}
              title={name}
              aria-pressed={isEqual(choice, look)}
              onClick={() => choose(choice)}
            >
              <LookPicture scene={scene} look={choice} />
            </button>
          );
        })}
      </div>
      {columns * rows > shown && <Button label="Show more" onClick={() => setShown(shown + PAGE)} />}
    </>
  );
}

const emptyTrees = new WeakMap<Scene, SceneTree>();

function bitmapOf(scene: Scene, look: LookChoice): Bitmap | undefined {
  if ("sprite" in look) return SpriteCache.of(scene).picture(look.sprite);
  const tree = emptyTrees.get(scene) ?? new SceneTree(scene);
  emptyTrees.set(scene, tree);
  return drawLooks(scene, tree, [[look.name]]);
}

function LookPicture({ scene, look }: { scene: Scene; look: LookChoice }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const bitmap = useMemo(() => attempt(() => bitmapOf(scene, look)).value, [scene, JSON.stringify(look)]);
  useLayoutEffect(() => {
    if (canvas.current && bitmap)
      putBitmap(Object.assign(canvas.current, { width: bitmap.width, height: bitmap.height }), bitmap, 0, 0);
  }, [bitmap]);
  return <canvas ref={canvas} />;
}

import type { TargetedEvent, VNode } from "preact";
import { useState } from "preact/hooks";
import { capitalized } from "../../../../base/wording.ts";
import type { SheetData } from "../../../../scene/art/pixel-schema.ts";
import { sizeOf } from "../../../../scene/art/sprite-names.ts";
import type { Scene } from "../../../../scene/scene.ts";
import { colourFor, hexOf } from "../../../../view/pixel/art/colours.ts";
import { sheetOf } from "../../../../view/pixel/art/paint.ts";
import { SpriteCache } from "../../../../view/pixel/art/sprite-cache.ts";
import { attempt } from "../../project/page-host.ts";
import { Button } from "../../ui/controls.tsx";
import type { Editor } from "../model/editor.ts";
import { cutSheet, removeSheet, setTileSize } from "../model/sheets.ts";

interface SheetFormProps {
  editor: Editor;
  scene: Scene;
  name: string;
  removed(): void;
}

/** How a sheet is cut into cells. A size is one number, or a width and a height. */
export function SheetForm({ editor, scene, name, removed }: SheetFormProps): VNode {
  const sheet = scene.data.sheets?.[name] as SheetData;
  // The inputs keep their own values, since the scene lags behind while a size is half typed.
  const [first] = useState(sheet);
  // The corner of a sheet is nearly always its background.
  const [colour] = useState(() =>
    sheet.transparent ? colourFor(sheet.transparent) : sheetOf(scene, name)?.picture.at(0, 0),
  );
  const [mistake, setMistake] = useState<string>();
  const { tile, tileHeight } = SpriteCache.of(scene);
  const { width, height } = sizeOf(sheet.size);

  function cut({ currentTarget: form }: TargetedEvent<HTMLFormElement>): void {
    if (!form.checkValidity()) return;
    const values = new FormData(form);
    const numbers = (key: string): number[] => String(values.get(key)).match(/\d+/g)?.map(Number) ?? [];
    const [size, [margin], [spacing]] = ["size", "margin", "spacing"].map(numbers);
    cutSheet(editor, name, {
      size: size.length > 1 ? size : size[0],
      margin: margin || undefined,
      spacing: spacing || undefined,
      transparent: values.has("isKeyed") ? String(values.get("transparent")) : undefined,
    });
  }

  function remove(): void {
    const [problem] = attempt(() => removeSheet(editor, name)).problems;
    setMistake(problem?.message);
    if (!problem) removed();
  }

  return (
    <>
      <form class="cut" onInput={cut}>
        <div class="row">
          <label class="field wide" title="The pixels of a cell, such as 16, or 16 x 24">
            <span>size</span>
            <input
              name="size"
              required
              pattern="\s*[1-9]\d*(\D+[1-9]\d*)?\s*"
              defaultValue={[first.size].flat().join(" x ")}
            />
          </label>
          {(["margin", "spacing"] as const).map((key) => (
            <label class="field wide" key={key}>
              <span>{key}</span>
              <input name={key} type="number" min={0} defaultValue={first[key] ?? 0} />
            </label>
          ))}
        </div>
        <div class="row">
          <label class="row">
            <input name="isKeyed" type="checkbox" defaultChecked={first.transparent !== undefined} />
            Make this colour transparent
          </label>
          <input name="transparent" type="color" aria-label="Transparent colour" defaultValue={hexOf(colour ?? 0)} />
          <Button
            label="Remove the sheet"
            icon="delete"
            hint="Looks that use it go back to what they were"
            onClick={remove}
          />
        </div>
      </form>
      {(width > tile || height > tileHeight) && (
        <div class="row">
          <small>
            These sprites will overhang the game's cells of {tile} × {tileHeight}.
          </small>
          <Button label={`Make the cells ${width} × ${height}`} onClick={() => setTileSize(editor, sheet.size)} />
        </div>
      )}
      {mistake && <small role="alert">{capitalized(mistake)}.</small>}
    </>
  );
}

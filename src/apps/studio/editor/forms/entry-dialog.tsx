import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { capitalized } from "../../../../base/wording.ts";
import { Position } from "../../../../ecs/builtin.ts";
import { isShipped } from "../../../../scene/registry.ts";
import type { Scene } from "../../../../scene/scene.ts";
import { isNodeClass } from "../../../../tree/nodes/script.ts";
import { attempt } from "../../project/page-host.ts";
import { Button, Dialog } from "../../ui/controls.tsx";
import { useListing } from "../../ui/hooks.ts";
import { type LookChoice, setLook } from "../model/art.ts";
import type { Editor } from "../model/editor.ts";
import { addEntry, type EntryPlan } from "../model/legend-entry.ts";
import type { Glyphs } from "../painting/glyphs.ts";
import { LookPicker } from "./look-picker.tsx";

interface DialogProps {
  editor: Editor;
  glyphs: Glyphs;
  close(): void;
}

interface PlanProps {
  glyphs: Glyphs;
  plan: EntryPlan;
  change(values: Partial<EntryPlan>): void;
}

/** The map and the rules give these to a node. */
const GIVEN_COMPONENTS = [Position.name, "tally", "hit", "lure"];

export function EntryDialog({ editor, glyphs, close, added }: DialogProps & { added(glyph: string): void }): VNode {
  const [chosen, setChosen] = useState<Partial<EntryPlan>>({});
  const [mistake, setMistake] = useState<string>();
  const title = chosen.title ?? "";
  const plan = {
    ...chosen,
    title,
    glyph: chosen.glyph ?? glyphs.spare(title.charAt(0).toLowerCase() + title.charAt(0).toUpperCase()),
  };
  const change = (values: Partial<EntryPlan>): void => setChosen({ ...chosen, ...values });
  const isNewKind = plan.tile?.layer !== undefined;
  function add(): void {
    const tile = plan.tile && isNewKind ? { ...plan.tile, kind: title, layer: plan.tile.layer || "ground" } : plan.tile;
    const [problem] = attempt(() => addEntry(editor, { ...plan, tile })).problems;
    setMistake(problem?.message);
    if (problem) return;
    added(plan.glyph);
    close();
  }
  const firstLayer = glyphs.scene.tileSet.layers[0]?.name ?? "ground";
  return (
    <Dialog title="New glyph" close={close}>
      <div class="row">
        <label class="field wide">
          <span>Name</span>
          <input value={title} autofocus onInput={(event) => change({ title: event.currentTarget.value })} />
        </label>
        <label class="field wide glyph">
          <span>Glyph</span>
          <input value={plan.glyph} maxLength={1} onInput={(event) => change({ glyph: event.currentTarget.value })} />
        </label>
      </div>
      <div class="tools">
        <Button
          label="A node"
          hint="It can move, hold values and run a script"
          pressed={!plan.tile}
          onClick={() => change({ tile: undefined })}
        />
        <Button
          label="A tile"
          hint="It lies on a layer, and costs next to nothing"
          pressed={!!plan.tile}
          onClick={() => change({ tile: { kind: "", layer: firstLayer } })}
        />
      </div>
      {plan.tile ? (
        <TileChoices glyphs={glyphs} plan={plan} change={change} />
      ) : (
        <NodeChoices glyphs={glyphs} plan={plan} change={change} />
      )}
      {(!plan.tile || isNewKind) && (
        <LookPicker editor={editor} glyphs={glyphs} look={plan.look} choose={(look) => change({ look })} />
      )}
      <footer class="row">
        <small role="alert">{mistake && `${capitalized(mistake)}.`}</small>
        <Button primary label="Add to the legend" onClick={add} />
      </footer>
    </Dialog>
  );
}

/** Each class with the way to name it. A user's goes by its file, which another level may not load otherwise. */
function classesOf({ registry }: Scene): string[][] {
  return Object.entries(registry.modules.exports).flatMap(([id, exports]) =>
    Object.entries(exports).flatMap(([name, value]) => {
      const known = isNodeClass(value) && registry.nameOf(value);
      return known ? [[known, isShipped(id) ? known : `${id}#${name}`]] : [];
    }),
  );
}

function NodeChoices({ glyphs: { scene }, plan: { components = [], script }, change }: PlanProps): VNode {
  const files = useListing()?.scripts.filter((file) => !scene.data.scripts?.includes(file)) ?? [];
  const names = [...scene.registry.components.keys()].filter((name) => !GIVEN_COMPONENTS.includes(name));
  const toggled = (name: string): string[] =>
    components.includes(name) ? components.filter((other) => other !== name) : [...components, name];
  return (
    <>
      <h2>Components</h2>
      <div class="chips">
        {names.sort().map((name) => (
          <Button
            key={name}
            label={name}
            pressed={components.includes(name)}
            onClick={() => change({ components: toggled(name) })}
          />
        ))}
      </div>
      <label class="field wide">
        <span>Script</span>
        <select
          aria-label="Script"
          value={script ?? ""}
          onChange={(event) => change({ script: event.currentTarget.value || undefined })}
        >
          <option value="">none</option>
          {[...classesOf(scene), ...files.map((file) => [file, file])].map(([label, value]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </label>
    </>
  );
}

function TileChoices({ glyphs: { scene }, plan: { tile = { kind: "" } }, change }: PlanProps): VNode {
  const { kinds, layers } = scene.tileSet;
  const choose = (kind: string): void =>
    change({ tile: kind ? { kind } : { kind, layer: layers[0]?.name ?? "ground" } });
  return (
    <div class="row">
      {kinds.length > 0 && (
        <label class="field wide">
          <span>Kind</span>
          <select aria-label="Kind" value={tile.kind} onChange={(event) => choose(event.currentTarget.value)}>
            <option value="">a new kind</option>
            {kinds.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
      )}
      {tile.layer !== undefined && (
        <>
          <label class="field wide">
            <span>Layer</span>
            <input
              aria-label="Tile's layer"
              list="layers"
              value={tile.layer}
              onInput={(event) => change({ tile: { ...tile, layer: event.currentTarget.value } })}
            />
            <datalist id="layers">
              {layers.map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
            </datalist>
          </label>
          <Button
            label="Solid"
            pressed={tile.solid === true}
            onClick={() => change({ tile: { ...tile, solid: !tile.solid } })}
          />
        </>
      )}
    </div>
  );
}

export function LookDialog({ editor, glyphs, glyph, close }: DialogProps & { glyph: string }): VNode {
  function choose(look: LookChoice): void {
    setLook(editor, glyph, look);
    close();
  }
  return (
    <Dialog title={`The look of ${glyphs.titleOf(glyph)}`} close={close}>
      <LookPicker editor={editor} glyphs={glyphs} choose={choose} />
    </Dialog>
  );
}

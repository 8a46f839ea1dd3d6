import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { isEqual, valueAt } from "../../../../scene/edit/data.ts";
import { baseName } from "../../project/paths.ts";
import { Button, Section } from "../../ui/controls.tsx";
import type { Editor } from "../model/editor.ts";
import { locationOf, setField, sharedValue } from "../model/locations.ts";
import type { FileLocation } from "../model/outline.ts";
import type { Glyphs } from "../painting/glyphs.ts";
import { type FieldGroup, type NodeFields, nodesOfGlyph, nodesOfScene } from "./field-groups.ts";
import { FieldInput } from "./field-input.tsx";

const UNFOLDED = 5;

interface NodeFormProps {
  editor: Editor;
  glyphs: Glyphs;
  brush: string;
}

/** The fields of the brush's node, or of any other that is chosen from the list. */
export function NodeForm({ editor, glyphs, brush }: NodeFormProps): VNode | null {
  const [choice, setChoice] = useState({ brush, index: glyphs.swatches.length > 0 ? -1 : 0 });
  const others = nodesOfScene(glyphs.scene);
  const index = choice.brush === brush && choice.index < others.length ? choice.index : -1;
  const nodes = (index < 0 ? nodesOfGlyph(brush, glyphs) : [others[index]]).filter(({ groups }) => groups.length);
  if (nodes.length === 0 && others.length === 0) return null;
  return (
    <Section title="Fields">
      <select
        aria-label="Node"
        value={index}
        onChange={(event) => setChoice({ brush, index: Number(event.currentTarget.value) })}
      >
        {glyphs.swatchOf(brush) && <option value={-1}>every {glyphs.titleOf(brush)}</option>}
        {others.map(({ title, path }, at) => (
          <option key={path.join()} value={at}>
            {title}
          </option>
        ))}
      </select>
      {nodes.length === 0 && <p class="note">No components here.</p>}
      {nodes.map((node) => (
        <NodeFieldsForm key={node.path.join()} node={node} editor={editor} />
      ))}
    </Section>
  );
}

function NodeFieldsForm({ node, editor }: { node: NodeFields; editor: Editor }): VNode {
  const [wantsShared, setShared] = useState(false);
  const [own, shared] = [false, true].map((forAll) => locationOf(editor, node.path, forAll));
  const hasScopes = own !== undefined && shared !== undefined && !isEqual(own, shared);
  const isShared = hasScopes && wantsShared;
  const location = isShared ? shared : own;
  const hasFields = node.groups.some(({ fields }) => Object.keys(fields).length > 0);

  function input(group: FieldGroup, name: string): VNode {
    const inner = [...group.path, name];
    const path = [...node.path, ...inner];
    const field = group.fields[name];
    const isOverridden = hasScopes && editor.workspace.value(own.file, [...own.path, ...inner]) !== undefined;
    const common = isOverridden ? sharedValue(editor, path) : group.given[name];
    const given = isShared ? common : group.given[name];
    const others = editor.outline.filter((entry) => entry !== editor.entry && valueAt(entry.data, path) !== undefined);
    const inWords = (value: unknown): string =>
      `${JSON.stringify(value ?? group.defaults[name])} ${field.unit ?? ""}`.trim();
    return (
      <FieldInput
        key={`${name} ${isShared}`}
        {...{ name, field, given }}
        fallback={group.defaults[name]}
        set={(value) => location && setField(editor, location, inner, value, given)}
      >
        {isOverridden && (
          <small class="scope">
            {isShared
              ? `This level has its own: ${inWords(group.given[name])}.`
              : `Set for this level. For all levels: ${inWords(common)}.`}{" "}
            <Button
              label="Reset"
              name={`Reset ${name}`}
              hint="Use the value for all levels here too"
              onClick={() => setField(editor, own, inner, undefined)}
            />
          </small>
        )}
        {isShared && others.length > 0 && (
          <small class="scope">
            {others.length === 1
              ? `Level ${others[0].number} has its own.`
              : `${others.length} other levels have their own.`}
          </small>
        )}
      </FieldInput>
    );
  }

  return (
    <div class="parts">
      {hasFields && hasScopes && (
        <div class="tools">
          <Button label="This level" pressed={!isShared} onClick={() => setShared(false)} />
          <Button label="All levels" pressed={isShared} onClick={() => setShared(true)} />
        </div>
      )}
      {node.groups.map((group) => (
        <GroupForm key={group.title} group={group} isReadOnly={!location} input={(name) => input(group, name)} />
      ))}
      {hasFields && <p class="note">{destinationNote(editor, location)}</p>}
    </div>
  );
}

function destinationNote({ entry, outline }: Editor, location?: FileLocation): string {
  if (!location) return `Read-only: ${entry.holds ? "only a JSON scene holds fields" : "its file cannot be written"}.`;
  const isLevels =
    location.file === entry.location.file && entry.location.path.every((step, at) => location.path[at] === step);
  const scope = outline.length === 1 ? "" : isLevels ? ", for this level" : ", for all levels";
  return `Changes go to ${baseName(location.file)}${scope}.`;
}

interface GroupFormProps {
  group: FieldGroup;
  isReadOnly: boolean;
  input(name: string): VNode;
}

/** In a long group, the fields to which the scene gives no value are folded away. */
function GroupForm({ group: { title, fields, given }, isReadOnly, input }: GroupFormProps): VNode {
  const names = Object.keys(fields);
  // Chosen once, so that no field moves while it is edited.
  const [folded] = useState(() => {
    const left = names.filter((name) => !(name in given));
    return names.length <= UNFOLDED ? [] : left.length < names.length ? left : left.slice(UNFOLDED - 1);
  });
  return (
    <fieldset class="part" disabled={isReadOnly} aria-label={title}>
      <h3>{title}</h3>
      {names.filter((name) => !folded.includes(name)).map(input)}
      {folded.length > 0 && (
        <details>
          <summary>{folded.length} more</summary>
          {names.filter((name) => folded.includes(name)).map(input)}
        </details>
      )}
    </fieldset>
  );
}

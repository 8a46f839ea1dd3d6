import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { baseName } from "../../project/paths.ts";
import { Button, Section } from "../../ui/controls.tsx";
import type { Editor } from "../model/editor.ts";
import { homeOf, setField } from "../model/homes.ts";
import type { Glyphs } from "../painting/glyphs.ts";
import { type FieldGroup, type Subject, subjectsOfGlyph, subjectsOfScene } from "./field-groups.ts";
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
  const others = subjectsOfScene(glyphs.scene);
  const index = choice.brush === brush && choice.index < others.length ? choice.index : -1;
  const subjects = (index < 0 ? subjectsOfGlyph(brush, glyphs) : [others[index]]).filter(({ groups }) => groups.length);
  if (subjects.length === 0 && others.length === 0) return null;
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
      {subjects.length === 0 && <p class="note">No components here.</p>}
      {subjects.map((subject) => (
        <SubjectForm key={subject.path.join()} subject={subject} editor={editor} />
      ))}
    </Section>
  );
}

function SubjectForm({ subject, editor }: { subject: Subject; editor: Editor }): VNode {
  const [isShared, setShared] = useState(false);
  const [own, shared] = [false, true].map((forAll) => homeOf(editor, subject.path, forAll));
  const home = isShared ? shared : own;
  const hasFields = subject.groups.some(({ fields }) => Object.keys(fields).length > 0);
  const whyNot = editor.entry.holds ? "only a JSON scene holds fields" : "its file cannot be written";
  return (
    <div class="parts">
      {subject.groups.map((group) => (
        <GroupForm
          key={group.title}
          group={group}
          set={home && ((name, value) => setField(editor, home, [...group.path, name], value, group.given[name]))}
        />
      ))}
      {hasFields && own && shared && JSON.stringify(own) !== JSON.stringify(shared) && (
        <div class="tools">
          <Button label="This level" pressed={!isShared} onClick={() => setShared(false)} />
          <Button label="All levels" pressed={isShared} onClick={() => setShared(true)} />
        </div>
      )}
      {hasFields && <p class="note">{home ? `Changes go to ${baseName(home.file)}.` : `Read-only: ${whyNot}.`}</p>}
    </div>
  );
}

/** Of a long component, the fields that the scene leaves alone are folded away: they are mostly running state. */
function GroupForm({ group, set }: { group: FieldGroup; set?(name: string, value: unknown): void }): VNode {
  const { title, fields, given, defaults } = group;
  const names = Object.keys(fields);
  // Chosen once, so that no field moves while it is edited.
  const [folded] = useState(() => {
    const left = names.filter((name) => !(name in given));
    return names.length <= UNFOLDED ? [] : left.length < names.length ? left : left.slice(UNFOLDED - 1);
  });
  const input = (name: string): VNode => (
    <FieldInput
      key={name}
      name={name}
      field={fields[name]}
      given={given[name]}
      fallback={defaults[name]}
      set={(value) => set?.(name, value)}
    />
  );
  return (
    <fieldset class="part" disabled={!set} aria-label={title}>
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

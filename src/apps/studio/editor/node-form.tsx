import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Field, fieldMistake } from "../../../ecs/fields.ts";
import { Section } from "../ui/controls.tsx";
import type { FieldEdit } from "./drawing.ts";
import type { Glyphs } from "./glyphs.ts";
import type { LevelFile } from "./level-file.ts";
import { type FieldGroup, type Subject, subjectsOfGlyph, subjectsOfScene } from "./subjects.ts";

const UNFOLDED = 5;

interface FormProps {
  file: LevelFile;
  edit(field: FieldEdit): void;
}

/** The fields of the brush's node, or of any other that is chosen from the list. */
export function NodeForm({ glyphs, brush, ...props }: FormProps & { glyphs: Glyphs; brush: string }): VNode {
  const [choice, setChoice] = useState({ brush, index: glyphs.swatches.length > 0 ? -1 : 0 });
  const others = subjectsOfScene(glyphs.scene);
  const index = choice.brush === brush && choice.index < others.length ? choice.index : -1;
  const subjects = (index < 0 ? subjectsOfGlyph(brush, glyphs) : [others[index]]).filter(({ groups }) => groups.length);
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
        <SubjectForm key={subject.path.join()} subject={subject} {...props} />
      ))}
    </Section>
  );
}

function SubjectForm({ subject, file, edit }: FormProps & { subject: Subject }): VNode {
  const home = file.homeOf(subject.path);
  const hasFields = subject.groups.some(({ fields }) => Object.keys(fields).length > 0);
  const whyNot = file.writable && !file.isJson ? "only a JSON level holds fields" : "its file cannot be written";
  return (
    <div class="parts">
      {subject.groups.map((group) => (
        <GroupForm
          key={group.title}
          group={group}
          set={home && ((name, value) => edit({ file: home.file, path: [...home.path, ...group.path, name], value }))}
        />
      ))}
      {hasFields && <p class="note">{home ? `Changes go to ${home.file}.` : `Read-only: ${whyNot}.`}</p>}
    </div>
  );
}

/** Of a long component, the fields that the scene leaves alone are folded away: they are mostly running state. */
function GroupForm({ group, set }: { group: FieldGroup; set?(name: string, value: unknown): void }): VNode {
  const { title, fields, given, defaults } = group;
  const names = Object.keys(fields);
  // Chosen once, so that no field moves while it is edited.
  const [folded] = useState(() => (names.length > UNFOLDED ? names.filter((name) => !(name in given)) : []));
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

interface FieldProps {
  name: string;
  field: Field;
  given: unknown;
  fallback: unknown;
  /** Undefined gives the field back to what it inherits. */
  set(value: unknown): void;
}

function FieldInput({ name, field, given, fallback, set }: FieldProps): VNode {
  // What is being typed stays here until it is committed, or for as long as it is wrong.
  const [typed, setTyped] = useState<{ text: string; mistake?: string }>();
  const value = given ?? fallback;
  const isText = field.type === "text" || field.type === "ref";
  function commit(text: string): void {
    const wanted = text.trim() === "" ? undefined : isText ? text : Number(text.replace(",", "."));
    const mistake = wanted === undefined ? undefined : fieldMistake(field, wanted);
    setTyped(mistake ? { text, mistake } : undefined);
    if (!mistake) set(wanted);
  }
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: each branch below is a control
    <label class="field">
      <span>{name}</span>
      {field.type === "flag" ? (
        <input type="checkbox" checked={value === true} onChange={(event) => set(event.currentTarget.checked)} />
      ) : field.choices ? (
        <select aria-label={name} value={String(value)} onChange={(event) => set(event.currentTarget.value)}>
          {[...new Set([...field.choices, String(value)])].map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : (
        <input
          aria-label={name}
          inputMode={isText ? "text" : "decimal"}
          value={typed?.text ?? String(given ?? "")}
          placeholder={field.type === "ref" ? "a node's path" : String(fallback)}
          aria-invalid={typed?.mistake !== undefined}
          onInput={(event) => setTyped({ text: event.currentTarget.value })}
          onChange={(event) => commit(event.currentTarget.value)}
        />
      )}
      {typed?.mistake && <small role="alert">It {typed.mistake}.</small>}
    </label>
  );
}

// The control for one field's value, of any type. A list, a dictionary and a grid are made of their items' controls.

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Point } from "../../../../base/direction.ts";
import { type Field, fieldMistake } from "../../../../ecs/fields.ts";
import type { JsonObject } from "../../../../scene/json/document.ts";
import { Button } from "../../ui/controls.tsx";
import { readTyped, typedForm } from "./typed-value.ts";

interface InputProps {
  name: string;
  field: Field;
  /** What the scene gives. */
  given: unknown;
  /** The default, where it gives nothing. */
  fallback: unknown;
  /** Undefined gives the field back to what it inherits. */
  set(value: unknown): void;
}

const PLACEHOLDERS: Partial<Record<Field["type"], string>> = {
  ref: "a node's path",
  cell: "x, y",
  grid: "a row to a line, with commas",
};

/** What a new item of a list or a dictionary starts as. */
function firstValue({ type, initial }: Field): unknown {
  return initial ?? (type === "cell" ? ({ x: 0, y: 0 } satisfies Point) : ".");
}

/** `children` are notes under the control. */
export function FieldInput({ children, ...props }: InputProps & { children?: ComponentChildren }): VNode {
  const { name, field } = props;
  const isWide = field.of !== undefined;
  return (
    <div class={isWide ? "field tall" : "field"}>
      <span>
        {name} {field.unit && <small>({field.unit})</small>}
      </span>
      {field.type === "list" || field.type === "dict" ? <Items {...props} /> : <Control {...props} />}
      {field.help && <small>{field.help}</small>}
      {children}
    </div>
  );
}

function Control({ name, field, given, fallback, set }: InputProps): VNode {
  // What is being typed stays here until it is committed, or for as long as it is wrong.
  const [typed, setTyped] = useState<{ text: string; mistake?: string }>();
  const value = given ?? fallback;
  function commit(text: string): void {
    const wanted = text.trim() === "" ? undefined : readTyped(field, text);
    const mistake = wanted === undefined ? undefined : fieldMistake(field, wanted);
    setTyped(mistake ? { text, mistake } : undefined);
    if (!mistake) set(wanted);
  }
  if (field.type === "flag")
    return (
      <input
        type="checkbox"
        aria-label={name}
        checked={value === true}
        onChange={(event) => set(event.currentTarget.checked)}
      />
    );
  if (field.choices)
    return (
      <select aria-label={name} value={String(value)} onChange={(event) => set(event.currentTarget.value)}>
        {[...new Set([...field.choices, String(value)])].map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  const textOf = (event: Event): string => (event.currentTarget as HTMLInputElement).value;
  const shared = {
    "aria-label": name,
    "aria-invalid": typed?.mistake !== undefined,
    value: typed?.text ?? typedForm(field, given),
    placeholder: typedForm(field, fallback) || PLACEHOLDERS[field.type],
    onInput: (event: Event) => setTyped({ text: textOf(event) }),
    onChange: (event: Event) => commit(textOf(event)),
  };
  return (
    <>
      {field.type === "grid" ? <textarea rows={4} wrap="off" {...shared} /> : <input {...shared} />}
      {typed?.mistake && <small role="alert">It {typed.mistake}.</small>}
    </>
  );
}

function Items({ name, field, given, fallback, set }: InputProps): VNode {
  const of = field.of as Field;
  const isList = field.type === "list";
  const pairs = Object.entries((given ?? (fallback || {})) as JsonObject);
  const write = (next: [string, unknown][]): void =>
    set(isList ? next.map(([, value]) => value) : Object.fromEntries(next));
  const isFree = (key: string): boolean => pairs.every(([other]) => other !== key);
  function add(): void {
    let number = pairs.length + 1;
    while (!isFree(`key${number}`)) number++;
    write([...pairs, [`key${number}`, firstValue(of)]]);
  }
  function rename(input: HTMLInputElement, at: number): void {
    if (input.value !== "" && input.value !== "__proto__" && isFree(input.value))
      write(pairs.with(at, [input.value, pairs[at][1]]));
    else input.value = pairs[at][0];
  }
  return (
    <div class="items">
      {pairs.map(([key, value], at) => (
        <div class="row" key={key}>
          {isList ? (
            <small>{key}</small>
          ) : (
            <input
              aria-label={`${name} key ${at + 1}`}
              defaultValue={key}
              onChange={(event) => rename(event.currentTarget, at)}
            />
          )}
          <Control
            name={`${name} ${key}`}
            field={of}
            given={value}
            fallback={undefined}
            set={(item) => write(pairs.with(at, [key, item ?? firstValue(of)]))}
          />
          <Button bare icon="close" label={`Remove ${name} ${key}`} onClick={() => write(pairs.toSpliced(at, 1))} />
        </div>
      ))}
      <Button icon="add" label="Add" name={`Add to ${name}`} onClick={add} />
    </div>
  );
}

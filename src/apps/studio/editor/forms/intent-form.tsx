import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Intent } from "../../../../analysis/intent.ts";
import { ruleIndexes } from "../../../../analysis/variants.ts";
import { valueAt } from "../../../../scene/edit/data.ts";
import { Button } from "../../ui/controls.tsx";
import type { Editor } from "../model/editor.ts";
import { changeIn } from "../model/locations.ts";
import type { Rows } from "../painting/drawing.ts";
import type { Glyphs } from "../painting/glyphs.ts";

type Need = NonNullable<Intent["needs"]>[number];

interface IntentFormProps {
  editor: Editor;
  glyphs: Glyphs;
  map: Rows;
}

/** The things on the map by name, and the rules by their text, which stays right when rules are added above. */
function choicesOf(glyphs: Glyphs, used: string): Record<"Things" | "Rules", Need[]> {
  const parts = [...used].flatMap((glyph) => glyphs.partsOf(glyph));
  const { rules = [] } = glyphs.scene.data;
  const isUnique = (text: string): boolean => rules.indexOf(text) === rules.lastIndexOf(text);
  return {
    Things: [...new Set(parts.map((part) => (typeof part === "string" ? glyphs.titleOf(part) : part.name)))].sort(),
    Rules: ruleIndexes(glyphs.scene).map((index) => (isUnique(rules[index]) ? rules[index].trim() : index)),
  };
}

/** What the level is meant to need. */
export function IntentForm({ editor, glyphs, map }: IntentFormProps): VNode {
  const { location, data } = editor.entry;
  const { minMoves, needs: written } = (valueAt(data, ["intent"]) ?? {}) as Intent;
  const needs: readonly Need[] = Array.isArray(written) ? written : [];
  const used = [...new Set(map.join(""))].sort().join("");
  const choices = useMemo(() => choicesOf(glyphs, used), [glyphs, used]);
  const textOf = (need: Need): string => (typeof need === "number" && glyphs.scene.data.rules?.[need]) || String(need);
  function set(next: Required<Pick<Intent, "needs">> & Intent, gesture?: unknown): void {
    const intent = {
      ...(next.needs.length > 0 && { needs: next.needs }),
      ...(next.minMoves && { minMoves: next.minMoves }),
    };
    editor.set([changeIn(location, ["intent"], Object.keys(intent).length > 0 ? intent : undefined)], gesture);
  }
  return (
    <>
      <label class="field wide" title="The level is meant to take at least this many moves">
        <span>Moves</span>
        <input
          type="number"
          aria-label="Least moves"
          placeholder="meant to take at least…"
          min={0}
          value={minMoves ?? ""}
          onInput={({ currentTarget: input }) =>
            input.validity.valid && set({ needs, minMoves: input.valueAsNumber }, input)
          }
        />
      </label>
      <label class="field wide" title="The level is meant to be impossible without these">
        <span>Needs</span>
        <select
          aria-label="Add a need"
          value=""
          onChange={({ currentTarget }) => set({ minMoves, needs: [...needs, JSON.parse(currentTarget.value)] })}
        >
          <option value="">meant to need…</option>
          {Object.entries(choices).map(
            ([group, all]) =>
              all.length > 0 && (
                <optgroup key={group} label={group}>
                  {all.map((need) => (
                    <option key={need} value={JSON.stringify(need)} disabled={needs.includes(need)}>
                      {textOf(need)}
                    </option>
                  ))}
                </optgroup>
              ),
          )}
        </select>
      </label>
      {needs.length > 0 && (
        <div class="chips needs">
          {needs.map((need, at) => (
            <Button
              key={need}
              label={textOf(need)}
              name={`Remove ${textOf(need)}`}
              icon="close"
              onClick={() => set({ minMoves, needs: needs.toSpliced(at, 1) })}
            />
          ))}
        </div>
      )}
    </>
  );
}

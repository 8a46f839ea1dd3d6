import type { VNode } from "preact";
import { capitalized } from "../../../base/wording.ts";
import { actionTitle } from "../../../play/input/key-hints.ts";
import type { ArgumentField } from "../../../play/session/action-form.ts";
import { Form, type SessionProps } from "../parts.tsx";
import { pageWords } from "../words.ts";
import { Looks } from "./side-panel.tsx";

/** A tab for each action that takes arguments, and under it a row of buttons, or a text field, for each argument. */
export function CommandPanel({ play, session }: SessionProps): VNode | undefined {
  const { game, form, localize } = session;
  if (form.actions.length === 0) return undefined;
  const { action } = form;
  const fields = action ? form.fieldsOf(action) : [];
  const title = action ? capitalized(actionTitle(session, action)) : "";
  const give = (act: () => boolean): void =>
    play.respond(() => {
      const printed = game.log.length;
      // An action that prints nothing would seem to have done nothing.
      if (act() && game.log.length === printed && game.board.height === 0)
        play.notify(`${pageWords(play).done} ${title}`, "good");
    });
  const row = (field: ArgumentField): VNode => {
    const { argument, value, options } = field;
    // The player picks a child by its label, and never sees the number that the argument is named for.
    const name = localize(argument.place?.field ?? argument.name);
    // A button of the last argument gives the action, so it is never shown as picked.
    const isLast = field === fields.at(-1);
    if (!options)
      return (
        <label key={argument}>
          <span>{name}</span>
          <input
            required
            autocomplete="off"
            pattern="[^\|]*"
            value={value}
            onInput={({ currentTarget }) => form.enter(argument, currentTarget.value)}
          />
        </label>
      );
    return (
      <fieldset key={argument}>
        <legend>{name}</legend>
        {options.map((option) => (
          <button
            key={option.value}
            type="button"
            class={isLast ? "gives" : undefined}
            aria-pressed={isLast ? undefined : option.value === value}
            onClick={() => give(() => form.enter(argument, option.value))}
          >
            {option.look && <Looks session={session} rows={[[option.look]]} />}
            <bdi>{option.label}</bdi>
          </button>
        ))}
      </fieldset>
    );
  };
  return (
    <div class="commands">
      <div class="tabs">
        {form.actions.map((each) => (
          <button
            type="button"
            title={capitalized(actionTitle(session, each))}
            aria-pressed={each === action}
            disabled={!form.isPossible(each)}
            onClick={() => play.respond(() => form.choose(each))}
          >
            {capitalized(localize(each.name))}
          </button>
        ))}
      </div>
      {action && fields.at(-1)?.options && <div class="arguments">{fields.map(row)}</div>}
      {action && !fields.at(-1)?.options && (
        <Form label={title} onSubmit={() => give(() => form.submit())}>
          {fields.map(row)}
        </Form>
      )}
    </div>
  );
}

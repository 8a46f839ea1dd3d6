import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { capitalized } from "../../../base/wording.ts";
import type { Game } from "../../../game/game.ts";
import { formatEvent } from "../../../game/lines.ts";
import { actionTitle } from "../../../play/input/key-hints.ts";
import type { Session } from "../../../play/session/session.ts";
import type { Action, ArgumentData } from "../../../scene/input/action.ts";
import { argumentChoices } from "../../../scene/input/actions.ts";
import type { Node } from "../../../tree/nodes/node.ts";
import { Form, type SessionProps } from "../parts.tsx";
import { pageWords } from "../words.ts";

/** One argument in a form. Without `options` it is typed. */
interface ArgumentField {
  readonly argument: ArgumentData;
  readonly value: string;
  readonly options?: readonly (readonly [label: string, value: string])[];
}

/** What was last typed or picked for each argument. */
type Entered = ReadonlyMap<ArgumentData, string>;

function optionsOf({ game, say }: Session, argument: ArgumentData, before: ArgumentField[]): ArgumentField["options"] {
  const { choices, group, place } = argument;
  if (choices || group)
    return argumentChoices(argument, game.tree).map((choice) => [choices ? say(choice) : choice, choice]);
  const owner = before.find(({ argument: { name } }) => name === place?.of);
  if (!place || !owner) return undefined;
  const node = game.tree.getNodesInGroup(owner.argument.group ?? "").find(({ name }) => name === owner.value);
  const holder: Node | null | undefined = node && Reflect.get(node, place.field);
  return holder?.getChildren().map((child, index) => [String(Reflect.get(child, place.label)), `${index}`]) ?? [];
}

function fieldsOf(session: Session, { args }: Action, entered: Entered): ArgumentField[] {
  const fields: ArgumentField[] = [];
  for (const argument of args) {
    const options = optionsOf(session, argument, fields);
    const value = entered.get(argument) ?? "";
    // Two arguments from one group most often mean two different nodes.
    const earlier = fields.filter(({ argument: { group } }) => group && group === argument.group).length;
    const isValid = options?.some((option) => option[1] === value) ?? true;
    fields.push({ argument, options, value: isValid ? value : (options?.[earlier % options.length]?.[1] ?? "") });
  }
  return fields;
}

/** The scene's next example, for as long as the player has followed them. */
function nextExample({ history, scene }: Game): string | undefined {
  const { examples = [] } = scene.data;
  if (history.position >= examples.length) return undefined;
  const isFollowed = history.codes
    .subarray(0, history.position)
    .every((code, at) => history.inputs.all[code]?.events.map(formatEvent).join() === examples[at]);
  return isFollowed ? examples[history.position] : undefined;
}

/** A tab for each action that takes arguments, with a form made from its `args`. */
export function CommandPanel({ play, session }: SessionProps): VNode | undefined {
  const { game, controls, say } = session;
  const words = pageWords(play);
  const [picked, pick] = useState<Action>();
  const [entered, setEntered] = useState<Entered>(new Map());
  const actions = controls.typed.filter(({ args, pointer }) => args.length > 0 && !pointer);
  if (actions.length === 0) return undefined;
  const possible = actions.filter(({ args }) =>
    args.every((argument) => !argument.group || argumentChoices(argument, game.tree).length > 0),
  );
  const chosen = possible.find((action) => action === picked) ?? possible.at(0);
  const fields = chosen ? fieldsOf(session, chosen, entered) : [];
  const example = nextExample(game);
  const act = (line: string): void => {
    const printed = game.log.length;
    // A line that prints nothing would seem to have done nothing.
    if (play.input.act(line) && game.log.length === printed && game.board.height === 0)
      play.attempt(() => play.notify(`${words.done} ${line}`, "good"));
  };
  const control = ({ argument, value, options }: ArgumentField): VNode => {
    const onInput = ({ currentTarget }: { currentTarget: { value: string } }): void =>
      setEntered(new Map(entered).set(argument, currentTarget.value));
    if (!options) return <input required autocomplete="off" pattern="[^\|]*" value={value} onInput={onInput} />;
    return (
      <select required value={value} onInput={onInput}>
        {options.map(([label, option]) => (
          <option value={option}>{label}</option>
        ))}
      </select>
    );
  };
  return (
    <div class="commands">
      <div class="tabs">
        {actions.map((action) => (
          <button
            type="button"
            aria-pressed={action === chosen}
            disabled={!possible.includes(action)}
            onClick={() => pick(action)}
          >
            {capitalized(say(action.name))}
          </button>
        ))}
      </div>
      {chosen && (
        <Form
          label={words.go}
          onSubmit={() => act(formatEvent({ action: chosen.name, args: fields.map(({ value }) => value) }))}
        >
          <p>{capitalized(actionTitle(session, chosen))}</p>
          {fields.map((field) => (
            // biome-ignore lint/a11y/noLabelWithoutControl: `control` makes it.
            <label key={field.argument}>
              <span>{say(field.argument.name)}</span>
              {control(field)}
            </label>
          ))}
        </Form>
      )}
      {example && (
        <button type="button" class="example" onClick={() => act(example)}>
          {words.tryThis} <code>{example}</code>
        </button>
      )}
    </div>
  );
}

import { GridotError, Refusal } from "../../base/errors.ts";
import { quote, suggest } from "../../base/wording.ts";
import { Connection, ROOT } from "../../ecs/builtin.ts";
import { list } from "../../ecs/collections/list.ts";
import { defineComponent } from "../../ecs/component.ts";
import { text } from "../../ecs/fields.ts";
import type { Node } from "../nodes/node.ts";
import type { GivenEvent, TickInput } from "../tick/tick-input.ts";
import type { SceneTree } from "../tree.ts";
import { wake } from "./frame.ts";
import { WaitCondition } from "./waiting.ts";

export const ANSWER = "answer";

/** A text that the game shows to the player, who must answer it. */
export interface Dialog {
  readonly text: string;
  /** Empty if the player only has to read it. */
  readonly choices: readonly string[];
}

/** An entity for each dialog that has no answer yet. The oldest is the open one. */
export const PendingDialog = defineComponent("tree:saying", {
  text: text(),
  choices: list(text()),
});

class Answer extends WaitCondition {
  constructor(private readonly dialog: Node) {
    super();
  }

  prepare(entity: number, owner: Node): void {
    owner.tree.world.store(Connection).add(entity, { from: this.dialog, to: owner });
  }
}

/** @internal */
export function say({ world, blueprint }: SceneTree, words: string, choices: readonly string[]): WaitCondition {
  world.assertWritable(ROOT);
  if (blueprint.actions.some(({ name }) => name.toLowerCase() === ANSWER))
    throw new GridotError(`a dialog needs the input ${quote(ANSWER)}; give the scene's action another name`);
  if (!Array.isArray(choices)) throw new GridotError('"choices" is a list of texts, as in { choices: ["yes", "no"] }');
  for (const [index, choice] of choices.entries()) {
    if (typeof choice !== "string" || !/^\S(.*\S)?$/.test(choice))
      throw new GridotError(`a choice is one line of text with no space at its ends, not ${quote(String(choice))}`);
    if (choices.indexOf(choice) < index) throw new GridotError(`the choice ${quote(choice)} is offered twice`);
  }
  const entity = world.createEntity();
  world.store(PendingDialog).add(entity, { text: String(words), choices });
  return new Answer(world.nodeOf(entity));
}

/** @internal */
export function openDialog({ world }: SceneTree): Dialog | null {
  const { count, fields } = world.store(PendingDialog);
  if (count === 0) return null;
  const [entity] = world.query(PendingDialog).ids;
  return { text: fields.text.get(entity) as string, choices: [...(fields.choices.get(entity) as string[])] };
}

/** The inputs that answer the open dialog, or undefined if none is open. */
export function answers(tree: SceneTree): GivenEvent[] | undefined {
  const choices = openDialog(tree)?.choices;
  const lists = choices?.length === 0 ? [[]] : choices?.map((choice) => [choice]);
  return lists?.map((args) => ({ action: ANSWER, args, isBuiltin: true }));
}

export const answerIn = ({ events }: TickInput): GivenEvent | undefined =>
  events.find(({ action, isBuiltin }) => isBuiltin && action === ANSWER);

/** Closes the open dialog, and resumes the methods that await it. */
export function answer(tree: SceneTree, [typed]: readonly string[]): void {
  const { world } = tree;
  const choices = openDialog(tree)?.choices;
  if (!choices) throw new Refusal("there is no dialog to answer");
  const choice =
    choices.find((each) => each === typed) ?? choices.find((each) => each.toLowerCase() === typed?.toLowerCase());
  if (choices.length === 0 && typed !== undefined)
    throw new Refusal(`this dialog has no choices; write ${quote(ANSWER)}`);
  if (choices.length > 0 && choice === undefined)
    throw new Refusal(
      `${typed === undefined ? "this dialog needs a choice" : `${quote(typed)} is not a choice`}; ${suggest(typed ?? "", choices)}`,
    );
  const [entity] = world.query(PendingDialog).ids;
  const waiting = [...world.store(Connection).fields.from.find(entity)];
  world.destroyEntity(entity);
  for (const each of waiting) if (world.isAlive(each)) wake(tree, each, choice ?? "");
}

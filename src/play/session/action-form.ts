// The choices that lead to an action with arguments, for a screen on which nothing has to be typed.

import type { Point } from "../../base/direction.ts";
import { capitalized } from "../../base/wording.ts";
import { formatEvent } from "../../game/lines.ts";
import type { Action, ArgumentData } from "../../scene/input/action.ts";
import { findAction, readEvent } from "../../scene/input/actions.ts";
import type { Node } from "../../tree/nodes/node.ts";
import { arenaOf } from "../../view/arena.ts";
import { isShown } from "../../view/sprites.ts";
import type { Session } from "./session.ts";

export interface Option {
  readonly value: string;
  readonly label: string;
  /** The name of the scene's look that stands for it. */
  readonly look?: string;
  readonly node?: Node;
}

/** One argument. Without `options` it is typed. */
export interface ArgumentField {
  readonly argument: ArgumentData;
  readonly value: string;
  readonly options?: readonly Option[];
}

/** The action that the player is putting together, and what they have entered for its arguments. */
export class ActionForm {
  /** Those that have arguments, but for a pointer's. */
  readonly actions: readonly Action[];
  private chosen: Action | undefined;
  private readonly entered = new Map<ArgumentData, string>();

  constructor(private readonly session: Session) {
    this.actions = session.game.actions.filter(({ args, pointer }) => args.length > 0 && !pointer);
  }

  /** Until the player chooses one, it is that of the scene's next example. */
  get action(): Action | undefined {
    const { scene, tick } = this.session.game;
    const example = findAction(this.actions, readEvent(scene.data.examples?.[tick] ?? "").action);
    return [this.chosen, example, ...this.actions].find((action) => action && this.isPossible(action));
  }

  /** Whether every argument has something to pick. */
  isPossible(action: Action): boolean {
    return this.fieldsOf(action).every(({ options }) => options?.length !== 0);
  }

  choose(action: Action): void {
    this.chosen = action;
  }

  fieldsOf(action: Action): ArgumentField[] {
    const fields: ArgumentField[] = [];
    for (const argument of action.args) {
      const options = this.optionsOf(action, argument, fields);
      const entered = this.entered.get(argument);
      const picked = options?.find(({ value }) => value === entered) ?? options?.[0];
      const value = options ? picked?.value : (entered ?? this.suggestion(action, argument));
      fields.push({ argument, options, value: value ?? "" });
    }
    return fields;
  }

  /** Takes what is typed or picked. Picking the last argument gives the action, and returns whether it was taken. */
  enter(argument: ArgumentData, value: string): boolean {
    const { action } = this;
    const field = action && this.fieldsOf(action).find((field) => field.argument === argument);
    if (argument.group) this.chosen = action;
    this.entered.set(argument, value);
    return field?.options !== undefined && argument === action?.args.at(-1) && this.submit();
  }

  /** A click on a node picks it for the last argument that takes it. Returns whether there was such a node. */
  pickAt(cell: Point): boolean {
    const { action, session } = this;
    const { world } = session.game.tree;
    const places = arenaOf(session.game)?.places;
    const isThere = ({ node }: Option): boolean => {
      const place = node && (world.position.has(node.$entity) ? node.position : places?.get(node.$entity));
      // In an arena, a figure's name and bars are in the row below it.
      return Boolean(place && Math.abs(place.x - cell.x) < 1 && [0, places ? 1 : 0].includes(cell.y - place.y));
    };
    const field = (action ? this.fieldsOf(action) : []).findLast(({ options }) => options?.some(isThere));
    if (field) this.enter(field.argument, field.options?.find(isThere)?.value ?? "");
    return field !== undefined;
  }

  /** Returns whether the game took the action. */
  submit(): boolean {
    const { action } = this;
    if (!action) return false;
    const fields = this.fieldsOf(action);
    if (!this.session.act(formatEvent({ action: action.name, args: fields.map(({ value }) => value.trim()) })))
      return false;
    for (const argument of action.args) if (argument.suggest) this.entered.delete(argument);
    return true;
  }

  private optionsOf(action: Action, argument: ArgumentData, before: readonly ArgumentField[]): Option[] | undefined {
    const { game, localize } = this.session;
    const { choices, group, place, name } = argument;
    if (choices)
      return choices.map((value) => ({ value, label: capitalized(localize(value)), look: this.lookOf(value) }));
    if (group !== undefined) {
      const places = action.args.flatMap(({ place }) => (place?.of === name ? place : []));
      const isPicked = (node: Node): boolean =>
        before.some(({ argument, value }) => argument.group === group && value === node.name);
      const { script } = game.tree.world.identity.fields;
      // Two arguments from one group most often mean two different nodes, so one that is picked already comes last.
      return game.tree
        .getNodesInGroup(group)
        .filter((node) => node.name && isShown(game.tree, node.$entity))
        .filter((node) => places.every((place) => childrenIn(node, place.field).length > 0))
        .sort((a, b) => Number(isPicked(a)) - Number(isPicked(b)))
        .map((node) => {
          const look = node.look || this.lookOf(String(script.get(node.$entity)).replace(/.*\//, ""));
          return { value: node.name, label: node.name, look, node };
        });
    }
    const owner = before.find(({ argument }) => argument.name === place?.of);
    if (!place || !owner) return undefined;
    const node = owner.options?.find(({ value }) => value === owner.value)?.node;
    return (node ? childrenIn(node, place.field) : []).map((child, index) => ({
      value: `${index}`,
      label: localize(String(Reflect.get(child, place.label))),
    }));
  }

  /** Each use of an action gets the next of an argument's suggestions. */
  private suggestion({ name }: Action, { suggest = [] }: ArgumentData): string | undefined {
    if (suggest.length === 0) return undefined;
    const { history, tick } = this.session.game;
    const codes = history.codes.subarray(Math.max(0, history.position - tick), history.position);
    const uses = codes.filter((code) => history.inputs.all[code]?.events[0]?.action === name).length;
    return this.session.localize(suggest[uses % suggest.length]);
  }

  private lookOf(name: string): string | undefined {
    return Object.keys(this.session.game.scene.data.looks ?? {}).find(
      (look) => look.toLowerCase() === name.toLowerCase(),
    );
  }
}

const childrenIn = (node: Node, field: string): Node[] =>
  (Reflect.get(node, field) as Node | null | undefined)?.getChildren() ?? [];

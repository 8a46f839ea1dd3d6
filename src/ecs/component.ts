import type { Fields, Values } from "./fields.ts";

export interface ComponentOptions<F extends Fields> {
  /** Where its owner is drawn, unless the look says: higher hides lower. */
  readonly layer?: number;
  /** Defaults that depend on the values given. */
  defaults?(given: Partial<Values<F>>): Partial<Values<F>>;
}

/** A declaration of data that nodes can carry. It holds no state, so all games share it. */
export class Component<F extends Fields = Fields> {
  /** @internal The index of this component's store in every world. */
  readonly slot: number;

  /** @internal */
  constructor(
    readonly name: string,
    readonly fields: F,
    readonly options: ComponentOptions<F> = {},
  ) {
    this.slot = slots.get(name) ?? slots.size;
    slots.set(name, this.slot);
  }
}

// By name, so that a test's import of a script and the scene's compiled copy mean the same component.
const slots = new Map<string, number>();

/** One declaration gives a component's storage, type, scene validation and save format. */
export function defineComponent<F extends Fields>(
  name: string,
  fields: F,
  options?: ComponentOptions<F>,
): Component<F> {
  return new Component(name, fields, options);
}

export const GROUP_PREFIX = "group:";

const tags = new Map<string, Component>();

/** A group is a component without fields, so membership is undone, saved and queried like the rest. */
export function groupTag(group: string): Component {
  const tag = tags.get(group) ?? new Component(GROUP_PREFIX + group, {});
  tags.set(group, tag);
  return tag;
}

import { GridotError } from "../../base/errors.ts";
import { type Extension, Unstorable } from "../../ecs/boxes/structured.ts";
import { ROOT } from "../../ecs/builtin.ts";
import type { Column } from "../../ecs/column.ts";
import type { World } from "../../ecs/world.ts";
import { LivePosition } from "../nodes/live-position.ts";
import type { Node } from "../nodes/node.ts";
import { Signal } from "../signals/signal.ts";
import { running } from "../tick/running.ts";
import { Awaitable } from "./awaitable.ts";

interface ComponentView {
  readonly $world: World;
  readonly $serial: number;
  readonly $columns: readonly Column[];
}

export const UNAWAITED = "a call that was not awaited";

const ERRORS = [Error, TypeError, RangeError, ReferenceError, SyntaxError];

/** An error of the user's own class, or with fields of its own, would come back as less than it was. */
const isPlainError = (error: Error): boolean =>
  error instanceof GridotError ||
  (ERRORS.some((kind) => error.constructor === kind) && Object.keys(error).length === 0);

/** Lets a method keep the engine's own objects across an await, as `const { tree } = this` does. */
export const ENGINE_OBJECTS: Extension = {
  pack(value) {
    const { tree } = running;
    if (typeof value === "bigint") return ["bigint", String(value)];
    if (value === tree) return ["tree"];
    if (value === tree?.board) return ["board"];
    if (value === tree?.tiles) return ["tiles"];
    if (value instanceof Signal) return ["signal", value.source, value.name];
    if (value instanceof LivePosition) return ["position", value.node];
    // An error may be on its way through a finally that waits.
    if (value instanceof Error && isPlainError(value)) return ["error", value.name, value.message];
    if (value instanceof Awaitable) throw new Unstorable(UNAWAITED);
    const layer = tree?.tiles?.stack.find((each) => each === value);
    if (layer) return ["layer", layer.name];
    const { $world, $serial, $columns } = value as ComponentView;
    return $world && $columns[0] && ["view", $world.handles.withSerial($serial), $columns[0].store.component.name];
  },

  label: () => undefined,
  resolve: (_label, copy) => copy,
  field: () => undefined,

  unpack([kind, first, second], world) {
    const { tree } = world.nodeOf(ROOT);
    switch (kind) {
      case "bigint":
        return BigInt(first as string);
      case "tree":
        return tree;
      case "board":
        return tree.board;
      case "tiles":
        return tree.tiles;
      case "signal":
        return new Signal(first as Node, second as string);
      case "position":
        return new LivePosition(first as Node);
      case "error":
        return new (ERRORS.find(({ name }) => name === first) ?? GridotError)(second as string);
      case "layer":
        return tree.tiles.layer(first as string);
      default:
        return world.stores.find(({ component }) => component.name === second)?.view((first as Node).$entity);
    }
  },
};

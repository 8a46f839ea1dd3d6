import { GridotError, type Place } from "../../base/errors.ts";
import { quote } from "../../base/wording.ts";
import { ROOT } from "../../ecs/builtin.ts";
import { type Extension, Unstorable } from "../../ecs/collections/structured.ts";
import type { Column } from "../../ecs/column.ts";
import type { World } from "../../ecs/world.ts";
import { type Constants, isCache } from "../constants/constants.ts";
import { LivePosition } from "../nodes/live-position.ts";
import type { Node } from "../nodes/node.ts";
import { Signal } from "../signals/signal.ts";
import { running } from "../tick/running.ts";
import { Awaitable } from "./awaitable.ts";
import { LiveItems, type Part } from "./loops.ts";
import type { Stacks } from "./stacks.ts";

interface ComponentView {
  readonly $world: World;
  readonly $serial: number;
  readonly $columns: readonly Column[];
}

const UNAWAITED = "a call that was not awaited";

const ERRORS = [Error, TypeError, RangeError, ReferenceError, SyntaxError];

/** An error of the user's own class, or with fields of its own, cannot be restored from its name and message. */
const isPlainError = (error: Error): boolean =>
  error instanceof GridotError ||
  (ERRORS.some((kind) => error.constructor === kind) && Object.keys(error).length === 0);

const stacksOf = (world: World): Stacks => world.nodeOf(ROOT).tree.runner.stacks;

function lostConstant(path: string): never {
  throw new GridotError(
    `the game was saved while a waiting method held ${quote(path)}, which the scripts no longer have`,
  );
}

/** Lets a method keep the engine's own objects and its scripts' constants across an await. */
export const ENGINE_OBJECTS: Extension = {
  // The stack, its methods, and the record of each one's variables.
  ownLevels: 3,
  pack(value) {
    const { tree } = running;
    if (typeof value === "bigint") return ["bigint", String(value)];
    if (value === tree) return ["tree"];
    if (value === tree?.board) return ["board"];
    if (value === tree?.tiles) return ["tiles"];
    if (isCache(value as object)) throw new Unstorable("a cache");
    const path = tree?.runner.stacks.constants?.pathOf(value as object);
    if (path !== undefined) return ["constant", path];
    if (value instanceof Signal) return ["signal", value.source, value.name];
    if (value instanceof LivePosition) return ["position", value.node];
    if (value instanceof LiveItems) return ["loop", ...value.parts];
    // An error may be pending while a finally block awaits.
    if (value instanceof Error && isPlainError(value)) return ["error", value.name, value.message];
    if (value instanceof Awaitable) throw new Unstorable(UNAWAITED);
    const layer = tree?.tiles?.stack.find((each) => each === value);
    if (layer) return ["layer", layer.name];
    const { $world, $serial, $columns } = value as ComponentView;
    return $world && $columns[0] && ["view", $world.handles.withSerial($serial), $columns[0].store.component.name];
  },

  label: (value) => running.tree?.runner.stacks.labelOf(value),
  resolve: (label, copy, world) => stacksOf(world).resolve(label, copy),
  field: (column, serial, world) => stacksOf(world).formerField(column, serial),

  unpack([kind, first, second, third], world) {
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
      case "constant":
        return stacksOf(world).constants?.at(first as string) ?? lostConstant(first as string);
      case "signal":
        return new Signal(first as Node, second as string);
      case "position":
        return new LivePosition(first as Node);
      case "loop":
        return new LiveItems(first as object, second as Part, third as string[] | undefined);
      case "error":
        return new (ERRORS.find(({ name }) => name === first) ?? GridotError)(second as string);
      case "layer":
        return tree.tiles.layer(first as string);
      default:
        return world.stores.find(({ component }) => component.name === second)?.view((first as Node).$entity);
    }
  },
};

/** The error for a stack that could not be stored. */
export function notStorable({ path, what, Class }: Unstorable, constants?: Constants, place?: Place): GridotError {
  const [, , key, ...inside] = path;
  const name = String(key).replace(/'+$/, "");
  const subject = name.startsWith("#") ? "a value that this line or its loop is using" : `the variable ${quote(name)}`;
  // The build gives Gridot's own classes short names that mean nothing.
  const isNamed = !Class || !constants || constants.defines(Class) || Reflect.get(globalThis, what.slice(2)) === Class;
  const advice =
    what === UNAWAITED
      ? "await each call as you make it, or await a signal that the method emits as it ends"
      : "keep numbers, text, flags, nodes, constants, and arrays and plain objects of those, or make it again after the await";
  return new GridotError(
    `${subject} ${inside.length > 0 ? "holds" : "is"} ${isNamed ? what : "an object of Gridot's"}, which cannot be saved across this await; ${advice}`,
    place,
  );
}

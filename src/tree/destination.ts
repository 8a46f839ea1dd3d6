import { GridotError } from "../base/errors.ts";
import { quote, suggest } from "../base/wording.ts";
import { ROOT } from "../ecs/builtin.ts";
import { defineComponent } from "../ecs/component.ts";
import { int, text } from "../ecs/fields.ts";
import type { SceneTree } from "./tree.ts";

/** A level's number, from 1, or its title. */
export type LevelName = number | string;

/** On the root, once a script has chosen the level that comes next. */
export const Destination = defineComponent("tree:destination", {
  number: int(),
  title: text(),
});

export function changeLevel(tree: SceneTree, level: LevelName): void {
  tree.world.assertWritable(ROOT);
  if (typeof level === "string" ? level === "" : !(Number.isSafeInteger(level) && level >= 1))
    throw new GridotError("changeLevel takes a level's title, or its number from 1");
  if (tree.status === "playing")
    tree.world.store(Destination).add(ROOT, typeof level === "string" ? { title: level } : { number: level });
  tree.win();
}

/** @internal */
export function destinationOf({ world }: SceneTree): LevelName | undefined {
  const { number, title } = world.store(Destination).view(ROOT);
  return number || title || undefined;
}

/** The number of the level that `level` names. */
export function levelNumber(level: LevelName, titles: () => readonly unknown[]): number {
  if (typeof level === "number") return level;
  const known = titles();
  if (known.includes(level)) return known.indexOf(level) + 1;
  const advice = suggest(
    level,
    known.filter((title) => typeof title === "string"),
  );
  throw new GridotError(`no level has the title ${quote(level)}; ${advice}`);
}

import type { Place } from "../../base/errors.ts";
import type { Blueprint } from "../../tree/blueprint.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { compileProgram, type Program, type RuleData } from "./compile/program.ts";
import type { Kind } from "./language/names.ts";

/** A scene's rules, compiled, and where they were written. */
export interface Rulebook {
  readonly program: Program;
  placeOf(rule: number): Place;
}

type Path = readonly (string | number)[];

interface Reporter {
  report(path: Path, message: string): void;
  locate(path: Path): Place;
}

interface RuledScene extends Pick<Blueprint, "systems" | "tileSet">, Pick<Reporter, "locate"> {
  readonly data: RuleData;
}

/** The levels of a game mostly share their rules, so the latest valid program is cached. */
let latest: { key: string; program: Program } | undefined;

export function compileRulebook(data: RuleData, kinds: readonly Kind[], { report, locate }: Reporter): Rulebook {
  const placeOf = (rule: number): Place => locate(["rules", rule, 0]);
  const key = JSON.stringify([
    data.sets,
    data.rules,
    data.win,
    data.signals,
    kinds.map(({ name, layer }) => [name, layer]),
  ]);
  if (latest?.key === key) return { program: latest.program, placeOf };
  let isValid = true;
  const plainKinds = kinds.map(({ number, name, layer }) => ({ number, name, layer }));
  const program = compileProgram(data, plainKinds, (...mistake) => {
    isValid = false;
    report(...mistake);
  });
  if (isValid) latest = { key, program };
  return { program, placeOf };
}

/** The rules of a scene that lists the rewrite system. */
export function rulebookFor(
  { data, systems, tileSet, locate }: RuledScene,
  report: Reporter["report"],
): Rulebook | undefined {
  if (systems.some(({ name }) => name === "rewrite")) return compileRulebook(data, tileSet.kinds, { report, locate });
  const key = (["rules", "win", "signals"] as const).find((each) => data[each] !== undefined);
  if (key) report([key], `"${key}" needs "rewrite" among the scene's "systems"`);
  return undefined;
}

export const rulebookOf = (tree: SceneTree): Rulebook =>
  (tree.blueprint as Blueprint & { rulebook: Rulebook }).rulebook;

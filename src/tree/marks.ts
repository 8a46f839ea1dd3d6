// What scripts show about a position without changing it: marked cells, and a tooltip for the cell under the pointer.

import type { Point } from "../base/direction.ts";
import { GridotError } from "../base/errors.ts";
import { quote, suggest } from "../base/wording.ts";
import type { Node } from "./nodes/node.ts";
import type { SceneTree } from "./tree.ts";

const SHAPES = ["fill", "frame", "dot", "cross"] as const;
export type MarkShape = (typeof SHAPES)[number];

/** Cells for the player to see. */
export interface Mark {
  /** A node stands for its cell. */
  readonly at: Point | Node | readonly (Point | Node)[];
  /** The default is "fill". */
  readonly shape?: MarkShape;
  readonly color?: string;
  /** A short text or a number to write in each cell. */
  readonly text?: string | number;
}

/** What a script says about the cell under the pointer. */
export interface Hover {
  readonly tooltip?: string;
  readonly marks?: readonly Mark[];
}

/** One cell of a `Mark`. */
export interface MarkedCell extends Point {
  readonly shape: MarkShape;
  readonly color?: string;
  readonly text?: string | number;
}

/** What all scripts together show. Each tooltip is a line of its own. */
export interface Marking {
  readonly tooltip: string;
  readonly marks: MarkedCell[];
}

function assertKeys(given: unknown, keys: readonly string[], what: string, example: string): void {
  if (typeof given !== "object" || given === null || Array.isArray(given))
    throw new GridotError(`${what} is an object, such as ${example}`);
  for (const key in given)
    if (!keys.includes(key)) throw new GridotError(`${what} has no ${quote(key)}; ${suggest(key, keys)}`);
}

function cellsOf(tree: SceneTree, marks: readonly Mark[] | null | undefined): MarkedCell[] {
  if (marks === undefined || marks === null) return [];
  if (!Array.isArray(marks)) throw new GridotError("marks are given as an array, such as [{ at: cells }]");
  return marks.flatMap((mark: Mark) => {
    assertKeys(mark, ["at", "shape", "color", "text"], "a mark", '{ at: cells, color: "#5fafff" }');
    const { at, shape = "fill", ...rest } = mark;
    if (!SHAPES.includes(shape)) throw new GridotError(`unknown shape ${quote(`${shape}`)}; ${suggest("", SHAPES)}`);
    return [at].flat().flatMap((each): MarkedCell[] => {
      const { x, y } = (tree.handles.owns(each) ? (each as Node).position : (each ?? {})) as Point;
      if (!Number.isInteger(x) || !Number.isInteger(y))
        throw new GridotError('a mark\'s "at" is a cell, a node, or an array of those');
      return tree.board.contains({ x, y }) ? [{ x, y, shape, ...rest }] : [];
    });
  });
}

function hoverOf(tree: SceneTree, given: Hover | string | null | undefined): Marking {
  const hover = typeof given === "string" ? { tooltip: given } : (given ?? {});
  assertKeys(hover, ["tooltip", "marks"], "the result of _hover", '{ tooltip: "A door", marks: [] }');
  return { tooltip: String(hover.tooltip ?? ""), marks: cellsOf(tree, hover.marks) };
}

/** Asks the nodes that pass `isAsked` for their `_marks`, and for their `_hover` of `cell` if there is one. */
export function askForMarks(tree: SceneTree, cell: Point | undefined, isAsked: (node: Node) => boolean): Marking {
  const { hooks } = tree;
  const marks = hooks.marks.ask((node) => (isAsked(node) ? cellsOf(tree, node._marks?.()) : []));
  const hovers = cell
    ? hooks.hover.ask((node) => hoverOf(tree, isAsked(node) ? node._hover?.({ x: cell.x, y: cell.y }) : undefined))
    : [];
  return {
    tooltip: hovers.flatMap(({ tooltip }) => tooltip || []).join("\n"),
    marks: [...marks.flat(), ...hovers.flatMap(({ marks }) => marks)],
  };
}

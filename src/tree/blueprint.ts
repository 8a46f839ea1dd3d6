import type { Point } from "../base/direction.ts";
import type { Place } from "../base/errors.ts";
import type { Component } from "../ecs/component.ts";
import type { DeclaredAction } from "./input/held.ts";
import type { InputEvent, Node } from "./nodes/node.ts";
import type { ScriptClass } from "./nodes/script.ts";
import type { System } from "./tick/system.ts";
import type { TileSet } from "./tiles/tile-set.ts";
import type { SceneTree } from "./tree.ts";

/** The part of a `Scene` that the tree needs. It is immutable, so many games can share one. */
export interface Blueprint {
  readonly width: number;
  readonly height: number;
  readonly tileSet: TileSet;
  /** A tick's length in seconds, or 1 in a game of turns. */
  readonly delta: number;
  /** The layout to reach, in the legend's glyphs. */
  readonly target: readonly string[] | undefined;
  readonly systems: readonly System[];
  readonly settings: Readonly<Record<string, unknown>>;
  readonly classes: ReadonlyMap<string, ScriptClass>;
  readonly signals: ReadonlySet<string>;
  readonly isRealTime: boolean;
  /** The level's number, from 1. */
  readonly level: number;
  readonly actions: readonly DeclaredAction[];
  /** In the order of their turns; none in a game for one. */
  readonly players: readonly string[];
  /** Whether `endTurn` also calls `clearUndo`. */
  readonly clearsUndoEachTurn: boolean;
  /** False if an action takes free text, and no script lists the actions. */
  readonly listsEveryInput: boolean;
  /** Every input whose arguments can be listed. */
  choices(tree: SceneTree): InputEvent[];
  /** The values that a legend's glyph gives to a component, if it has it. */
  glyphValues(glyph: string, component: string): Readonly<Record<string, unknown>> | undefined;
  /** Whether any node that the scene describes has the component, on its map or not. */
  uses(component: Component): boolean;
  glyphAt(tree: SceneTree, cell: number): string;
  spawn(what: string, parent: Node, at?: Point): Node;
  setLook(node: Node, look: string): void;
  /** The script line that an error came from. */
  locateError(error: unknown): Place | undefined;
}

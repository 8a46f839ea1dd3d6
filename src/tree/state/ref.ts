import { type Field, reference } from "../../ecs/fields.ts";
import type { Node } from "../nodes/node.ts";

/** Another node, or null once that is freed. A scene gives it as a node path. */
export const ref = <T extends Node = Node>(): Field<T | null> => reference<T>();

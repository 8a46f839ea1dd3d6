// The shape of a scene once `extends` and instances are resolved. Components are checked by their declarations.

import * as z from "zod/mini";
import { rewriteSceneShape } from "../rules/rewrite/schema.ts";
import { pixelLookShape, pixelSceneShape } from "./art/pixel-schema.ts";
import { screensShape } from "./art/screens.ts";
import { textLookShape, textSceneShape } from "./art/text-schema.ts";
import { playerShape } from "./input/schema.ts";
import { byName, exactly, options, texts } from "./json/shapes.ts";
import { tilesShape } from "./tiles/schema.ts";

const appearanceShape = { glyph: z.string(), hidden: z.boolean(), ...textLookShape, ...pixelLookShape };
const appearance = options(appearanceShape);
const look = options({ ...appearanceShape, extends: z.string(), layer: z.int(), when: byName(appearance) });

const connection = exactly({
  signal: z.string(),
  from: z.optional(z.string()),
  to: z.optional(z.string()),
  method: z.string(),
  args: z.optional(z.array(z.unknown())),
  by: z.optional(z.string()),
  oneShot: z.optional(z.boolean()),
  deferred: z.optional(z.boolean()),
});

export type Appearance = z.infer<typeof appearance>;
export type LookData = z.infer<typeof look>;
export type ConnectionData = z.infer<typeof connection>;

/** Any other key is a component. */
export interface NodeData {
  name?: string;
  title?: string;
  count?: number | number[];
  groups?: string[];
  script?: string;
  fields?: Record<string, unknown>;
  look?: string | LookData;
  children?: NodeData[];
  connections?: ConnectionData[];
  [component: string]: unknown;
}

const node: z.ZodMiniType<NodeData> = z.partial(
  z.looseObject({
    name: z.string(),
    title: z.string(),
    count: z.union([z.int().check(z.gte(0)), z.array(z.int().check(z.gte(0))).check(z.minLength(1))]),
    groups: texts,
    script: z.string(),
    fields: byName(z.unknown()),
    look: z.union([z.string(), look]),
    children: z.array(z.lazy(() => node)),
    connections: z.array(connection),
  }),
);

export const sceneSchema = options({
  $schema: z.string(),
  version: z.literal(1),
  extends: z.union([z.string(), texts]),
  opens: texts,
  title: z.string(),
  author: z.string(),
  notes: z.string(),
  clock: z.union([z.literal("turns"), z.number().check(z.gte(0.1), z.lte(1000))]),
  systems: texts,
  settings: byName(z.unknown()),
  scripts: texts,
  legend: byName(z.union([node, z.array(z.union([z.string(), node]))])),
  prefabs: byName(node),
  nodes: z.array(node),
  connections: z.array(connection),
  looks: byName(look),
  ...tilesShape(look),
  state: byName(z.string()),
  map: texts,
  target: texts,
  solution: z.union([z.string(), texts]),
  intent: options({ needs: z.array(z.union([z.string(), z.int()])), minMoves: z.int().check(z.gte(0)) }),
  progress: z.string(),
  levels: z.array(z.unknown()),
  carry: texts,
  collect: texts,
  reward: z.string(),
  generator: z.enum(["stones", "sokoban", "maze"]),
  ...playerShape,
  ...rewriteSceneShape,
  ...textSceneShape,
  ...pixelSceneShape,
  screens: screensShape,
});

export type SceneData = z.infer<typeof sceneSchema>;

import type { Place } from "../../../../base/errors.ts";
import { Position } from "../../../../ecs/builtin.ts";
import type { Levels } from "../../../../game/levels.ts";
import { valueAt } from "../../../../scene/edit/data.ts";
import { isObject, type JsonObject, type Path } from "../../../../scene/json/document.ts";
import { Mistakes } from "../../../../scene/mistakes.ts";
import { mapNodes, NODE_KEYS } from "../../../../scene/nodes.ts";
import { type Draft, locateIn } from "../../../../scene/resolve/draft.ts";
import { Scene } from "../../../../scene/scene.ts";
import type { SceneData } from "../../../../scene/schema.ts";
import type { Drawing } from "../painting/drawing.ts";

/** A finding in the rows has one of these for its file, and its cell for line and column. */
export const ROWS_NAMES = { map: "the map", target: "the target" } as const;
export const SOLUTION_NAME = "the stored solution";

export const isInRows = ({ file }: Place): boolean => file === ROWS_NAMES.map || file === ROWS_NAMES.target;

const isGrid = (value: unknown): boolean => Array.isArray(value) && Array.isArray(value[0]);

/** Whether a node's key is a component, or its script's fields, with a grid's rows among the values. */
const holdsGrid = (key: string, value: unknown): boolean =>
  (key === "fields" || !NODE_KEYS.includes(key)) && isObject(value) && Object.values(value).some(isGrid);

/** The keys of a node that are checked against the board's size. */
function boardBound(node: unknown): JsonObject {
  const pairs = Object.entries(isObject(node) ? node : {});
  return Object.fromEntries(pairs.filter(([key, value]) => key === Position.name || holdsGrid(key, value)));
}

const withoutGrids = (node: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(node).map(([key, value]) => [key, holdsGrid(key, value) ? {} : value]));

const ignoringMistakes = (): Mistakes => Object.assign(new Mistakes(() => ({})), { report: () => {} });

/** A level's scene loaded without its rows, so that it can be combined with any drawing, even an unfinished one. */
export class LevelRules {
  readonly draft: Draft;
  private readonly bare: Scene;
  private readonly data: SceneData;

  constructor(
    private readonly levels: Levels,
    private readonly number: number,
  ) {
    let draft: Draft = { data: {}, sources: [] };
    this.bare = levels.scene(number, (whole) => {
      draft = whole;
      const { map: _map, target: _target, ...rest } = whole.data;
      return { data: mapNodes(rest, ({ position: _position, ...node }) => withoutGrids(node)), sources: whole.sources };
    });
    this.draft = draft;
    this.data = mapNodes(this.bare.data as JsonObject, (node, path) => ({
      ...node,
      ...boardBound(valueAt(draft.data, path)),
    }));
  }

  /** The scene with all its values and no board, to read the legend and the fields from. */
  withoutRows(): Scene {
    return this.made(this.data, ignoringMistakes());
  }

  /** A scene of this size with nothing on it and no fog, to lay rows on. A grid's rows may not fit, and stay out. */
  blank(width: number, height: number, changes: SceneData = {}): Scene {
    const map = Array.from({ length: height }, () => this.bare.legend.floor.repeat(width));
    const placed = mapNodes(this.data as JsonObject, withoutGrids);
    return this.made({ ...placed, map, fog: undefined, ...changes }, ignoringMistakes());
  }

  /** The drawing as a scene, or every mistake in it. Without one, the level is as its file has it. */
  scene(drawing?: Drawing, changes: SceneData = {}): Scene {
    if (!drawing) {
      const { data, locate } = this.levels.scene(this.number);
      return this.made(data, new Mistakes(locate));
    }
    const { title, map, target, solution } = drawing;
    const mistakes = new Mistakes((path) => this.locate(path));
    const own = { map: map.length > 0 ? map : undefined, target, solution, title: title || this.data.title };
    const scene = this.made({ ...this.data, ...(own as SceneData), ...changes }, mistakes);
    mistakes.throwIfAny();
    return scene;
  }

  /** It keeps its number, which a script may read, but leads on to no other level. */
  private made(data: SceneData, mistakes: Mistakes): Scene {
    const { registry, origin, assets } = this.bare;
    return Object.assign(new Scene(data, registry, { game: origin.game, level: origin.level }, mistakes), { assets });
  }

  private locate(path: Path): Place {
    const [key, y, x] = path;
    if (key === "solution") return { file: SOLUTION_NAME };
    if (key !== "map" && key !== "target") return locateIn(this.draft, path);
    const from1 = (index: unknown): number | undefined => (typeof index === "number" ? index + 1 : undefined);
    return { file: ROWS_NAMES[key], line: from1(y), column: from1(x) };
  }
}

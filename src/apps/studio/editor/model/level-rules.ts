import type { Place } from "../../../../base/errors.ts";
import { Position } from "../../../../ecs/builtin.ts";
import type { Levels } from "../../../../game/levels.ts";
import type { JsonObject, Path } from "../../../../scene/json/document.ts";
import { Mistakes } from "../../../../scene/mistakes.ts";
import { mapNodes } from "../../../../scene/nodes.ts";
import { type Draft, locateIn } from "../../../../scene/resolve/draft.ts";
import { Scene } from "../../../../scene/scene.ts";
import type { SceneData } from "../../../../scene/schema.ts";
import { valueAt } from "../../files/data.ts";
import type { Drawing } from "../painting/drawing.ts";

/** A finding in the rows has one of these for its file, and its cell for line and column. */
export const ROWS_NAMES = { map: "the map", target: "the target" } as const;
export const SOLUTION_NAME = "the stored solution";

export const isInRows = ({ file }: Place): boolean => file === ROWS_NAMES.map || file === ROWS_NAMES.target;

/** A level's scene without its rows, which any drawing, however unfinished, can be put into. */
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
      // Positions are checked against the board, so they stay out with it.
      const { map: _map, target: _target, ...rest } = whole.data;
      return { data: mapNodes(rest, ({ position: _position, ...node }) => node), sources: whole.sources };
    });
    this.draft = draft;
    this.data = mapNodes(this.bare.data as JsonObject, (node, path) => {
      const position = valueAt(draft.data, [...path, Position.name]);
      return position === undefined ? node : { ...node, position };
    });
  }

  /** A scene of this size with nothing on it and no fog, to lay rows on. */
  blank(width: number, height: number, changes: SceneData = {}): Scene {
    const map = Array.from({ length: height }, () => this.bare.legend.floor.repeat(width));
    return this.made(
      { ...this.data, map, fog: undefined, ...changes },
      Object.assign(new Mistakes(() => ({})), { report: () => {} }),
    );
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

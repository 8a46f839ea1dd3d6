import { GridotError, type Place } from "../../../base/errors.ts";
import { Position } from "../../../ecs/builtin.ts";
import { Levels, readDocuments } from "../../../game/levels.ts";
import type { JsonObject, Path } from "../../../scene/json/document.ts";
import { checkShape } from "../../../scene/json/shapes.ts";
import { Mistakes } from "../../../scene/mistakes.ts";
import { mapNodes } from "../../../scene/nodes.ts";
import { type Draft, locateIn } from "../../../scene/resolve/draft.ts";
import { expandInstances } from "../../../scene/resolve/instances.ts";
import { link } from "../../../scene/resolve/link.ts";
import { Resolver } from "../../../scene/resolve/resolver.ts";
import { Scene } from "../../../scene/scene.ts";
import { type SceneData, sceneSchema } from "../../../scene/schema.ts";
import { editJson } from "../project/edit-json.ts";
import { pageHost } from "../project/page-host.ts";
import type { Snapshot } from "../project/snapshot.ts";
import type { Drawing, FieldEdit } from "./drawing.ts";
import { valueAt } from "./level-file.ts";

/** A finding in the rows has one of these for its file, and its cell for line and column. */
export const LAYER_NAMES = { map: "the map", target: "the target" } as const;

export const isInRows = ({ file }: Place): boolean => file === LAYER_NAMES.map || file === LAYER_NAMES.target;

/** A level's scene without its rows, which any drawing, however unfinished, can be put into. */
export class Rules {
  readonly levels: Levels;
  readonly draft: Draft;
  private readonly expanded: Draft;
  private readonly bare: Scene;
  private readonly data: SceneData;

  constructor(snapshot: Snapshot, level: number, fields: readonly FieldEdit[] = []) {
    const { game } = snapshot.session;
    const host = pageHost(snapshot, (text, file) => fields.filter((edit) => edit.file === file).reduce(editJson, text));
    this.levels = new Levels(host, game);
    const { all } = this.levels;
    if (!all[level - 1]) throw new GridotError(`there is no level ${level}; the last is ${all.length}`, { file: game });
    this.draft = all[level - 1].draft();
    const expanded = expandInstances(
      this.draft,
      new Resolver(host, (file) => readDocuments(host.read(file), file)[0]()),
    );
    this.expanded = expanded;
    const mistakes = new Mistakes((path) => locateIn(expanded, path));
    checkShape(sceneSchema, expanded.data, mistakes.report);
    mistakes.throwIfAny();
    // Positions are checked against the board, so they stay out with it.
    const { map: _map, target: _target, ...rest } = expanded.data;
    const data = mapNodes(rest, ({ position: _position, ...node }) => node);
    this.bare = link({ data, sources: expanded.sources }, host.loadScripts, { game, level: 1 });
    this.data = mapNodes(this.bare.data as JsonObject, (node, path) => {
      const position = valueAt(expanded.data, [...path, Position.name]);
      return position === undefined ? node : { ...node, position };
    });
  }

  /** A scene of this size with nothing on it, to lay rows on. */
  blank(width: number, height: number): Scene {
    const map = Array.from({ length: height }, () => this.bare.legend.floor.repeat(width));
    const overlooked = Object.assign(new Mistakes(() => ({})), { report: () => {} });
    return new Scene({ ...this.data, map }, this.bare.registry, this.bare.origin, overlooked);
  }

  /** The drawing as a scene, or every mistake in it. */
  scene({ title, map, target, solution }: Drawing, changes: SceneData = {}): Scene {
    const mistakes = new Mistakes((path) => this.locate(path));
    const rows = { map: map.length > 0 ? [...map] : undefined, target: target && [...target] };
    const data = { ...this.data, ...rows, title: title || this.data.title, solution, ...changes };
    const scene = new Scene(data, this.bare.registry, this.bare.origin, mistakes);
    mistakes.throwIfAny();
    return scene;
  }

  private locate(path: Path): Place {
    const [key, y, x] = path;
    if (key !== "map" && key !== "target") return locateIn(this.expanded, path);
    const from1 = (index: unknown): number | undefined => (typeof index === "number" ? index + 1 : undefined);
    return { file: LAYER_NAMES[key], line: from1(y), column: from1(x) };
  }
}

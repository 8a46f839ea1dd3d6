import { Levels } from "../../../../game/levels.ts";
import type { Scene } from "../../../../scene/scene.ts";
import { pageHost } from "../../project/page-host.ts";
import type { ProjectSnapshot } from "../../project/snapshot.ts";
import { LevelRules } from "../model/level-rules.ts";
import type { Drawing } from "../painting/drawing.ts";

/** The level that a job works on. */
export interface LevelRequest {
  readonly snapshot: ProjectSnapshot;
  readonly level: number;
  /** Without it, the level is as its file has it. */
  readonly drawing?: Drawing;
}

/** For the positions of one search. Several workers may be searching at once. */
export const SEARCH_BYTES = 256 * 2 ** 20;

/** The title is left out, so that typing one starts no job. */
export const levelRequest = (snapshot: ProjectSnapshot, level: number, drawing?: Drawing): LevelRequest => ({
  snapshot,
  level,
  drawing: drawing && { title: "", map: drawing.map, target: drawing.target, solution: drawing.solution },
});

export const levelsOf = ({ snapshot }: LevelRequest): Levels => new Levels(pageHost(snapshot), snapshot.session.game);

export const sceneOf = (request: LevelRequest, levels = levelsOf(request)): Scene =>
  new LevelRules(levels, request.level).scene(request.drawing);

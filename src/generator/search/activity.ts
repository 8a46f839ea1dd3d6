// What random play shows about a level: where things move, and what a tick costs.

import { type Simulator, START } from "../../game/simulator.ts";
import { type RuleEngine, ruleEngineOf } from "../../rules/rewrite/engine.ts";
import { flood, neighboursOf } from "../layout.ts";
import { SeededRandom } from "../seeded-random.ts";

export interface Activity {
  /** The cells, row by row from 0, in which something that the map draws came, went or changed. */
  readonly visited: ReadonlySet<number>;
  /** The work of an average tick. */
  readonly tickWork: number;
}

const PLAYOUTS = { count: 8, ticks: 150, work: 100_000 };
/** The work of a tick, and of each thing that it does. Fitted to the times of published games of rules. */
const WORK = { tick: 1.2, write: 0.4, match: 0.3, ruleInPass: 0.015, script: 3 };
/** How far from a visited cell the board may be changed. */
const REACH = 2;

/** What the rules did in the latest tick. */
export function latestTurnWork(engine: RuleEngine | undefined): number {
  if (!engine) return 0;
  const { pass, passEnds } = engine.turn;
  return WORK.match * pass.scheduler.work + WORK.ruleInPass * engine.program.rules.length * (passEnds.length || 1);
}

/** Plays `solution`, and then at random from points along it. */
export function observe(simulator: Simulator, solution: readonly string[]): Activity {
  const { tree, world, game } = simulator;
  const { journal, columns, grid } = world;
  const { legend, data, classes } = game.scene;
  const engine = ruleEngineOf(tree);
  // Other layers hold what rules derive, such as light or shadows, which also falls on walls.
  const drawn = [...new Set(data.map?.join(""))].flatMap((glyph) => legend.entries.get(glyph)?.kinds ?? []);
  const drawnLayers = new Set(drawn.map(({ layer }) => tree.tiles.columns[layer].index));
  const visited = new Set<number>();
  let [ticks, work] = [0, 0];

  function play(action: number): void {
    simulator.step(action);
    for (let entry = 0; entry < journal.length; entry++) {
      const [column, at] = [journal.places[2 * entry], journal.places[2 * entry + 1]];
      const cell = columns[column].type !== "cells" ? grid.cellOf[at] : drawnLayers.has(column) ? at : 0;
      if (cell !== 0) visited.add(grid.yOf(cell) * game.scene.width + grid.xOf(cell));
    }
    ticks++;
    work += WORK.tick + WORK.write * journal.length + (classes.size > 0 ? WORK.script : 0) + latestTurnWork(engine);
    simulator.commit();
  }

  simulator.run(() => {
    const random = new SeededRandom(1);
    for (let playout = 0; playout < PLAYOUTS.count && work < PLAYOUTS.work; playout++) {
      const followed = Math.ceil(solution.length * (1 - playout / (PLAYOUTS.count - 1)));
      for (let tick = 0; tick < followed + PLAYOUTS.ticks && simulator.status === "playing"; tick++) {
        const actions = simulator.actions();
        const known = tick < followed ? actions.find((each) => simulator.lineOf(each) === solution[tick]) : undefined;
        if (actions.length > 0) play(known ?? random.pick(actions));
      }
      simulator.load(START);
    }
  });
  return { visited, tickWork: work / ticks || WORK.tick };
}

/** The visited cells and those near them, except the frame: the board's edge, and all that touches the floor outside. */
export function editableCells(map: readonly string[], floor: string, visited: ReadonlySet<number>): number[] {
  const [glyphs, width] = [map.join(""), map[0].length];
  const cells = [...Array(glyphs.length).keys()];
  const around = (some: Iterable<number>): number[] =>
    [...some].flatMap((cell) => [cell, ...neighboursOf(cell, width, cells.length)]);
  const isBare = (cell: number): boolean => glyphs[cell] === floor && !visited.has(cell);
  const edge = cells.filter((cell) => neighboursOf(cell, width, cells.length).length < 4);
  const frame = new Set([...edge, ...around(flood(edge.filter(isBare), width, cells.length, isBare))]);
  let near = visited;
  for (let step = 0; step < REACH; step++) near = new Set(around(near));
  return cells.filter((cell) => visited.has(cell) || (near.has(cell) && !frame.has(cell)));
}

import { Connection, Identity, Look, Position, ROOT } from "../../ecs/builtin.ts";
import type { World } from "../../ecs/world.ts";
import type { Game } from "../../game/game.ts";
import { Controlled } from "../../rules/common/controlled.ts";
import { Teleporter } from "../../rules/common/teleporter.ts";
import { Terrain } from "../../rules/common/terrain.ts";
import { Wall } from "../../rules/common/wall.ts";
import { GhostDoor } from "../../rules/maze/ghost.ts";
import type { Path } from "../../scene/json/document.ts";

const PLAIN_WALL = new Set([Identity, Position, Look, Wall, GhostDoor].map(({ name }) => name));

/** What never changes on a board: its plain walls, and so the cells that the player could ever get to. */
export class Layout {
  private readonly world: World;
  private readonly walls: Uint8Array;
  private readonly reached: Uint8Array;

  constructor({ tree, scene }: Game) {
    const { world } = tree;
    this.world = world;
    this.walls = Uint8Array.from(world.grid.first, (first) => +(first < 0));
    this.reached = new Uint8Array(this.walls.length);
    // A script or a rewrite rule may take any tile away.
    const keepsTiles = !scene.data.scripts?.length && !scene.systems.some(({ name }) => name === "rewrite");
    if (keepsTiles) this.walls = this.walls.map((wall, cell) => +(wall + world.grid.solid[cell] > 0));
    const { solid } = world.store(Wall).fields;
    const marks = world.stores.filter(({ component }) => !PLAIN_WALL.has(component.name));
    // A wall with a name, a connection or another component might be opened by a rule.
    for (const id of world.query(Wall).ids) {
      const isPlain = !marks.some((store) => store.has(id)) && world.identity.fields.name.data[id] === 0;
      if (solid.data[id] === 1 && isPlain && !this.isConnected(id)) this.walls[world.grid.cellOf[id]] = 1;
    }
    this.flood(scene.systems.some(({ name }) => name === "teleport"));
  }

  get hasPlayer(): boolean {
    return this.reached.includes(1);
  }

  isWall(cell: number): boolean {
    return this.walls[cell] === 1;
  }

  canReach(cell: number): boolean {
    return this.reached[cell] === 1;
  }

  /** Whether a signal or a parent may change or free the node, which takes no script. */
  isConnected(id: number): boolean {
    const { from, to } = this.world.store(Connection).fields;
    return to.find(id).length + from.find(id).length > 0 || this.world.identity.fields.parent.data[id] !== ROOT;
  }

  /** The path in the scene of a cell's glyph. */
  pathOf(cell: number, key = "map"): Path {
    return [key, this.world.grid.yOf(cell), this.world.grid.xOf(cell)];
  }

  /** Groups `cells` into regions that walls separate. */
  regions(cells: readonly number[]): number[][] {
    const wanted = new Set(cells);
    const seen = new Uint8Array(this.walls.length);
    return cells.flatMap((cell) => (seen[cell] ? [] : [this.spread([cell], seen).filter((each) => wanted.has(each))]));
  }

  private flood(teleports: boolean): void {
    const { world } = this;
    const terrain = teleports && world.store(Teleporter).count > 0 ? new Terrain(world) : undefined;
    const starts = world.query(Controlled).ids.map((id) => world.grid.cellOf[id]);
    this.spread(starts.filter(Boolean), this.reached, terrain);
  }

  private spread(cells: number[], seen: Uint8Array, terrain?: Terrain): number[] {
    const visit = (cell: number): void => {
      if (seen[cell] || this.walls[cell]) return;
      seen[cell] = 1;
      cells.push(cell);
    };
    for (const cell of cells) seen[cell] = 1;
    for (const cell of cells) {
      for (const step of this.world.grid.steps) visit(cell + step);
      if (terrain) visit(terrain.otherEnd(cell));
    }
    return cells;
  }
}

// The positions of a game for several players that a search has met, and the actions between them.
// The exact search and the Monte Carlo search both work on this graph, so each gains from what the other has found.

import { GridotError } from "../../base/errors.ts";
import { quote } from "../../base/wording.ts";
import { ROOT } from "../../ecs/builtin.ts";
import type { Simulator } from "../../game/simulator.ts";
import { withPath } from "../notation.ts";
import type { Meter } from "../shared/meter.ts";
import { TranspositionTable } from "../shared/transposition-table.ts";

/** Values are for the player whom the search serves. All other players count as one opponent. */
export const LOSS = 0;
export const DRAW = 0.5;
export const WIN = 1;

/** Rough sizes in V8. */
const VERTEX_BYTES = 200;
const EDGE_BYTES = 64;
const ACTION_BYTES = 8;
/** What a tick counts for on the meter. */
const TICK_WORK = 5000;

/** `random` is a legal action that drew a random number. */
type Played = "illegal" | "certain" | "random";

export interface Edge {
  readonly action: number;
  readonly to: Vertex;
  visits: number;
  /** From a chance vertex: how many samples had this outcome. */
  samples: number;
}

/** A position; or an action whose outcome is still to be drawn, with an edge for each outcome; or an end of the game. */
export class Vertex {
  readonly edges: Edge[] = [];
  /** The actions that have no edge yet, the next one last. Null until they have been listed. */
  untried: number[] | null = null;
  /** What is proved of the value under best play. */
  lower = LOSS;
  upper = WIN;
  /** Once a win or a loss is proved: the number of actions in the proof's longest line. */
  distance = 0;
  /** The Monte Carlo search's first estimate, and its present one. NaN until it has come here. */
  firstValue = Number.NaN;
  value = Number.NaN;
  /** The pass of a search that came here last, and for the exact search, how deep it then looked. */
  pass = 0;
  depth = 0;

  constructor(
    readonly kind: "mine" | "theirs" | "chance" | "end",
    /** For a chance vertex, the position before its action. */
    readonly position: number,
    /** Where it was first reached from, and by which action. */
    readonly parent: Vertex | null = null,
    readonly action = -1,
  ) {}

  get isExpanded(): boolean {
    return this.untried?.length === 0;
  }

  get isSolved(): boolean {
    return this.lower === this.upper;
  }

  /** Tightens the bounds from those of the children. Samples prove nothing, so a chance vertex keeps its own. */
  updateBounds(): void {
    if (this.isSolved || this.kind === "chance") return;
    const { edges, isExpanded } = this;
    const pick = this.kind === "mine" ? Math.max : Math.min;
    // A player without a legal action holds the game up for ever, which is a draw.
    let lower = isExpanded ? (edges[0]?.to.lower ?? DRAW) : LOSS;
    let upper = isExpanded ? (edges[0]?.to.upper ?? DRAW) : WIN;
    for (const { to } of edges) {
      lower = pick(lower, to.lower);
      upper = pick(upper, to.upper);
    }
    this.lower = Math.max(this.lower, lower);
    this.upper = Math.min(this.upper, upper);
    if (this.isSolved && this.lower !== DRAW) this.distance = 1 + this.provedEdges()[0].to.distance;
  }

  /** Of a solved vertex: the edges that keep its value, with the quickest win or the slowest loss first. */
  provedEdges(): Edge[] {
    const isMine = this.kind === "mine";
    const sign = isMine === (this.lower === WIN) ? 1 : -1;
    return this.edges
      .filter(({ to }) => (isMine ? to.lower : to.upper) === this.lower)
      .sort((a, b) => sign * (a.to.distance - b.to.distance));
  }
}

function ending(value: number): Vertex {
  return Object.assign(new Vertex("end", -1), { untried: [], lower: value, upper: value, value });
}

interface GraphOptions {
  readonly meter: Meter;
  /** The search's own random numbers. */
  readonly random: () => number;
  /** Whether an action that makes a script fail counts as illegal. Otherwise the error is thrown. */
  readonly skipsErrors?: boolean;
}

/** It grows an edge at a time, since most searches need only some of a position's actions. */
export class GameGraph {
  readonly root: Vertex;
  readonly random: () => number;
  readonly meter: Meter;
  /** How many actions have been tried, which is what a budget counts. */
  ticks = 0;
  /** By action: how often it has decided a position. Such actions are tried first (the history heuristic). */
  readonly history: number[] = [];
  /** By action: whether it has been legal in any position. */
  readonly wasLegal: boolean[] = [];
  /** The player whom the search serves. */
  private readonly player: string;
  private readonly table: TranspositionTable;
  private readonly vertices: Vertex[] = [];
  private readonly endings = new Map([LOSS, DRAW, WIN].map((value) => [value, ending(value)]));
  /** For an error's message: the vertex that was loaded last, and the actions played since. */
  private loaded: Vertex | null = null;
  private readonly trail: number[] = [];
  private passes = 0;

  constructor(
    readonly simulator: Simulator,
    private readonly options: GraphOptions,
  ) {
    this.player = simulator.tree.player;
    this.random = options.random;
    this.meter = options.meter;
    // A plan's actions are played in the real game, where it may matter which of two like nodes stands where.
    this.table = new TranspositionTable(simulator, { meter: options.meter, mergesLikeNodes: false });
    this.root = this.vertexHere(null, -1);
  }

  /** The value of the world's position, if the game has ended there. */
  get outcome(): number | undefined {
    const { tree } = this.simulator;
    if (tree.status === "playing") return undefined;
    return tree.winner === null ? DRAW : tree.winner === this.player ? WIN : LOSS;
  }

  /** The mean of the scripts' `_winChance` in the world's position, if any node has the method. */
  estimate(): number | undefined {
    const { winChance } = this.simulator.tree.hooks;
    if (!winChance.used) return undefined;
    const chances = winChance.ask((node) => {
      const chance = node._winChance?.(this.player);
      if (typeof chance === "number" && chance >= 0 && chance <= 1) return chance;
      throw new GridotError(`_winChance must return a number from 0 to 1, not ${quote(String(chance))}`);
    });
    return chances.length > 0 ? chances.reduce((sum, chance) => sum + chance) / chances.length : undefined;
  }

  /** A number for `Vertex.pass` that no vertex has yet. */
  newPass(): number {
    return ++this.passes;
  }

  /** Adds an edge for the next legal action of a vertex, if one is left. The world is then after that action. */
  expand(vertex: Vertex): Edge | undefined {
    vertex.untried ??= this.actionsOf(vertex);
    for (let action = vertex.untried.pop(); action !== undefined; action = vertex.untried.pop()) {
      this.load(vertex);
      const result = this.step(action);
      if (result === "illegal") continue;
      const isChance = result === "random";
      const to = isChance ? new Vertex("chance", vertex.position, vertex, action) : this.vertexHere(vertex, action);
      if (isChance) this.meter.reserve(VERTEX_BYTES);
      if (to !== vertex) return this.addEdge(vertex, action, to);
    }
    return undefined;
  }

  /** Plays a chance vertex's action with other random numbers, and gives the edge of the outcome. */
  sample(vertex: Vertex): Edge | undefined {
    this.load(vertex);
    this.reseed();
    if (this.step(vertex.action) === "illegal") return undefined;
    const to = this.vertexHere(vertex, vertex.action);
    const edge = vertex.edges.find((each) => each.to === to) ?? this.addEdge(vertex, vertex.action, to);
    edge.samples++;
    return edge;
  }

  load(vertex: Vertex): void {
    if (vertex.position === this.loaded?.position) this.simulator.revert();
    else this.table.load(vertex.position);
    this.loaded = vertex;
    this.trail.length = 0;
  }

  /** Gives the world random numbers of the search's own. */
  reseed(): void {
    this.simulator.reseed(Math.floor(this.random() * 2 ** 32));
  }

  /** Plays an action in the world's position. An illegal one changes nothing. */
  step(action: number): Played {
    const { random } = this.simulator.world.globals.fields;
    const before = random.data[ROOT];
    this.ticks++;
    this.meter.spend(TICK_WORK);
    try {
      if (this.simulator.step(action) !== "changed") return "illegal";
      this.wasLegal[action] = true;
      this.trail.push(action);
      return random.data[ROOT] === before ? "certain" : "random";
    } catch (error) {
      if (!(error instanceof GridotError)) throw error;
      if (this.options.skipsErrors) return "illegal";
      throw withPath(error, this.pathTo(action));
    }
  }

  private addEdge(from: Vertex, action: number, to: Vertex): Edge {
    this.meter.reserve(EDGE_BYTES);
    const edge = { action, to, visits: 0, samples: 0 };
    from.edges.push(edge);
    return edge;
  }

  private pathTo(action: number): string[] {
    const earlier: number[] = [];
    for (let at = this.loaded; at?.parent; at = at.parent) if (at.kind !== "chance") earlier.push(at.action);
    return [...earlier.reverse(), ...this.trail, action].map((each) => this.simulator.lineOf(each));
  }

  private actionsOf(vertex: Vertex): number[] {
    const { history, random } = this;
    this.meter.expanded++;
    this.load(vertex);
    const actions = [...this.simulator.actions()];
    this.meter.reserve(ACTION_BYTES * actions.length);
    for (let last = actions.length - 1; last > 0; last--) {
      const other = Math.floor(random() * (last + 1));
      [actions[last], actions[other]] = [actions[other], actions[last]];
    }
    return actions.sort((a, b) => (history[a] ?? 0) - (history[b] ?? 0));
  }

  private vertexHere(parent: Vertex | null, action: number): Vertex {
    const { simulator, vertices, outcome } = this;
    if (outcome !== undefined) return this.endings.get(outcome) as Vertex;
    // No position holds the state of the random numbers, so the search cannot learn which are coming.
    simulator.reseed(0);
    const position = this.table.add();
    if (!vertices[position]) {
      this.meter.reserve(VERTEX_BYTES);
      const kind = simulator.tree.player === this.player ? "mine" : "theirs";
      vertices[position] = new Vertex(kind, position, parent, action);
    }
    return vertices[position];
  }
}

import { counted, quote } from "../../base/wording.ts";
import type { Component } from "../../ecs/component.ts";
import type { Game } from "../../game/game.ts";
import { Teleporter } from "../../rules/common/teleporter.ts";
import { Changer, Goal, Pushable, placeCheck } from "../../rules/push/pushable.ts";
import type { Path } from "../../scene/json/document.ts";
import type { Report } from "../../scene/json/shapes.ts";
import type { Abilities } from "./abilities.ts";
import type { Layout } from "./layout.ts";
import { StuckStones } from "./stuck-stones.ts";

interface Piece {
  readonly id: number;
  readonly cell: number;
  readonly kind: string;
}

/** Reports what keeps the `match-target` system from ever winning. */
export function checkTarget(game: Game, layout: Layout, abilities: Abilities, report: Report): void {
  const runs = (system: string): boolean => game.scene.systems.some(({ name }) => name === system);
  if (!runs("match-target") || abilities.changeAim) return;
  const target = new Target(game, layout, runs("change-kind"), report);
  if (target.pieces.some(({ id }) => layout.isConnected(id))) return;
  target.checkCounts();
  if (!abilities.moveThings && layout.hasPlayer) target.checkPlaces();
}

/** What the legend calls a stone. */
function stoneTitle({ scene }: Game): string {
  const found = [...scene.legend.entries].find(([glyph]) => scene.glyphValues(glyph, Pushable.name))?.[1].title;
  return found === undefined || found === Pushable.name ? "stone" : found;
}

class Target {
  readonly pieces: readonly Piece[];
  private readonly stones: readonly Piece[];
  private readonly goals: readonly Piece[];
  private readonly changers: readonly Piece[];
  private readonly fillsEveryGoal: boolean;
  private readonly title: string;

  constructor(
    private readonly game: Game,
    private readonly layout: Layout,
    changesKinds: boolean,
    private readonly report: Report,
  ) {
    this.stones = this.holders(Pushable);
    this.goals = this.holders(Goal);
    this.changers = changesKinds ? this.holders(Changer) : [];
    this.pieces = [...this.stones, ...this.goals, ...this.changers];
    this.fillsEveryGoal = game.scene.settings.fillEveryGoal === true;
    this.title = stoneTitle(game);
  }

  checkCounts(): void {
    const { stones, goals, changers, fillsEveryGoal } = this;
    const hasTarget = this.game.scene.target !== undefined;
    if (fillsEveryGoal ? stones.length !== goals.length : stones.length > goals.length) {
      const has = counted(stones.length, this.title);
      const message = hasTarget
        ? `the map has ${has} and the target ${goals.length}, so it can never be met; give both the same number`
        : `the map has ${has} and ${counted(goals.length, "goal")}, so it can never be won; give each one goal`;
      this.report([hasTarget ? "target" : "map"], message);
      return;
    }
    const ofKind = (pieces: readonly Piece[], kind: string): Piece[] => pieces.filter((piece) => piece.kind === kind);
    for (const kind of new Set((fillsEveryGoal ? goals : stones).map((piece) => piece.kind))) {
      const [have, want] = [ofKind(stones, kind), ofKind(goals, kind)];
      const tally = `the map has ${counted(have.length, this.title)} of kind ${quote(kind)} for ${counted(want.length, "place")}`;
      if (fillsEveryGoal && want.length > have.length && ofKind(changers, kind).length === 0)
        this.report(this.goalPath(want[have.length]), `${tally}, and no changer makes more; add one, or change a kind`);
      if (!fillsEveryGoal && have.length > want.length && changers.every((changer) => changer.kind === kind))
        this.report(this.layout.pathOf(have[want.length].cell), `${tally}; add a goal, or change a kind`);
    }
  }

  checkPlaces(): void {
    const { layout, title } = this;
    const isInPlace = placeCheck(this.game.tree.world);
    const filled = new Set(this.stones.filter(({ id }) => isInPlace(id)).map(({ cell }) => cell));
    const lost = this.goals.filter((goal) => !filled.has(goal.cell) && this.whyUnfillable(goal));
    const spare = this.fillsEveryGoal ? 0 : this.goals.length - this.stones.length;
    // If a goal is unreachable, report that, and not the stone that cannot reach it.
    const stuck = new StuckStones(this.game, layout, this.stones, lost.length > spare ? [] : this.goals);
    for (const { cell } of this.stones) {
      if (filled.has(cell)) continue;
      const reason = stuck.reasonAt(cell);
      if (!layout.canReach(cell))
        this.report(layout.pathOf(cell), `the player can never get to this ${title}; open a way to it`);
      else if (reason) this.report(layout.pathOf(cell), `this ${title} ${reason}; move it`);
    }
    if (lost.length > spare) for (const goal of lost) this.report(this.goalPath(goal), `${this.whyUnfillable(goal)}`);
  }

  private whyUnfillable({ cell, kind }: Piece): string | undefined {
    const { layout } = this;
    if (layout.isWall(cell))
      return `a ${this.title} must lie here, inside a solid wall of the map; move one of the two`;
    if (!layout.canReach(cell)) return `a ${this.title} must lie here, where walls keep it out; open a way`;
    const { world } = this.game.tree;
    const changers = world.store(Changer);
    const changer = this.changers.length > 0 ? world.grid.find(cell, changers) : 0;
    const made = changer === 0 ? kind : (changers.fields.kind.get(changer) as string);
    if (made === kind || world.grid.find(cell, world.store(Teleporter))) return undefined;
    return `a ${this.title} of kind ${quote(kind)} must lie here, on a changer that makes it ${quote(made)}; move one of the two`;
  }

  private goalPath({ cell }: Piece): Path {
    return this.layout.pathOf(cell, this.game.scene.target ? "target" : "map");
  }

  private holders(component: Component): Piece[] {
    const { world } = this.game.tree;
    const { kind } = world.store(component).fields;
    return world.query(component).ids.map((id) => ({ id, cell: world.grid.cellOf[id], kind: kind.get(id) as string }));
  }
}

// What the inspector draws over the board. One unit is one cell.

import type { Point } from "../../../base/direction.ts";
import { Position } from "../../../ecs/builtin.ts";
import type { Game } from "../../../game/game.ts";
import { Ghost } from "../../../rules/maze/ghost.ts";
import { ghostGoal } from "../../../rules/maze/ghost-goal.ts";

const SELECTION_COLOUR = "#ffd866";
const MISMATCH_COLOUR = "#ff4d5e";
const PLAIN_COLOUR = "#ffffff";
const MOST_OUTLINES = 5000;
const clamp = (value: number, most: number): number => Math.max(0, Math.min(value, most));

export interface Outlines {
  readonly selected: readonly Point[];
  /** The cell that a rule is asked about, and the one in which it does not match. */
  readonly asked?: Point;
  readonly mismatch?: Point;
}

export function drawMarks(
  context: CanvasRenderingContext2D,
  game: Game,
  { selected, asked, mismatch }: Outlines,
  showsTargets: boolean,
): void {
  const { tree, scene, board } = game;
  context.save();
  context.lineWidth = 0.12;
  for (const node of showsTargets ? tree.query(Ghost, Position) : []) {
    const goal = ghostGoal(node);
    if (!goal) continue;
    const { color, tint } = scene.looks.named(node.look);
    context.strokeStyle = [tint, color].find((given) => given?.startsWith("#")) ?? PLAIN_COLOUR;
    // A target may lie off the board; its mark then sits at the edge.
    drawAim(context, node.position, { x: clamp(goal.x, board.width - 1), y: clamp(goal.y, board.height - 1) });
  }
  const outline = ({ x, y }: Point): void => context.strokeRect(x - 0.06, y - 0.06, 1.12, 1.12);
  context.strokeStyle = SELECTION_COLOUR;
  context.setLineDash([]);
  selected.slice(0, MOST_OUTLINES).forEach(outline);
  if (mismatch) {
    Object.assign(context, { strokeStyle: MISMATCH_COLOUR, fillStyle: `${MISMATCH_COLOUR}50` });
    context.fillRect(mismatch.x, mismatch.y, 1, 1);
    outline(mismatch);
  }
  if (asked) {
    Object.assign(context, { strokeStyle: PLAIN_COLOUR, lineWidth: 0.05 }).setLineDash([0.1, 0.1]);
    context.strokeRect(asked.x + 0.1, asked.y + 0.1, 0.8, 0.8);
  }
  context.restore();
}

function drawAim(context: CanvasRenderingContext2D, from: Point, to: Point): void {
  context.setLineDash([0.3, 0.25]);
  context.beginPath();
  context.moveTo(from.x + 0.5, from.y + 0.5);
  context.lineTo(to.x + 0.5, to.y + 0.5);
  context.stroke();
  context.setLineDash([]);
  context.beginPath();
  context.arc(to.x + 0.5, to.y + 0.5, 0.42, 0, 2 * Math.PI);
  context.stroke();
}

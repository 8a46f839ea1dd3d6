import { Position } from "../../ecs/builtin.ts";
import { flag, withHelp } from "../../ecs/fields.ts";
import { coreOf } from "../../tree/core.ts";
import { Node } from "../../tree/nodes/node.ts";
import { defineSystem } from "../../tree/tick/system.ts";
import { Goal, Pushable, placeCheck } from "./pushable.ts";

/** Wins when every stone lies on a goal of its kind. The stones of the scene's `target` become unseen goals. */
export const matchTarget = defineSystem(
  "match-target",
  (tree, { fillEveryGoal }) => {
    const { world } = coreOf(tree);
    const isInPlace = placeCheck(world);
    const goals = world.store(Goal);
    const stones = world.store(Pushable);
    const allStones = world.query(Pushable);
    // A cache: the stone that was last found out of place usually still is, so it is checked first.
    let suspect = 0;

    function allInPlace(): boolean {
      const { ids } = allStones;
      for (let left = ids.length; left > 0; left--, suspect++) {
        if (suspect >= ids.length) suspect = 0;
        if (!isInPlace(ids[suspect])) return false;
      }
      return true;
    }

    function addGoal(x: number, y: number, kind: string | undefined): void {
      const goal = new Node();
      goal.add(Position, { x, y });
      goal.add(Goal, { kind });
      tree.root.addChild(goal);
    }

    return {
      start() {
        for (const [y, row] of (tree.board.target ?? []).entries())
          for (let x = 0; x < row.length; x++) {
            const stone = tree.board.legendValues(row[x], Pushable);
            if (stone) addGoal(x, y, stone.kind);
          }
      },
      tick() {
        if (allInPlace() && (!fillEveryGoal || stones.count === goals.count)) tree.win();
      },
    };
  },
  {
    phase: "end",
    settings: {
      fillEveryGoal: withHelp(flag(true), "Whether a win needs a stone on every goal."),
    },
  },
);

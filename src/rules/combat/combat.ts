import { defineSystem } from "../../tree/tick/system.ts";
import { watchContacts } from "./hazard.ts";
import { Health, Hit, hurt } from "./health.ts";

/** Deals the damage of each `hit`, which emits `damaged` and `defeated`. Hazards and rammed stones cause hits. */
export const combat = defineSystem(
  "combat",
  (tree) => {
    watchContacts(tree);
    return {
      needs: Hit,
      hasWork: () => tree.count(Hit) > 0,
      tick() {
        for (const node of tree.query(Hit)) {
          if (!node.has(Hit)) continue;
          const { amount } = node.get(Hit);
          node.remove(Hit);
          if (node.has(Health)) hurt(node, amount);
        }
      },
    };
  },
  { phase: "move" },
);

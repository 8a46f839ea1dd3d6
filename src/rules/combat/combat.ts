import { defineSystem } from "../../tree/tick/system.ts";
import { Health, Hit, hurt } from "./health.ts";

/** Deals the damage of each `hit`, which emits `damaged` and `defeated`. */
export const combat = defineSystem(
  "combat",
  (tree) => ({
    needs: Hit,
    tick() {
      for (const node of tree.query(Hit)) {
        if (!node.has(Hit)) continue;
        const { amount } = node.get(Hit);
        node.remove(Hit);
        if (node.has(Health)) hurt(node, amount);
      }
    },
  }),
  { phase: "move" },
);

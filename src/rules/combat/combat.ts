import { defineSystem } from "../../tree/tick/system.ts";
import { Contact } from "./hazard.ts";
import { Health, Hit, hurt } from "./health.ts";

/** Deals the damage of each `hit`, which emits `damaged` and `defeated`. Hazards and rammed stones cause hits. */
export const combat = defineSystem(
  "combat",
  (tree) => {
    const contact = new Contact(tree.world);
    // At once, so that two nodes cannot swap cells without a touch.
    tree.motion.onArrival = (entity, cell) => contact.arrive(entity, cell);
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

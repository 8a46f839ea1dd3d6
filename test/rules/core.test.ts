import fc from "fast-check";
import { coreOf, defineSystem, Stepper } from "gridot";
import { testGame } from "gridot/testing";
import { expect, test } from "vitest";

const myPush = defineSystem(
  "my-push",
  (tree) => {
    const { motion } = coreOf(tree);
    const stepper = new Stepper(tree);
    return () => {
      while (motion.waiting > 0) {
        const { id, direction, pushes } = motion.take();
        stepper.step(id, direction, pushes);
      }
    };
  },
  { phase: "move" },
);

test("a user's system takes steps by the same rules as push", () => {
  const games = ["push", "my-push"].map((system) =>
    testGame(["*A.%..", ".AB..=", ".++.1.", "1...c."], {
      scripts: [{ myPush }],
      systems: ["input", system, "change-kind", "teleport", "combat"],
      tiles: { rock: { layer: "walls", solid: true } },
      legend: { "=": { tile: "rock" }, "+": { pushable: {}, rigidBody: { name: "plank" } } },
    }),
  );
  let pushes = 0;
  const property = fc.property(
    fc.string({ unit: fc.constantFrom(..."lrrudd"), minLength: 30, maxLength: 40 }),
    (moves) => {
      const [ours, theirs] = games.map((game) => game.clone());
      ours.play(moves);
      theirs.play(moves);
      expect(theirs.board.rows()).toEqual(ours.board.rows());
      pushes += ours.state.pushes;
    },
  );
  fc.assert(property, { seed: 1, numRuns: 40 });
  expect(pushes).toBeGreaterThan(40);
});

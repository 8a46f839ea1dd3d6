import { readFileSync } from "node:fs";
import fc from "fast-check";
import { loadGame } from "gridot";
import { expect, test } from "vitest";
import { folderWith } from "../support.ts";

/** A built-in rule's source, as a user would have it: all that it takes from the engine comes from "gridot". */
function asUsersScript(file) {
  return readFileSync(`src/rules/push/${file}`, "utf8")
    .replace(/^import \{ uses \}.*$/m, "const uses = () => true;")
    .replace(/from "(?!\.\/(chain|body)\.ts)[^"]*"/g, 'from "gridot"')
    .replace(/defineSystem\(\s*"/, 'defineSystem("my-');
}

test("a user's copy of push and stuck plays as the built-in ones do", () => {
  const files = ["push.ts", "chain.ts", "body.ts", "stuck.ts"];
  const level = {
    version: 1,
    extends: "stones",
    tiles: { rock: { layer: "walls", solid: true } },
    legend: { "=": { tile: "rock" }, "+": { pushable: {}, rigidBody: {} } },
    map: ["*A.%..", ".AB..=", ".++.1.", "1.+.c."],
  };
  const systems = (own) => ["input", `${own}push`, "change-kind", "teleport", "combat", `${own}stuck`];
  const path = folderWith({
    ...Object.fromEntries(files.map((file) => [file, asUsersScript(file)])),
    "ours.json": { ...level, systems: systems("") },
    "theirs.json": { ...level, systems: systems("my-"), scripts: ["./push.ts", "./stuck.ts"] },
  });
  const games = [loadGame(path("ours.json")), loadGame(path("theirs.json"))];
  let pushes = 0;
  const property = fc.property(
    fc.string({ unit: fc.constantFrom(..."lrrudd"), minLength: 30, maxLength: 40 }),
    (moves) => {
      const [ours, theirs] = games.map((game) => game.clone());
      ours.play(moves);
      theirs.play(moves);
      expect(theirs.hash).toBe(ours.hash);
      pushes += theirs.state.pushes;
    },
  );
  fc.assert(property, { seed: 1, numRuns: 40 });
  expect(pushes).toBeGreaterThan(40);
});

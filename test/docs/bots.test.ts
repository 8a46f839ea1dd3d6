import { execFileSync } from "node:child_process";
import { transformSync } from "esbuild";
import { loadGame } from "gridot";
import "gridot/testing";
import { expect, test } from "vitest";
import { examples } from "./examples.ts";

const output = (program, ...args) => execFileSync(program, args, { encoding: "utf8", timeout: 100_000 });

function played(input) {
  const game = loadGame("stones");
  game.input(input);
  return game;
}

test("the TypeScript bot finds a shortest solution", () => {
  const [{ code }] = examples("docs/making/bots.md", "ts");
  const program = transformSync(code, { loader: "ts" }).code;
  const game = played(output(process.execPath, "--input-type=module", "--eval", program));
  expect(game).toBeWon();
  expect(loadGame("stones")).not.toBeSolvable({ within: game.tick - 1, seconds: 60 });
});

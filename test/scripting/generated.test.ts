import { loadGame, Timer } from "gridot";
import { expect, test } from "vitest";
import { seededRandom } from "../../src/ecs/random.ts";
import { folderWith } from "../support.ts";
import { BASE, randomProgram } from "./programs.ts";

const PROGRAMS = Number(process.env.FUZZ_RUNS ?? 30);
const SEED = Number(process.env.FUZZ_SEED ?? 1);

async function asJavaScript(name, program) {
  const log = [];
  const tree = { print: (line) => log.push(line), wait: async () => {} };
  const Script = () =>
    class {
      total = 0;
    };
  const Program = new Function("Script", "float", `"use strict"; ${BASE} return class extends Base { ${program} };`)(
    Script,
    Number,
  );
  await Object.assign(new Program(), { name, tree })._ready();
  return log;
}

test("generated methods print what JavaScript's own await prints, through undo and a save", async () => {
  const random = seededRandom(SEED);
  const programs = Array.from({ length: PROGRAMS }, (_, index) => [`P${index}`, randomProgram(random)]);
  const classes = programs.map(([name, program]) => `export class ${name} extends Base { ${program} }`);
  const file = folderWith({
    "programs.js": `import { float, Script } from "gridot";\n${BASE}\n${classes.join("\n")}`,
    "game.json": { version: 1, scripts: ["./programs.js"], nodes: programs.map(([name]) => ({ name, script: name })) },
  });
  const game = loadGame(file("game.json"));
  game.wait(20);
  const { hash } = game;
  const saved = folderWith({ "a.save": game.save() })("a.save");
  game.input("wait 10\nundo\nundo\nundo\nundo\nundo\nundo\nundo\nundo\nundo\nundo");
  expect([game.hash, loadGame(saved, { scene: file("game.json") }).hash]).toEqual([hash, hash]);
  while (game.tree.count(Timer) > 0 && game.tick < 5000) game.step();

  for (const [name, program] of programs)
    expect(
      game.log.filter((line) => line.startsWith(`${name} `)),
      program,
    ).toEqual(await asJavaScript(name, program));
});

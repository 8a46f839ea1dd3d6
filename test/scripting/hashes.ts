import { loadGame } from "gridot";
import { expect, test } from "vitest";
import { inputLines, randomInput, tryInput } from "../../src/check/replay/inputs.ts";
import { seededRandom } from "../../src/ecs/random.ts";
import { MANUAL_FRAMES, useFolder } from "../apps/player/page.ts";

const SEED = 7;

/** Puts all that engines compute differently into the state, and waits with a constant. */
const MATH = `import { float, int, list, Script, text } from "gridot";
  const NAMES = Object.getOwnPropertyNames(Math).filter((name) => Math[name].length > 0).sort().filter((name) => name !== "f16round" && name !== "sumPrecise");
  const SPELLS = [{ cast: Math.sin }, { cast: (x) => x ** 1.7 }];
  export class Main extends Script({ results: list(float()), deck: list(int()), words: text() }) {
    async _ready() {
      for (;;) for (const spell of SPELLS) { await this.tree.wait(1); this.results.push(spell.cast(9 * Math.random())); }
    }
    _process() {
      for (const name of NAMES) this.results.push(...[1, 40].map((most) => Math[name](most * Math.random(), Math.random())).filter(Number.isFinite));
      this.deck = Array.from({ length: 2 * this.tree.tick }, (_, at) => at).sort(() => Math.random() - 0.5);
      this.words = (1e6 * Math.random()).toLocaleString() + new Date(2000, 5, this.tree.tick).getTime();
    }
  }`;

/** The same seeded games, under `gridot run` and as exports in the browser that `open` drives. */
export function hashTests(open) {
  const { exported, gridot, path, write } = useFolder();
  write("math.ts", MATH);
  write("math.json", { legend: { ".": {} }, map: ["."], nodes: [{ script: "./math.ts" }] });

  test.each(["math.json", "pacman-arcade", "delve", "blocks", "mines"])(
    "%s has the hash of gridot run",
    async (name) => {
      const game = loadGame(name.endsWith(".json") ? path(name) : name, { seed: SEED });
      const random = seededRandom(SEED);
      const inputs = [];
      while (game.status === "playing" && game.tick < (game.scene.isRealTime ? 900 : 60)) {
        const input = randomInput(game, random);
        if (tryInput(game, input)) inputs.push(input);
      }
      const lines = inputLines(inputs).join("\n");
      const { hash, tick } = JSON.parse(
        gridot("run", name, "--seed", String(SEED), "--input", write("input.txt", lines), "--json").stdout,
      );
      expect(tick).toBeGreaterThan(1);

      const page = await open(`${exported(name)}#seed=${SEED}&level=1`, { script: MANUAL_FRAMES });
      // A level may begin with messages.
      await page.evaluate("while (!gridot.game) gridot.play.menu.items[0].run()");
      const played = `(gridot.game.input(${JSON.stringify(lines)}), [gridot.game.tick, gridot.game.hash])`;
      expect(await page.evaluate(played)).toEqual([tick, hash]);
    },
  );
}

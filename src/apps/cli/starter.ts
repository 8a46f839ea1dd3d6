// The files of a new game.

const GAME = `{
  "$schema": "./gridot.schema.json",
  "version": 1,
  // The hero, walls, stones, keys and looks all come from the stone puzzle.
  "extends": "stones",
  "title": "Coins",
  "description": "Collect every coin.",
  // Its rules too, but for "match-target": here the coins decide who wins.
  "systems": ["input", "push", "change-kind", "teleport", "combat", "scripts", "stuck"],
  "legend": {
    "$": { "title": "coin", "script": "./scripts/coin.ts", "groups": ["coins"], "look": "coin" },
  },
  "looks": {
    "coin": { "text": "()", "color": "#fc0", "sprite": ["........", "..####..", ".#++##-.", ".#+###-.", ".#####-.", ".####--.", "..----..", "........"] },
  },
  "collect": ["group:coins"],
  "levels": [
    "./levels/first.json",
    "./levels/stone.json",
  ],
}
`;

const COIN = `import { Controlled, type Node, Script } from "gridot";

export class Coin extends Script() {
  override _ready(): void {
    this.signal("entered").connect(this, "collect");
  }

  collect(body: Node): void {
    if (!body.has(Controlled)) return;
    this.free();
    if (this.tree.getNodesInGroup("coins").length === 0) this.tree.win();
  }
}
`;

const level = (title: string, rows: string[], solution: string): string => `{
  "$schema": "../gridot.schema.json",
  "version": 1,
  "extends": "../game.json",
  "title": "${title}",
  "map": [
${rows.map((row) => `    "${row}"`).join(",\n")}
  ],
  "solution": "${solution}"
}
`;

const TEST = `import { type Game, loadGame } from "gridot";
import { testGame } from "gridot/testing";
import { expect, test } from "vitest";

test("the last coin wins", () => {
  const game = testGame("*$$", { extends: "./game.json" });
  game.play("r");
  expect(game).toHaveBoard(".*$");
  expect(game).toBePlaying();
  game.play("r");
  expect(game).toBeWon();
});

test("a stone collects nothing", () => {
  const game = testGame("*A$.", { extends: "./game.json" });
  game.play("r");
  expect(game).toBePlaying();
});

test("every level can be won", () => {
  for (let game: Game | undefined = loadGame("game.json"); game; game = game.nextLevel()) {
    expect(game).toBeSolvable();
  }
});
`;

const README = `# Coins

A game made with Gridot. \`game.json\` is its scene, \`scripts/\` its code and \`levels/\` its levels.

\`\`\`sh
npm install
npx gridot play game.json        # in the terminal
npx gridot serve game.json       # in the browser, reloading as you work
npx gridot check . --solve       # finds mistakes, and proves each level
npm test
\`\`\`

The manual is in \`node_modules/gridot/docs/\`; begin with \`making/tutorial.md\`.
`;

const TSCONFIG = `{
  "compilerOptions": {
    "target": "ES2022",
    "module": "Preserve",
    "strict": true,
    "noEmit": true,
    "allowImportingTsExtensions": true,
    "skipLibCheck": true,
    // As Gridot compiles scripts: a field's initialiser must reach the accessor that Script({ … }) made.
    "useDefineForClassFields": false
  }
}
`;

export const STARTER_SCENE = "game.json";

/** The game itself. None of these may exist yet. */
export const STARTER_GAME: Readonly<Record<string, string>> = {
  [STARTER_SCENE]: GAME,
  "scripts/coin.ts": COIN,
  "levels/first.json": level("Loose change", ["#######", "#*..#$#", "#.#...#", "#$#.#.#", "#######"], "dduurrdrru"),
  "levels/stone.json": level("In the way", ["#######", "#.#.###", "#*.A.$#", "#...###", "#######"], "drrurr"),
  "game.test.ts": TEST,
};

/** Written only where the folder has none of its own. */
export const STARTER_SETTINGS: Readonly<Record<string, string>> = {
  "README.md": README,
  "tsconfig.json": TSCONFIG,
  ".gitignore": "node_modules\n",
};

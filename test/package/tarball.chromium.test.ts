import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { useBrowser } from "../apps/browser.ts";
import { click, shows, until, useFolder } from "../apps/player/page.ts";
import { follow, shell } from "../docs/follow.ts";
import { folderWith } from "../support.ts";
import { png, wav } from "../view/media.ts";

const openPage = useBrowser();
const TSC = `node "${resolve("node_modules/typescript/bin/tsc")}"`;
/** A user's folder, with the tarball and nothing else installed. */
const { path, write } = useFolder();
let tarball = "";

/** The examples of the manual that begin with a file's name. */
const manual = Object.fromEntries(
  [...readFileSync("docs/making/web.md", "utf8").matchAll(/```\w+\n((?:\/\/|<!--) ([\w.]+)[\s\S]*?)```/g)].map(
    ([, text, name]) => [name, text],
  ),
);

const PAGE = {
  ...manual,
  "hero.png": png("mm", "mm"),
  "step.wav": wav(),
  "counter.ts": `import { int, Script } from "gridot";
      export class Counter extends Script({ steps: int() }) { override _input(): void { this.steps += 10; } }`,
  "game.json": `{ // with a comment
      "version": 1, "extends": "stones", "title": "Mine", "map": ["*A.."], "target": ["...A"],
      "looks": { "hero": { "sprite": "hero.png" } }, "sounds": { "pushed": "step.wav" },
      "nodes": [{ "name": "counter", "script": "./counter.ts" }], "state": { "steps": "counter:steps" } }`,
  "typed.ts": `import { type Game, loadGame, mount } from "gridot/web";
      import game from "./game.json?gridot";
      const level: Game = loadGame(game, { level: 1 });
      mount(document.body, game).onChange((now) => now?.tick === level.tick);
      // @ts-expect-error
      mount(document.body, game, { language: "xx" });`,
};

beforeAll(() => {
  // Packing the checkout itself would build it again, under the other tests' feet.
  const { scripts: _scripts, ...manifest } = JSON.parse(readFileSync("package.json", "utf8"));
  for (const name of [...manifest.files, "LICENSE"]) cpSync(name, path(`source/${name}`), { recursive: true });
  write("source/package.json", JSON.stringify(manifest));
  tarball = path(`source/${shell("npm pack --silent", path("source")).trim()}`);
  write("user/package.json", '{ "type": "module" }');
  shell(`npm install "${tarball}"`, path("user"));
  for (const [name, content] of Object.entries(PAGE)) write(`user/page/${name}`, content);
});

test("the program runs, and the library and gridot/web have types", () => {
  expect(shell("npx gridot run pacman --ticks 8", path("user"))).toContain("playing, tick 8");
  follow("docs/reference/api.md", path("user"));
  // Without skipLibCheck, the package's own declarations are checked too: they may need nothing that is not installed.
  const strict = "--noEmit --strict --target es2022 --module preserve --useDefineForClassFields false";
  shell(`${TSC} ${strict} --skipDefaultLibCheck *.ts page/typed.ts`, path("user"));
});

test("the tutorial works in an empty folder, with types", () => {
  const folder = folderWith()();
  shell(`npm install "${tarball}" && npx gridot init . && npm install`, folder);
  follow("docs/making/tutorial.md", folder);
  expect(readFileSync(`${folder}/coins.html`, "utf8")).toContain("After you");
  follow("docs/making/godot.md", folder);
  shell(TSC, folder);
});

test("installed globally, init starts a project that passes its test", () => {
  const home = folderWith({ "global/.keep": "" });
  shell(`npm install --global --prefix global "${tarball}" && global/bin/gridot init game`, home());
  rmSync(home("global"), { recursive: true });
  expect(shell("npm install && npm test && npx gridot check .", home("game"))).toContain("3 passed");
});

async function serve(folder) {
  const server = createServer(({ url }, response) => {
    if (url === "/favicon.ico") return response.end();
    response.setHeader("content-type", url.endsWith(".js") ? "text/javascript" : "text/html");
    response.end(readFileSync(folder + (url === "/" ? "/index.html" : url)));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

test("the manual's page, built by Vite and by esbuild, plays with its script and art", async () => {
  symlinkSync(resolve("node_modules/vite"), path("user/node_modules/vite"));
  shell("node ../node_modules/vite/bin/vite.js build && node build.mjs", path("user/page"));
  writeFileSync(path("user/page/out/index.html"), manual["index.html"]);
  for (const folder of ["dist", "out"]) {
    const page = await openPage(await serve(path(`user/page/${folder}`)));
    await click(page, "Play");
    const corner = (canvas) =>
      canvas
        .getContext("2d")
        .getImageData(canvas.height / 2, canvas.height / 2, 1, 1)
        .data.join();
    await until(() => page.locator(".board canvas").evaluate(corner)).toBe("255,0,255,255");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("h");
    await shows(page, ".note", "wins in 1 move");
    await shows(page, ".values", "steps10");
    await page.keyboard.press("ArrowRight");
    await shows(page, "h2", "you won");
  }
  expect(readFileSync(path("user/page/out/main.js"), "utf8")).not.toContain(path(""));
});

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { useBrowser } from "../apps/browser.ts";
import { click, shows, until } from "../apps/player/page.ts";
import { shell } from "../docs/follow.ts";
import { folderOf, png, wav } from "../view/media.ts";

const openPage = useBrowser();

/** The examples of the manual that begin with a file's name. */
const manual = Object.fromEntries(
  [...readFileSync("docs/making/web.md", "utf8").matchAll(/```\w+\n((?:\/\/|<!--) ([\w.]+)[\s\S]*?)```/g)].map(
    ([, text, name]) => [name, text],
  ),
);

/** A user's project, with the packed package unpacked into it, and this checkout's Vite and esbuild. */
function project() {
  const path = folderOf({
    ...manual,
    "package.json": { type: "module" },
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
  });
  // Packing this checkout would build it again, under the other tests' feet.
  const files = ["package.json", "README.md", ...JSON.parse(readFileSync("package.json", "utf8")).files];
  mkdirSync(path("packing"));
  execFileSync("cp", ["-r", ...files, path("packing")]);
  const tarball = shell("npm pkg delete scripts.prepare && npm pack --silent", path("packing")).trim();
  mkdirSync(path("node_modules/gridot"), { recursive: true });
  shell(`tar -xzf packing/${tarball} -C node_modules/gridot --strip-components 1`, path());
  for (const name of ["vite", "esbuild"]) symlinkSync(resolve("node_modules", name), path(`node_modules/${name}`));
  return path;
}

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

test("the manual's page, built from the packed package by Vite and by esbuild, plays with its script and art", async () => {
  const path = project();
  shell("node node_modules/vite/bin/vite.js build && node build.js", path());
  writeFileSync(path("out/index.html"), manual["index.html"]);
  const tsc = resolve("node_modules/typescript/bin/tsc");
  shell(`node "${tsc}" --noEmit --strict --target es2022 --module preserve typed.ts`, path());
  for (const folder of ["dist", "out"]) {
    const page = await openPage(await serve(path(folder)));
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
  expect(readFileSync(path("out/main.js"), "utf8")).not.toContain(path());
});

import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { loadGame } from "gridot";
import { build as buildWithVite, createServer } from "vite";
import { expect, onTestFinished, test, vi } from "vitest";
import forEsbuild from "../../../src/apps/plugin/esbuild.ts";
import { gameModule } from "../../../src/apps/plugin/game-module.ts";
import forVite from "../../../src/apps/plugin/vite.ts";
import { loadGame as loadInPage } from "../../../src/platform/browser/load.ts";
import { folderOf, png } from "../../view/media.ts";

const GAME = { version: 1, extends: "stones", map: ["*A."], target: ["..A"] };

async function bundled(path, options?, more = {}) {
  const { outputFiles } = await build({
    entryPoints: [path("main.js")],
    bundle: true,
    write: false,
    format: "cjs",
    logLevel: "silent",
    plugins: [forEsbuild(options)],
    ...more,
  });
  const module = {};
  new Function("module", "require", outputFiles[0].text)(module, (name) => `external ${name}`);
  return module.exports;
}

test("scenes, marked files and shipped games are packed, and other JSON stays data", async () => {
  const path = folderOf({
    "game.json": `\ufeff// mine\r\n${JSON.stringify(GAME)}`,
    "rooms.xsb": "#####\n#@$.#\n#####\n",
    "data.json": { version: 1, names: [] },
    "main.js": `export { default as own } from "./game.json"; export { default as data } from "./data.json";
      export { default as rooms } from "./rooms.xsb?gridot"; export { default as snake } from "snake?gridot";`,
  });
  const { own, data, rooms, snake } = await bundled(path);
  expect(data).toEqual({ version: 1, names: [] });
  for (const [packed, name] of [
    [own, path("game.json")],
    [rooms, path("rooms.xsb")],
    [snake, "snake"],
  ]) {
    const [inPage, inNode] = [loadInPage(packed, { seed: 5 }), loadGame(name, { seed: 5 })];
    for (const game of [inPage, inNode]) game.play("r");
    expect([inPage.hash, loadInPage(packed, { save: inNode.save() }).hash]).toEqual([inNode.hash, inNode.hash]);
  }
  expect(() => loadInPage(own, { level: 2 })).toThrow("there is no level 2");
});

test.each([
  { app: { version: 2 }, menu: { map: "Show" } },
  { version: 2, map: "Show", rules: { semi: "off" }, levels: [1, 2] },
  [{ version: 1, map: ["a"] }],
])("%j is no game", async (data) => {
  const path = folderOf({ "data.json": data, "main.js": 'export { default as data } from "./data.json"' });
  expect(await bundled(path)).toEqual({ data });
});

test("what esbuild is told is external is not packed", async () => {
  const path = folderOf({ "game.json": GAME, "main.js": 'export const game = require("./game.json")' });
  const { game } = await bundled(path, {}, { external: [path("game.json")] });
  expect(game).toMatch(/^external .*game\.json$/);
});

test("a Vite worker can import a game", async () => {
  const path = folderOf({
    "game.json": GAME,
    "worker.js": 'import game from "./game.json"; postMessage(game)',
    "main.js": 'new Worker(new URL("./worker.js", import.meta.url), { type: "module" })',
  });
  const { output } = await buildWithVite({
    root: path(),
    configFile: false,
    logLevel: "silent",
    plugins: [forVite()],
    build: { write: false, rollupOptions: { input: path("main.js") } },
  });
  expect(String(output.find(({ fileName }) => fileName.includes("worker")).source)).toContain("closingMessages");
});

test("a game that the plugin has not packed is refused with advice", async () => {
  const path = folderOf({ "game.json": GAME, "main.js": 'export { default as game } from "./game.json"' });
  const { game } = await bundled(path, { isGame: () => false });
  for (const given of [game, "game.json", undefined]) expect(() => loadInPage(given)).toThrow('"gridot/vite"');
});

test("a mistake stops esbuild at its file and line", async () => {
  const path = folderOf({ "game.json": { ...GAME, map: ["*A?"] }, "main.js": 'export * from "./game.json"' });
  const { errors } = await bundled(path).catch((error) => error);
  expect(errors[0].location).toMatchObject({ file: expect.stringContaining("game.json"), line: 5 });
});

test("every file of a game is watched, even while one has a mistake", () => {
  const path = folderOf({
    "game.json": { ...GAME, levels: ["one.json"], looks: { hero: { sprite: "hero.png" } }, scripts: ["./a.ts"] },
    "one.json": GAME,
    "hero.png": png("m"),
    "a.ts": 'export * from "./b.ts"',
    "b.ts": "export const b = 1",
  });
  const files = ["game.json", "one.json", "hero.png", "a.ts", "b.ts"].map((name) => path(name));
  expect(gameModule(path("game.json"))).toMatchObject({
    files: expect.arrayContaining(files),
    code: expect.any(String),
  });
  writeFileSync(path("b.ts"), "export const = 1");
  expect(gameModule(path("game.json"))).toMatchObject({ files: expect.arrayContaining([path("b.ts")]), error: {} });
});

async function serve(path) {
  const server = await createServer({
    root: path(),
    configFile: false,
    logLevel: "silent",
    plugins: [forVite()],
    server: { middlewareMode: true, ws: false },
  });
  onTestFinished(() => server.close());
  return { server, code: async () => (await server.transformRequest("/game.json")).code };
}

test("Vite's server reloads the page when a missing level appears", async () => {
  const path = folderOf({ "game.json": { ...GAME, levels: ["one.json"] } });
  const { server, code } = await serve(path);
  await expect(code()).rejects.toThrow("one.json");
  const send = vi.spyOn(server.ws, "send");
  const afterWriting = () => {
    writeFileSync(path("one.json"), JSON.stringify({ ...GAME, title: "Found" }));
    return send.mock.calls.flat();
  };
  await expect.poll(afterWriting, { timeout: 20_000, interval: 200 }).toContainEqual({ type: "full-reload" });
  expect(await code()).toContain("Found");
});

test("Vite's server packs a game again when one of its levels changes", async () => {
  const path = folderOf({ "game.json": { ...GAME, levels: ["one.json"] }, "one.json": { ...GAME, title: "Before" } });
  const { code } = await serve(path);
  expect(await code()).toContain("Before");
  const changed = readFileSync(path("one.json"), "utf8").replace("Before", "After");
  // The watcher may not be ready for the first write.
  const afterWriting = () => {
    writeFileSync(path("one.json"), changed);
    return code();
  };
  await expect.poll(afterWriting, { timeout: 20_000, interval: 200 }).toContain("After");
});

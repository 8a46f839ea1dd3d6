import { chmodSync, existsSync, readFileSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { request } from "node:http";
import { parse } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { existingProject } from "../../../src/apps/server/launch.ts";
import { Project } from "../../../src/apps/server/project.ts";
import { startServer } from "../../../src/apps/server/server.ts";
import { gridot, startStudio } from "../studio/command.ts";
import { folderWith, LEVEL } from "../studio/folders.ts";

const SECRET = "kept-outside-the-game";

const scriptsOf = ({ bundles }) => Object.values(bundles)[0];

async function serving(game, mode = "edit") {
  const options = existingProject({ mode, game });
  const { url, close } = await startServer(options, 0);
  onTestFinished(close);
  const ask = (path, { method = "GET", headers = {}, body = undefined } = {}) =>
    new Promise((resolve, reject) => {
      const sent = request(url, { path, method, headers }, async (response) =>
        resolve({ status: response.statusCode, headers: response.headers, text: (await response.toArray()).join("") }),
      );
      sent.on("error", reject).end(body);
    });
  const snapshot = () => new Project(options).current();
  const save = (edits, headers = { origin: new URL(url).origin }) =>
    ask("/api/save", { method: "POST", headers, body: JSON.stringify(edits) });
  const retitle = async (file, title = "New") => {
    const { revision = "", text = "{}" } = (await snapshot()).files[file] ?? {};
    return [{ file, revision, text: text.replace(/("title": ?)"[^"]*"/, `$1"${title}"`) }];
  };
  return { url: new URL(url), ask, snapshot, save, retitle };
}

describe("who is answered", () => {
  test("only a request that names this server as its host", async () => {
    const { url, ask } = await serving("stones");
    const statusFor = async (host) => (await ask("/", { headers: { host } })).status;
    expect(url.hostname).toBe("127.0.0.1");
    expect(await statusFor(url.host)).toBe(200);
    expect(await statusFor(`LOCALHOST:${url.port}`)).toBe(200);
    for (const host of [`other.test:${url.port}`, `localhost.other.test:${url.port}`, "127.0.0.1"])
      expect(await statusFor(host), host).toBe(403);
  });

  test("only its own page", async () => {
    const { path } = folderWith({ "a.json": LEVEL });
    const { url, ask, save, retitle } = await serving(path("a.json"));
    const edits = await retitle(path("a.json"));
    for (const origin of ["http://other.test", "null", "http://127.0.0.1", `https://${url.host}`]) {
      expect((await save(edits, { origin })).status, origin).toBe(403);
      expect((await ask("/api/snapshots", { headers: { origin } })).status, origin).toBe(403);
    }
    expect((await save(edits, {})).status).toBe(403);
    expect(readFileSync(path("a.json"), "utf8")).toContain("Corridor");
    expect((await save(edits)).status).toBe(200);
    expect((await ask("/")).headers["content-security-policy"]).toContain("frame-ancestors 'none'");
  });

  test("no file is served by its path", async () => {
    const { path } = folderWith({ "a.json": LEVEL });
    const { ask } = await serving(path("a.json"));
    for (const asked of ["/a.json", path("a.json"), "/../package.json", "/%2e%2e/package.json", "/gridot.cjs"])
      expect((await ask(asked)).status, asked).toBe(404);
  });
});

describe("the game's folder", () => {
  const outside = {
    "outside.json": { ...LEVEL, title: SECRET },
    "outside.ts": `export const word = "${SECRET}";`,
    "game-two/a.json": { ...LEVEL, title: SECRET },
  };
  test.each([
    ["extends", { extends: "../outside.json" }],
    ["a folder whose name begins alike", { extends: "../game-two/a.json" }],
    ["levels", { levels: ["../outside.json"] }],
    ["a linked file", { extends: "./link.json" }],
    ["a linked folder", { extends: "./up/outside.json" }],
    ["a script", { scripts: ["../outside.ts"] }],
    ["a script's import", { scripts: ["./imports.ts"] }],
    ["a script's import through a link", { scripts: ["./imports-link.ts"] }],
  ])("is not left through %s", async (_, keys) => {
    const { path } = folderWith({
      ...outside,
      "game/a.json": { ...LEVEL, ...keys },
      "game/imports.ts": 'export * from "../outside.ts";',
      "game/imports-link.ts": 'export * from "./up/outside.ts";',
    });
    symlinkSync(path("outside.json"), path("game/link.json"));
    symlinkSync(path(""), path("game/up"));
    const sent = JSON.stringify(await (await serving(path("game/a.json"))).snapshot());
    expect(sent).toContain("outside the game's folder");
    expect(sent).not.toContain(SECRET);
  });

  test("is the project's, where there is a package.json above the file", async () => {
    const { path } = folderWith({
      "package.json": {},
      "game.json": LEVEL,
      "levels/a.json": { version: 1, extends: "../game.json" },
    });
    const { files } = await (await serving(path("levels/a.json"))).snapshot();
    expect(files[path("game.json")]).toMatchObject({ writable: true });
  });

  test("only files of the game are written, and none that ship with Gridot", async () => {
    const { path } = folderWith({ ...outside, "game/a.json": LEVEL, "game/other.json": LEVEL });
    const { save, snapshot, retitle } = await serving(path("game/a.json"));
    const { shipped, files } = await snapshot();
    expect(files[shipped.stones].writable).toBe(false);
    for (const file of [path("outside.json"), path("game/other.json"), path("game/new.json"), "constructor"])
      expect((await save(await retitle(file))).status, file).toBe(403);
    expect(existsSync(path("game/new.json"))).toBe(false);
  });

  test("installed packages are read but never written, even inside the folder", async () => {
    const { path } = folderWith({
      "a.json": { ...LEVEL, extends: "./node_modules/kit/game.json" },
      "node_modules/kit/game.json": { version: 1, extends: "stones" },
    });
    const everywhere = parse(path("")).root;
    const { files } = await new Project(existingProject({ mode: "edit", game: path("a.json") }, everywhere)).current();
    expect(Object.keys(files).length).toBeGreaterThan(2);
    expect(Object.keys(files).filter((file) => files[file].writable)).toEqual([path("a.json")]);
  });

  test("a file that has become a link to the outside is not written", async () => {
    const { path } = folderWith({ "outside.json": LEVEL, "game/a.json": LEVEL });
    const { save, retitle } = await serving(path("game/a.json"));
    const edits = await retitle(path("game/a.json"));
    rmSync(path("game/a.json"));
    symlinkSync(path("outside.json"), path("game/a.json"));
    expect((await save(edits)).text).toContain("outside the game's folder");
    expect(readFileSync(path("outside.json"), "utf8")).toContain("Corridor");
  });

  test("is not left by what the page asks to include, and its hidden files stay hidden", async () => {
    const { path } = folderWith({ ...outside, "game/a.json": LEVEL, "game/.env": SECRET, "game/b.json": LEVEL });
    const project = new Project(existingProject({ mode: "edit", game: path("game/a.json") }));
    const refused = [path("outside.json"), path("game/.env")];
    project.include({ files: [...refused, path("game/b.json")], assets: refused, bundles: [path("outside.ts")] });
    const snapshot = await project.current();
    expect(snapshot.files[path("game/b.json")].text).toContain("Corridor");
    expect(JSON.stringify(snapshot)).not.toContain(SECRET);
    expect(Object.values(snapshot.assets).filter((asset) => !asset.problems)).toEqual([]);
  });

  test("serve writes nothing", async () => {
    const { path } = folderWith({ "a.json": LEVEL });
    const { save, retitle } = await serving(path("a.json"), "serve");
    expect((await save(await retitle(path("a.json")))).status).toBe(403);
  });

  test("scripts are compiled, but not run, by the server", async () => {
    const { path } = folderWith({
      "a.json": { ...LEVEL, scripts: ["./a.ts"] },
      "a.ts": "globalThis.scriptRan = true;",
    });
    expect(scriptsOf(await (await serving(path("a.json"))).snapshot()).code).toContain("scriptRan");
    expect(globalThis.scriptRan).toBeUndefined();
  });
});

describe("saving", () => {
  test("never overwrites a change made meanwhile, and then writes no file at all", async () => {
    const { path, write } = folderWith({
      "game.json": { version: 1, extends: "stones", levels: ["a.json"] },
      "a.json": LEVEL,
    });
    const { save, retitle } = await serving(path("game.json"));
    const edits = [...(await retitle(path("game.json"))), ...(await retitle(path("a.json")))];
    write("a.json", { ...LEVEL, title: "Corridot" });
    expect(await save(edits)).toMatchObject({ status: 409, text: expect.stringContaining("changed on disk") });
    expect(readFileSync(path("a.json"), "utf8")).toContain("Corridot");
    expect(readFileSync(path("game.json"), "utf8")).not.toContain("New");
  });

  test("keeps a BOM, the file's mode and a link inside the folder", async () => {
    const text = `\ufeff${JSON.stringify(LEVEL, null, "\t").replaceAll("\n", "\r\n")}`;
    const { path } = folderWith({ "real.json": text });
    chmodSync(path("real.json"), 0o640);
    symlinkSync("real.json", path("a.json"));
    const { save, retitle } = await serving(path("a.json"));
    await save(await retitle(path("a.json")));
    expect(readFileSync(path("real.json"), "utf8")).toBe(text.replace("Corridor", "New"));
    expect(statSync(path("real.json")).mode & 0o777).toBe(0o640);
  });

  test("refuses a file whose letters it would spoil", async () => {
    const bytes = Buffer.from(`// Fran\xe7ois\n${JSON.stringify(LEVEL)}`, "latin1");
    const { path } = folderWith({ "a.json": bytes });
    const { save, retitle } = await serving(path("a.json"));
    expect((await save(await retitle(path("a.json")))).text).toContain("not UTF-8");
    expect(readFileSync(path("a.json"))).toEqual(bytes);
  });

  test("answers a malformed request with a message, and goes on", async () => {
    const { path } = folderWith({ "a.json": LEVEL });
    const { save, retitle } = await serving(path("a.json"));
    const [edit] = await retitle(path("a.json"));
    for (const body of [null, [{}], [{ ...edit, text: '{ "version": 1,, }' }]])
      expect((await save(body)).status, JSON.stringify(body)).toBe(400);
    expect((await save([edit])).status).toBe(200);
  });
});

test("a project notices a replaced file, a changed import and a file that was missing, and nothing else", async () => {
  const { path, write } = folderWith({ "a.json": { ...LEVEL, scripts: ["./a.ts"] }, "a.ts": 'import "./lib/b.ts";' });
  const project = new Project(existingProject({ mode: "serve", game: path("a.json") }));
  expect(scriptsOf(await project.current()).problems[0]).toMatchObject({ file: path("a.ts"), line: 1 });
  write("lib/b.ts", "console.log(111);");
  expect(scriptsOf(await project.current()).code).toContain("111");
  write("lib/b.ts", "console.log(2222);");
  const before = await project.current();
  expect(scriptsOf(before).code).toContain("2222");
  write("notes.txt", "unrelated");
  expect(await project.current()).toBe(before);
  write("a.tmp", { ...LEVEL, title: "Renamed" });
  renameSync(path("a.tmp"), path("a.json"));
  expect((await project.current()).files[path("a.json")].text).toContain("Renamed");
});

describe("the commands", () => {
  test("take a folder for its game.json", async () => {
    const { folder } = folderWith({ "mine/game.json": LEVEL });
    expect((await startStudio(folder, "serve", "mine")).said).toContain("Serving mine/game.json");
  });

  test("name a busy port", async () => {
    const { folder } = folderWith();
    const { port } = new URL((await startStudio(folder, "serve")).url);
    const { status, stderr } = gridot(folder, "serve", "pacman", "--port", port);
    expect(status).toBe(2);
    expect(stderr).toMatch(new RegExp(`^port ${port} is busy.*--port`));
  });

  test.each([
    [["serve", "pacmn"], 'did you mean "pacman"'],
    [["serve", "missing.json"], "no such file"],
    [["serve", "game"], "game/game.json: cannot read this file: no such file"],
    [["serve", "--port", "70000"], "65535"],
    [["serve", "a.json", "--root", "game"], "outside the game's folder"],
    [["serve", "a.json", "--root", "nowhere"], "--root must name a folder"],
    [["edit", "new.xsb"], "end its name in .json"],
    [["edit", "nowhere/new.json"], "folder does not exist"],
    [["edit", "new.json", "--extends", "sokobn"], 'did you mean "sokoban"'],
    [["edit", "a.json", "--extends", "sokoban"], "this one exists"],
  ])("refuse %j", (args, message) => {
    const { folder } = folderWith({ "a.json": LEVEL, "game/b.json": LEVEL });
    expect(gridot(folder, ...args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  });
});

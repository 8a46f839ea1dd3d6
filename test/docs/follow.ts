import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect } from "vitest";
import { folderWith, GRIDOT } from "../support.ts";
import { examples } from "./examples.ts";

const QUICK_NPM = { npm_config_audit: "false", npm_config_fund: "false", npm_config_prefer_offline: "true" };

/** Runs a command as a user would, outside this test run, and gives what it printed. */
export function shell(command, cwd) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(vitest|npm_(?!config_)|npm_config_local)/i.test(name),
  );
  const env = { ...Object.fromEntries(inherited), NO_COLOR: "1", ...QUICK_NPM };
  const { status, stdout, stderr } = spawnSync(command, { cwd, env, shell: true, encoding: "utf8", input: "" });
  expect(status, `${command}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

/** A folder in which this checkout stands in for the installed package. */
export function linkedProject() {
  const folder = folderWith({ "package.json": { type: "module", dependencies: { gridot: "*", vitest: "*" } } })();
  mkdirSync(join(folder, "node_modules/.bin"), { recursive: true });
  const links = {
    gridot: ".",
    vitest: "node_modules/vitest",
    ".bin/gridot": GRIDOT,
    ".bin/vitest": "node_modules/.bin/vitest",
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(resolve(target), join(folder, "node_modules", name));
  return folder;
}

/** Does what a page says: writes its named blocks, applies its diffs, and runs its consoles. "…" in output is any text. */
export function follow(page, folder) {
  for (const { language, name, code } of examples(page)) {
    const file = join(folder, name);
    if (language === "console") runConsole(code, folder);
    else if (language === "diff") writeFileSync(file, patched(readFileSync(file, "utf8"), code));
    else if (name) {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, code);
    }
  }
}

function patched(text, diff) {
  const side = (other) =>
    diff
      .trimEnd()
      .split("\n")
      .flatMap((line) => (line[0] === other ? [] : line.slice(1)))
      .join("\n");
  expect(text).toContain(side("+"));
  return text.replace(side("+"), () => side("-"));
}

function runConsole(code, folder) {
  for (const exchange of code.split(/^\$ /m).slice(1)) {
    const [command, ...lines] = exchange.trimEnd().split("\n");
    const parts = lines.join("\n").split("…");
    const pattern = parts.map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("[^]*");
    expect(shell(command, folder).trimEnd(), command).toMatch(new RegExp(`^${pattern}$`));
  }
}

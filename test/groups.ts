// The tests that need more than Node. A file named NAME.GROUP.test.ts belongs to a group.

import { spawnSync } from "node:child_process";

const runs = (program, ...args) => spawnSync(program, args, { stdio: "ignore" }).status === 0;
const anyRuns = (...programs) => programs.some((program) => runs(program, "--version"));

const GROUPS = {
  tmux: { needs: "tmux", isThere: () => runs("tmux", "-V") },
  chromium: { needs: "Chromium", isThere: () => anyRuns("chromium", "chromium-browser", "google-chrome") },
  firefox: { needs: "Firefox", isThere: () => anyRuns("firefox-esr", "firefox") },
  python: {
    needs: "python3 with gymnasium and pytest",
    isThere: () =>
      runs("python3", "-c", "import importlib.util as u; assert u.find_spec('gymnasium') and u.find_spec('pytest')"),
  },
};

/** The patterns of the files that this machine cannot run. It says so as the run ends, or fails if `areAllNeeded`. */
export function filesLeftOut(areAllNeeded: boolean): string[] {
  const missing = Object.entries(GROUPS).filter(([, { isThere }]) => !isThere());
  const list = missing.map(([name, { needs }]) => `  *.${name}.test.ts, for want of ${needs} on the PATH`).join("\n");
  if (missing.length > 0) {
    if (areAllNeeded) throw new Error(`These tests cannot run:\n${list}`);
    process.once("exit", () => console.log(`Left out:\n${list}`));
  }
  return missing.map(([name]) => `**/*.${name}.test.ts`);
}

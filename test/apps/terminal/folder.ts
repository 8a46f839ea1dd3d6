import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { folderWith, GRIDOT } from "../../support.ts";

const NOBODY = 65534;

export const BOARD = "7 3\n#######\n#*AB..#\n#######\n-\n#######\n#...AB#\n#######\n";

/** A player's folder for one test, with these files in it and a data folder of its own. */
export function playerFolder(files = {}) {
  const path = realpathSync(folderWith(files)());
  const data = join(path, "data");
  const env = { PATH: process.env.PATH, HOME: path, GRIDOT_DATA: data, LC_ALL: "C.UTF-8" };
  const list = (folder) => (existsSync(join(data, folder)) ? readdirSync(join(data, folder)).sort() : []);
  const pipe = (args, lines = [], moreEnv = {}, program = [GRIDOT]) =>
    spawnSync(process.execPath, [...program, ...args], {
      cwd: path,
      env: { ...env, ...moreEnv },
      input: lines.map((line) => `${line}\n`).join(""),
      encoding: "utf8",
    });
  return {
    path,
    data,
    env,
    list,
    /** The JSON files of one part of the data folder. */
    stored: (folder) =>
      list(folder)
        .filter((name) => name.endsWith(".json"))
        .map((name) => JSON.parse(readFileSync(join(data, folder, name), "utf8"))),
    /** Runs gridot with `lines` piped in. */
    pipe,
    /** The same, as a user whom permissions bind. Root's checkout may be closed to that user, so a copy is run. */
    pipeUnprivileged(args, lines) {
      if (process.getuid() !== 0) return pipe(args, lines);
      chmodSync(path, 0o755);
      for (const part of ["package.json", "dist", "scenes", "levels"])
        cpSync(part, join(path, "gridot", part), { recursive: true });
      return pipe(args, lines, {}, [
        `--import=data:text/javascript,process.setuid(${NOBODY})`,
        "gridot/dist/gridot.cjs",
      ]);
    },
  };
}

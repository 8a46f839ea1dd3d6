import { readFileSync } from "node:fs";
import { folderWith, gridot } from "../../support.ts";

/** A folder for one test, holding `files`, with the program run inside it. An object is written as a scene. */
export function workshop(files = {}) {
  const textOf = (content) => (typeof content === "string" ? content : JSON.stringify({ version: 1, ...content }));
  const path = folderWith(Object.fromEntries(Object.entries(files).map(([name, it]) => [name, textOf(it)])));
  return {
    path,
    read: (name) => readFileSync(path(name), "utf8"),
    gridot: (line) => gridot(line.split(" "), { cwd: path() }),
  };
}

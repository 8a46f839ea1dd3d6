import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { sep } from "node:path";
import querystring from "node:querystring";

/** The quoted and escaped parts of a word, as a POSIX shell reads them. */
const SHELL_QUOTING = /'([^']*)'|"([^"]*)"|\\(.)/gs;

/** A file's name as people type it or drag it in: perhaps quoted or escaped, as a `file://` address, or from `~`. */
export function typedPath(text: string): string {
  if (existsSync(text)) return text;
  if (text.startsWith("file:///")) return querystring.unescape(text.slice(sep === "/" ? 7 : 8));
  const unquoted = sep === "/" ? text.replace(SHELL_QUOTING, "$1$2$3") : text.replace(/^(["'])(.*)\1$/s, "$2");
  return unquoted.replace(/^~(?=[/\\]|$)/, () => homedir());
}

/** The files and folders whose names begin with `text`. */
export function completeFile(text: string): string[] {
  const start = /[^/\\]*$/.exec(text)?.[0] ?? "";
  const folder = text.slice(0, text.length - start.length);
  try {
    return readdirSync(typedPath(folder) || ".", { withFileTypes: true })
      .filter(({ name }) => name.startsWith(start) && (start !== "" || !name.startsWith(".")))
      .map((entry) => folder + entry.name + (entry.isDirectory() ? "/" : ""));
  } catch {
    return [];
  }
}

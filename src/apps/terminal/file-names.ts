import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";

/** A file's name as people type it or drag it in: perhaps in quotes, with escaped spaces, or from `~`. */
export function typedPath(text: string): string {
  if (existsSync(text)) return text;
  return text
    .replace(/^(["'])(.*)\1$/s, "$2")
    .replaceAll("\\ ", " ")
    .replace(/^~(?=[/\\]|$)/, () => homedir());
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

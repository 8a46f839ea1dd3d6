import { LIMITS } from "../../base/limits.ts";
import type { TiledElement } from "./element.ts";
import type { FileCache, Files } from "./file-cache.ts";

const EXTENSION = ".tiled-project";

/** The custom classes of the Tiled project that a map lies in: for each name, the members with their defaults. */
export type ProjectClasses = ReadonlyMap<string, readonly TiledElement[]>;

export function readProjectClasses(map: string, fileCache: FileCache): ProjectClasses {
  const file = fileCache.files.findAbove?.(map, EXTENSION);
  if (file === undefined) return new Map();
  const project = fileCache.read(file);
  // Before Tiled 1.9, the classes of objects and tiles were in a file of their own.
  const older = /\.xml$/i.test(project.entry.text("objectTypesFile"))
    ? fileCache.open(project, "objectTypesFile").entry.list("objecttypes")
    : [];
  const classes = project.entry.list("propertyTypes").filter((type) => type.text("type") === "class");
  return new Map([
    ...older.map((type) => [type.text("name"), type.list("properties")] as const),
    ...classes.map((type) => [type.text("name"), type.list("members")] as const),
  ]);
}

/** A path that the project names, as `map` would name it. The project is in the map's folder or above it. */
export function pathFromProject(path: string, map: string, files: Files): string {
  const target = files.resolve(files.findAbove?.(map, EXTENSION) ?? map, path);
  const candidates = Array.from({ length: LIMITS.nesting }, (_, up) => "../".repeat(up) + path);
  return candidates.find((candidate) => files.resolve(map, candidate) === target) ?? path;
}

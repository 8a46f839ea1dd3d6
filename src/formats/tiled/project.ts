import type { TiledElement } from "./element.ts";
import type { FileCache } from "./file-cache.ts";

/** The custom classes of the Tiled project that a map lies in: for each name, the members with their defaults. */
export type ProjectClasses = ReadonlyMap<string, readonly TiledElement[]>;

export function readProjectClasses(map: string, fileCache: FileCache): ProjectClasses {
  const file = fileCache.files.findAbove?.(map, ".tiled-project");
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

import { GridotError } from "../../base/errors.ts";
import { quote } from "../../base/wording.ts";
import { tiledKind } from "./detect.ts";
import type { Dict, Parsed, Path, TiledElement } from "./element.ts";
import { FileCache, type Files, type JsonParser, parseTiled } from "./file-cache.ts";
import { pathFromProject, readProjectClasses } from "./project.ts";
import { Properties } from "./properties.ts";
import { levelOf } from "./scene/level.ts";

/** The custom properties of a map that are keys of its scene. */
const SCENE_KEYS = ["extends", "title", "author", "notes", "solution", "music"];

const NO_MAP = {
  tileset: "this is a Tiled tileset; open a map that uses it",
  template: "this is a Tiled template; open a map that uses it",
  ldtk: 'an LDtk file cannot be read; turn on "Save Tiled files" in its project settings, and open a .tmx that it writes',
};

export interface TiledMap extends Parsed {
  readonly file: string;
  /** The rest of the scene, which depends on the game's prefabs and tiles. Its paths are resolved. */
  within(game: Dict, files: Files): Parsed & { data: Dict };
}

/** Reads an orthogonal map of the Tiled editor, in XML or JSON. */
export function readTiled(text: string, file: string, files: Files, parseJson: JsonParser): TiledMap {
  const kind = tiledKind(text) ?? "map";
  if (kind !== "map") throw new GridotError(NO_MAP[kind], { file, line: 1 });
  const entry = parseTiled(text, file, parseJson);
  const orientation = entry.text("orientation") || "orthogonal";
  if (orientation !== "orthogonal")
    throw entry.error(
      `this map is ${quote(orientation)}, and only an orthogonal one is a grid that Gridot can play`,
      "orientation",
    );
  const properties = { ...classDefaults(entry, file, new FileCache(files, parseJson)), ...new Properties().of(entry) };
  const keys = SCENE_KEYS.filter((key) => properties[key] !== undefined && properties[key] !== "");
  const locate = ([key]: Path) =>
    (entry.list("properties").find((property) => property.text("name") === key) ?? entry).place();
  return {
    file,
    data: { version: 1, ...Object.fromEntries(keys.map((key) => [key, properties[key]])) },
    locate,
    within: (game, files) => levelOf({ entry, file }, game, new FileCache(files, parseJson)),
  };
}

/** What the project gives to the map's class. The project's paths start from its own folder. */
function classDefaults({ containerClass }: TiledElement, file: string, fileCache: FileCache): Dict {
  if (!containerClass) return {};
  const classes = readProjectClasses(file, fileCache);
  const defaults = new Properties(classes).defaultsOf(containerClass);
  for (const member of classes.get(containerClass) ?? []) {
    const [name, path] = [member.text("name").trim(), member.text("value")];
    if (member.text("type") === "file" && path) defaults[name] = pathFromProject(path, file, fileCache.files);
  }
  return defaults;
}

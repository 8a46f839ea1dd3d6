// Small Tiled maps. A tile of "inks" is one colour, and "arrow" has one tile with four different corners.

import { loadGame } from "gridot";
import { folderOf, png } from "../../view/media.ts";

export const [RED, GREEN, BLUE, YELLOW, WHITE, PINK] = [1, 2, 3, 4, 5, 6];
export const ARROW = 7;
export const FLIP = { x: 2 ** 31, y: 2 ** 30, d: 2 ** 29 };

export const PICTURES = { "inks.png": png("rgbywm"), "arrow.png": png("rg", "by") };

const attributes = (values) =>
  Object.entries(values)
    .map(([key, value]) => ` ${key}="${value}"`)
    .join("");
export const tag = (name, values = {}, ...inner) =>
  `<${name}${attributes(values)}>${inner.flat().join("\n")}</${name}>`;

const TYPES = { number: "int", boolean: "bool", string: "string" };
export const properties = (values) =>
  tag(
    "properties",
    {},
    Object.entries(values).map(([name, value]) => tag("property", { name, type: TYPES[typeof value], value })),
  );

export const inks = (...tiles) =>
  tag(
    "tileset",
    { firstgid: 1, name: "inks", tilewidth: 1, tileheight: 1 },
    tag("image", { source: "inks.png", trans: "ff00ff" }),
    tiles,
  );

export const layer = (rows, values = {}) =>
  tag(
    "layer",
    { name: "L", width: rows[0].length, height: rows.length, ...values },
    tag("data", { encoding: "csv" }, rows.join(",\n")),
  );

export const tmx = (values, ...inner) =>
  `<?xml version="1.0" encoding="UTF-8"?>\n${tag("map", { orientation: "orthogonal", width: 1, height: 1, tilewidth: 1, tileheight: 1, ...values }, "", ...inner)}\n`;

/** Opens a map, whose name says nothing of its format. */
export const open = (map, files = {}) => loadGame(folderOf({ ...PICTURES, "map.txt": map, ...files })("map.txt"));

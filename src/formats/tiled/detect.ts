const XML_COMMENT = /<!--.*?-->/gs;
const XML_ROOT = /^\s*(?:<[?!][^>]*>[\s\]>]*)*<(map|tileset|template)[\s>]/;
/** Tiled sorts the keys of a map, so even one that is cut short begins with one of these. */
const FIRST_KEY = /^\s*\{\s*"(?:backgroundcolor|compressionlevel|editorsettings)"\s*:/;
const SAMPLED_LENGTH = 4096;

/** What a file of a map editor holds, if it is one. */
export function tiledKind(text: string): "map" | "tileset" | "template" | "ldtk" | undefined {
  const opening = text.slice(0, SAMPLED_LENGTH);
  if (!/^\s*[{/]/.test(opening))
    return XML_ROOT.exec(opening.replace(XML_COMMENT, ""))?.[1] as "map" | "tileset" | "template" | undefined;
  const has = (key: string, value = ""): boolean =>
    text.includes(`"${key}"`) && new RegExp(`"${key}"\\s*:\\s*${value}`).test(text);
  if (FIRST_KEY.test(opening) && !has("tilecount")) return "map";
  if (has("tilewidth", '"?\\d')) return has("layers", "\\[") ? "map" : has("tilecount") ? "tileset" : undefined;
  return has("layerInstances") ? "ldtk" : undefined;
}

import { GridotError, type Place } from "../../../base/errors.ts";
import { grouped, quote } from "../../../base/wording.ts";
import { type Dict, isDict } from "../element.ts";
import { asDict, type CellContent, type Classes } from "./classes.ts";
import { glyphNumber, MAX_GLYPHS } from "./glyphs.ts";

/** A tile or an object that becomes a node. */
export interface NodeSource {
  readonly className: string;
  readonly name?: string;
  readonly properties: Dict;
  /** Keys that change its look. */
  readonly look?: Dict;
  place(): Place;
}

/** Keys of a look that would draw over a tile's picture, or in place of it. */
const OWN_PICTURE = [
  "sprite",
  "frames",
  "durations",
  "animate",
  "flip",
  "offset",
  "overlay",
  "join",
  "label",
  "facing",
  "on",
];
const NO_COMPONENTS = ["fields", "look"];

/**
 * The legend that a map needs on top of its game's. It uses the game's own glyphs where it can, so that a level from
 * Tiled prints, and is checked, like one that was typed.
 */
export class LegendWriter {
  readonly legend: Dict = {};
  readonly looks: Dict = {};
  readonly places = new Map<string, () => Place>();
  private readonly glyphs = new Map<string, string>();
  /** The glyph that the nodes of each class show in text. */
  private readonly homes = new Map<string, string>();
  private readonly lookNames = new Map<string, string>();
  private nextGlyph = 0;

  constructor(
    private readonly classes: Classes,
    private readonly gameLooks: Dict,
    private readonly mapPlace: () => Place,
  ) {}

  /** The look that a node has in its game. */
  lookOf({ look }: Dict): Dict {
    return asDict(typeof look === "string" ? this.gameLooks[look] : look);
  }

  ofKind({ kind, glyph }: Extract<CellContent, { kind: string }>): string {
    return glyph ?? this.once({ tile: kind }, kind.charAt(0));
  }

  ofNode({ entry, node, glyph }: Extract<CellContent, { node: Dict }>, source: NodeSource): string {
    const { className, name, properties, place } = source;
    const home = glyph ?? this.homes.get(className) ?? this.free(className.charAt(0));
    const followsGlyph = JSON.stringify(entry).includes('"$glyph"');
    const look = this.lookWith(node, {
      ...(!followsGlyph && { glyph: this.lookOf(node).glyph ?? home }),
      ...source.look,
    });
    const { count, ...made } = { ...withProperties(entry, node, source), ...(name && { name }), look } as Dict;
    const key = JSON.stringify([home, made]);
    const known = this.glyphs.get(key);
    if (known) return known;
    // A script that spawns the game's glyph must not get one object's name and fields, unless there is only that one.
    const isPlain = !name && Object.keys(properties).length === 0;
    const takesHome = !Object.hasOwn(this.legend, home) && (isPlain || count !== undefined || !glyph);
    const own = takesHome ? home : this.free();
    this.legend[own] = takesHome ? { ...made, count } : withGlyph(made, home);
    this.homes.set(className, home);
    this.glyphs.set(key, own);
    this.places.set(own, place);
    return own;
  }

  /** The glyph for all that lies in one cell. */
  ofCell(members: string): string {
    if (members.length === 1) return members;
    if (members === "")
      return (
        this.classes.glyphWhere((entry) => Object.keys(entry).every((key) => key === "title")) ?? this.once({}, " ")
      );
    const sorted = (glyphs: unknown[]): string => glyphs.toSorted().join("");
    const same = Object.entries(this.classes.legend).find(
      ([, entry]) => Array.isArray(entry) && sorted(entry) === sorted([...members]),
    );
    return same?.[0][0] ?? this.once([...members]);
  }

  private once(entry: unknown, wanted?: string): string {
    const glyph = this.glyphs.get(JSON.stringify(entry)) ?? this.free(wanted);
    this.glyphs.set(JSON.stringify(entry), glyph);
    this.legend[glyph] = entry;
    return glyph;
  }

  private free(wanted = ""): string {
    const isFree = (glyph: string): boolean => !Object.hasOwn(this.legend, glyph) && !this.classes.entryOf(glyph);
    if (/^[ -~]$/.test(wanted) && isFree(wanted)) return wanted;
    for (; this.nextGlyph < MAX_GLYPHS; this.nextGlyph++)
      if (isFree(glyphNumber(this.nextGlyph))) return glyphNumber(this.nextGlyph);
    throw new GridotError(`past the limit of ${grouped(MAX_GLYPHS)} different cells and objects`, this.mapPlace());
  }

  /** The name of a node's look with `changes`. The first to change a look keeps its name, which sounds and scripts use. */
  private lookWith(node: Dict, changes: Dict): string {
    const key = JSON.stringify([node.look, changes]);
    const known = this.lookNames.get(key);
    if (known) return known;
    const base = typeof node.look === "string" ? node.look : "";
    const name = base && !Object.hasOwn(this.looks, base) ? base : `${base} (${this.lookNames.size + 1})`;
    const dropped = changes.offset ? OWN_PICTURE.map((part) => [part, null]) : [];
    this.looks[name] = { ...this.lookOf(node), ...Object.fromEntries(dropped), ...changes };
    this.lookNames.set(key, name);
    return name;
  }
}

/** An entry of a range, such as a stone of the kind "$glyph", for use under another glyph. */
function withGlyph(entry: Dict, glyph: string): Dict {
  const fill = (_key: string, value: unknown) =>
    value === "$glyph" ? glyph : value === "$GLYPH" ? glyph.toUpperCase() : value;
  return JSON.parse(JSON.stringify(entry), fill);
}

const componentsOf = (node: Dict): string[] =>
  Object.keys(node).filter((key) => isDict(node[key]) && !NO_COMPONENTS.includes(key));

/** The component, or "fields", in which a prefab gives a value to a field of this name. */
const ownerOf = (node: Dict, name: string): string | undefined =>
  ["fields", ...componentsOf(node)].find((key) => Object.hasOwn(asDict(node[key]), name));

/** Whether a prefab gives a value to the field that a property names, or has the component of one like `health.max`. */
export const givesField = (node: Dict, name: string): boolean =>
  name.includes(".")
    ? ["fields", ...componentsOf(node)].includes(name.split(".")[0])
    : ownerOf(node, name) !== undefined;

/** `health.max` is a component's field. A plain name is one that a component has been given, or else the script's. */
function withProperties(entry: Dict, node: Dict, { className, properties, place }: NodeSource): Dict {
  const made = { ...entry };
  const components = componentsOf(node);
  const set = (owner: string, values: Dict): void => {
    if (owner !== "__proto__") made[owner] = { ...asDict(made[owner]), ...values };
  };
  for (const [name, value] of Object.entries(properties)) {
    const dot = name.indexOf(".");
    const owner = ownerOf(node, name) ?? (node.script ? "fields" : components.length === 1 ? components[0] : undefined);
    if (dot > 0) set(name.slice(0, dot), { [name.slice(dot + 1)]: value });
    else if (isDict(value) && (components.includes(name) || !node.script)) set(name, value);
    else if (owner) set(owner, { [name]: value });
    else {
      const advice = `name its component too, as in ${quote(`${components[0] ?? "health"}.${name}`)}`;
      throw new GridotError(
        `${quote(className)} has no script that the property ${quote(name)} could set; ${advice}`,
        place(),
      );
    }
  }
  return made;
}

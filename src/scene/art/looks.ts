import { quote, suggest } from "../../base/wording.ts";
import { Look } from "../../ecs/builtin.ts";
import { placeCheck } from "../../rules/push/pushable.ts";
import { propertyColumn } from "../../tree/nodes/property.ts";
import type { SceneTree } from "../../tree/tree.ts";
import type { Path } from "../json/document.ts";
import type { Report } from "../json/shapes.ts";
import type { Registry } from "../registry.ts";
import type { Appearance, LookData } from "../schema.ts";
import type { SpriteData } from "./pixel-schema.ts";
import { cellNamed, isPictureFile } from "./sprite-names.ts";

/** A node without the field reads as "", for which no comparison holds. */
const numberIn = (text: string): number => (text === "" ? Number.NaN : Number(text));

const COMPARISONS = {
  "=": (a, b) => a === b,
  "<": (a, b) => numberIn(a) < numberIn(b),
  "<=": (a, b) => numberIn(a) <= numberIn(b),
  ">": (a, b) => numberIn(a) > numberIn(b),
  ">=": (a, b) => numberIn(a) >= numberIn(b),
} satisfies Record<string, (field: string, value: string) => boolean>;

type Condition = readonly [property: string, comparison: keyof typeof COMPARISONS, value: string];

interface Variant {
  readonly test: string;
  readonly conditions: readonly Condition[];
  readonly appearance: Appearance;
}

interface CompiledLook {
  readonly base: Appearance;
  readonly layer: number | undefined;
  readonly variants: readonly Variant[];
}

const PLAIN: CompiledLook = { base: {}, layer: undefined, variants: [] };
/** A condition that is no field: a stone lies on a goal of its kind. */
const IN_PLACE = "inPlace";
/** A sprite that marks the corners of a cell, in the look's tint. */
const CORNERS = ["###..###", "#......#", "#......#", "........", "........", "#......#", "#......#", "###..###"];
const PLACEHOLDER = /\{([\w.]+)\}/g;

/** How nodes appear. Looks are scene data, not state, but may follow a node's fields. */
export class Looks {
  private readonly table = new Map<string, CompiledLook>();
  readonly names: readonly string[];

  constructor(
    named: Readonly<Record<string, LookData>>,
    private readonly registry: Registry,
    report: Report,
    private readonly sprites: Readonly<Record<string, SpriteData>> = {},
  ) {
    this.names = Object.keys(named);
    for (const name of this.names) this.table.set(name, this.compile(named[name], ["looks", name], report));
  }

  /** The name of a node's look. One that is written in place is named after the place. */
  register(look: string | LookData | undefined, path: Path, report: Report): string {
    if (typeof look === "object") {
      const name = path.join("/");
      if (!this.table.has(name)) this.table.set(name, this.compile(look, path, report));
      return name;
    }
    if (look !== undefined && !this.table.has(look)) report(path, this.explainMissing(look));
    return look ?? "";
  }

  has(name: string): boolean {
    return this.table.has(name);
  }

  explainMissing(name: string): string {
    return `unknown look ${quote(name)}; ${suggest(name, this.names)}`;
  }

  layerOf(name: string): number | undefined {
    return this.table.get(name)?.layer;
  }

  /** Every look's name, with the keys of its `when` in order. */
  get variantTests(): Map<string, string[]> {
    return new Map([...this.table].map(([name, { variants }]) => [name, variants.map(({ test }) => test)]));
  }

  /** The index of the last of a node's variants that applies, or -1. */
  lastVariantOf(tree: SceneTree, id: number): number {
    const { variants } = this.lookOf(tree, id);
    let index = variants.length - 1;
    while (index >= 0 && !applies(variants[index], tree, id)) index--;
    return index;
  }

  /** A look by its name, without its variants. */
  named(name: string): Appearance {
    return (this.table.get(name) ?? PLAIN).base;
  }

  /** A node's look, with each variant that applies laid over it in turn. */
  appearanceOf(tree: SceneTree, id: number): Appearance {
    const { base, variants } = this.lookOf(tree, id);
    let appearance = base;
    for (const variant of variants)
      if (applies(variant, tree, id)) appearance = { ...appearance, ...variant.appearance };
    return appearance;
  }

  /** The character that stands for a node in rows of text; none for a hidden node. */
  glyphOf(tree: SceneTree, id: number, appearance = this.appearanceOf(tree, id)): string {
    if (appearance.hidden) return "";
    const glyph = appearance.glyph ?? (tree.world.store(Look).fields.glyph.get(id) as string);
    return glyph.length > 1 ? fillIn(glyph, tree, id).charAt(0) : glyph;
  }

  private lookOf(tree: SceneTree, id: number): CompiledLook {
    return this.table.get(tree.world.store(Look).fields.name.get(id) as string) ?? PLAIN;
  }

  private compile({ when = {}, layer, ...base }: LookData, path: Path, report: Report): CompiledLook {
    const variants = Object.entries(when).map(([test, appearance]): Variant => {
      const conditions = test.split(",").map((condition) => {
        const [property, sign = "=", value = "true"] = condition.split(/([<>]=?|=)(.*)/).map((part) => part.trim());
        const mistake =
          property !== IN_PLACE &&
          (this.registry.propertyMistake(property) ?? this.valueMistake(property, sign, value));
        if (mistake) report([...path, "when", test], mistake);
        return [property, sign, value] as Condition;
      });
      this.checkPlaceholders(appearance, [...path, "when", test], report);
      const needsCorners = test === IN_PLACE && this.looksAlike(base, appearance);
      return { test, conditions, appearance: needsCorners ? { ...appearance, overlay: CORNERS } : appearance };
    });
    this.checkPlaceholders(base, path, report);
    return { base, layer, variants };
  }

  /** Whether a variant leaves the picture as it is: a tint colours rows of pixels, but not a file or a sheet's cell. */
  private looksAlike(base: Appearance, { sprite, frames, overlay, label, badge }: Appearance): boolean {
    const isPicture = (art?: SpriteData): boolean => {
      if (typeof art !== "string") return art !== undefined && !Array.isArray(art) && isPicture(art.sprite);
      const named = Object.hasOwn(this.sprites, art) ? this.sprites[art] : art;
      return typeof named === "string" ? isPictureFile(named) || cellNamed(named) !== undefined : !Array.isArray(named);
    };
    return (
      !(sprite ?? frames ?? overlay ?? label ?? badge ?? base.overlay) && isPicture(base.frames?.[0] ?? base.sprite)
    );
  }

  private checkPlaceholders({ glyph = "" }: Appearance, path: Path, report: Report): void {
    for (const [, property] of glyph.matchAll(PLACEHOLDER)) {
      const mistake = this.registry.propertyMistake(property);
      if (mistake) report([...path, "glyph"], mistake);
    }
  }

  private valueMistake(property: string, sign: string, value: string): string | undefined {
    const field = this.registry.propertyField(property);
    const choices = field?.type === "flag" ? ["true", "false"] : field?.choices;
    if (sign !== "=" && Number.isNaN(numberIn(value))) return `${sign} compares numbers, not ${quote(value)}`;
    // Several scripts may each have a field of this name, with choices of their own.
    if (!choices || choices.includes(value) || !property.includes(".")) return undefined;
    return `${property} is never ${sign === "=" ? quote(value) : "a number"}; ${suggest(value, choices)}`;
  }
}

function applies({ conditions }: Variant, tree: SceneTree, id: number): boolean {
  for (const [property, sign, value] of conditions)
    if (!COMPARISONS[sign](read(tree, id, property), value)) return false;
  return true;
}

function read(tree: SceneTree, id: number, property: string): string {
  if (property === IN_PLACE) return String(placeCheck(tree.world)(id));
  return String(propertyColumn(tree, id, property)?.plain(id) ?? "");
}

/** `text` with each `{component.field}` or `{field}` replaced by the node's value. */
export function fillIn(text: string, tree: SceneTree, id: number): string {
  return text.replace(PLACEHOLDER, (_, property: string) => read(tree, id, property));
}

import { GridotError, type Place } from "../../base/errors.ts";
import { quote } from "../../base/wording.ts";

export type Path = readonly (string | number)[];
export type Dict = Record<string, unknown>;

/** A file's content as plain data, which can say where each value stood. */
export interface Parsed {
  readonly data: unknown;
  locate(path: Path): Place;
}

export const isDict = (value: unknown): value is Dict =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** An object of a Tiled file, in the shape that its JSON has. XML gives every value as text, so the getters convert. */
export class TiledElement {
  private readonly values: Dict;

  constructor(
    private readonly file: Parsed,
    private readonly path: Path = [],
    value = file.data,
  ) {
    if (!isDict(value)) throw this.error("Tiled writes an object in { } here");
    this.values = value;
  }

  place(...steps: Path): Place {
    return this.file.locate([...this.path, ...steps]);
  }

  error(message: string, ...steps: Path): GridotError {
    return new GridotError(message, this.place(...steps));
  }

  raw(key: string): unknown {
    return Object.hasOwn(this.values, key) ? (this.values[key] ?? undefined) : undefined;
  }

  has(key: string): boolean {
    return this.raw(key) !== undefined;
  }

  text(key: string): string {
    const value = this.raw(key) ?? "";
    if (typeof value !== "string") throw this.error(`${quote(key)} must be text`, key);
    return value;
  }

  /** Without a `usual` value, the key must be there. */
  number(key: string, usual?: number): number {
    const value = this.raw(key) ?? usual;
    if (value === undefined) throw this.error(`${quote(key)} is missing; open the file in Tiled, and save it again`);
    const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
    if (!Number.isFinite(number)) throw this.error(`${quote(key)} must be a number`, key);
    return number as number;
  }

  whole(key: string, least: number, usual?: number): number {
    const number = this.number(key, usual);
    if (Number.isInteger(number) && number >= least) return number;
    throw this.error(`${quote(key)} must be a whole number${least > -Infinity ? `, ${least} or more` : ""}`, key);
  }

  flag(key: string, usual: boolean): boolean {
    return this.has(key) ? /^(?:1|true)$/i.test(String(this.raw(key))) : usual;
  }

  /** Tiled writes `#aarrggbb`, or leaves out the `#` or the opacity. This gives red, green, blue and opacity. */
  colour(key: string): number[] | undefined {
    if (!this.text(key)) return undefined;
    const [, opacity = "ff", digits] = /^#?([\da-f]{2})?([\da-f]{6})$/i.exec(this.text(key)) ?? [];
    if (!digits) throw this.error(`${quote(key)} must be a colour like "#ffcc00"`, key);
    return [0, 2, 4, 6].map((at) => Number.parseInt((digits + opacity).slice(at, at + 2), 16));
  }

  child(key: string): TiledElement | undefined {
    return this.has(key) ? new TiledElement(this.file, [...this.path, key], this.raw(key)) : undefined;
  }

  list(key: string): TiledElement[] {
    const items = this.raw(key) ?? [];
    if (!Array.isArray(items))
      throw this.error(`${quote(key)} must be a list; save the file again in Tiled 1.2 or later`, key);
    return items.map((item, index) => new TiledElement(this.file, [...this.path, key, index], item ?? 0));
  }

  /** Tiled 1.9 calls it "class", and the versions before and after it "type". */
  get className(): string {
    const name = (this.text("class") || this.text("type")).trim();
    if (name === "__proto__") throw this.error('"__proto__" cannot be a class; choose another name');
    return name;
  }

  /** The class of a layer or a tileset. Their "type" says what they are. */
  get containerClass(): string {
    return this.text("class") && this.className;
  }
}

export const hexOf = (channels: readonly number[]): string =>
  `#${channels.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("")}`;

import { GridotError } from "../../base/errors.ts";
import { quote } from "../../base/wording.ts";
import { type Parsed, TiledElement } from "./element.ts";
import { parseXml } from "./xml.ts";

/** File access for the reader, since a map refers to other files. */
export interface Files {
  read(file: string): string;
  /** The file that `reference` means when `from` names it. */
  resolve(from: string, reference: string): string;
  /** The nearest file with this extension in the folder of `file`, or above it. */
  findAbove?(file: string, extension: string): string | undefined;
}

export type JsonParser = (text: string, file: string) => Parsed;

export function parseTiled(text: string, file: string, parseJson: JsonParser): TiledElement {
  if (text.trim() === "") throw new GridotError("the file is empty", { file });
  return new TiledElement(/^\s*</.test(text) ? parseXml(text, file) : parseJson(text.replace(/^\ufeff/, ""), file));
}

/** An element, and the file that its paths are relative to. */
export interface OpenedElement {
  readonly entry: TiledElement;
  readonly file: string;
}

/** Opens the tilesets, templates and project that a map uses, each once. */
export class FileCache {
  private readonly opened = new Map<string, OpenedElement>();

  constructor(
    readonly files: Files,
    private readonly parseJson: JsonParser,
  ) {}

  read(file: string): OpenedElement {
    const opened = this.opened.get(file) ?? { entry: parseTiled(this.files.read(file), file, this.parseJson), file };
    this.opened.set(file, opened);
    return opened;
  }

  /** The file that a key names. */
  open({ entry, file: from }: OpenedElement, key: string): OpenedElement {
    const file = this.files.resolve(from, entry.text(key));
    try {
      return this.read(file);
    } catch (error) {
      if (!(error instanceof GridotError) || error.problems[0].line) throw error;
      throw entry.error(`cannot use ${quote(entry.text(key))}: ${error.problems[0].message}`, key);
    }
  }
}

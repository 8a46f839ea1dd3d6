import { GridotError } from "../../base/errors.ts";
import { quote } from "../../base/wording.ts";
import { Entry, type Parsed } from "./entry.ts";
import { parseXml } from "./xml.ts";

/** What the reader is handed, since a map names other files. */
export interface Files {
  read(file: string): string;
  /** The file that `reference` means when `from` names it. */
  resolve(from: string, reference: string): string;
  /** The nearest file with this extension in the folder of `file`, or above it. */
  findAbove?(file: string, extension: string): string | undefined;
}

export type JsonParser = (text: string, file: string) => Parsed;

export function parseTiled(text: string, file: string, parseJson: JsonParser): Entry {
  if (text.trim() === "") throw new GridotError("the file is empty", { file });
  return new Entry(/^\s*</.test(text) ? parseXml(text, file) : parseJson(text.replace(/^\ufeff/, ""), file));
}

/** An entry, and the file that its paths are relative to. */
export interface Opened {
  readonly entry: Entry;
  readonly file: string;
}

/** Opens the tilesets, templates and project that a map uses, each once. */
export class Folder {
  private readonly opened = new Map<string, Opened>();

  constructor(
    readonly files: Files,
    private readonly parseJson: JsonParser,
  ) {}

  read(file: string): Opened {
    const opened = this.opened.get(file) ?? { entry: parseTiled(this.files.read(file), file, this.parseJson), file };
    this.opened.set(file, opened);
    return opened;
  }

  /** The file that a key names. */
  open({ entry, file: from }: Opened, key: string): Opened {
    const file = this.files.resolve(from, entry.text(key));
    try {
      return this.read(file);
    } catch (error) {
      if (!(error instanceof GridotError) || error.problems[0].line) throw error;
      throw entry.error(`cannot use ${quote(entry.text(key))}: ${error.problems[0].message}`, key);
    }
  }
}

import { InvalidArgumentError, Option } from "commander";
import { quote, suggest } from "../../base/wording.ts";
import type { WrittenFormat as Format } from "../../formats/write.ts";

/** `--to`, which takes any letter case, and "sok" for "xsb". */
export function formatOption(formats: readonly Format[]): Option {
  return new Option("--to <FORMAT>", formats.join(", ")).argParser((text): Format => {
    const name = text.toLowerCase().replace(/^sok$/, "xsb");
    const format = formats.find((known) => known === name);
    if (!format) throw new InvalidArgumentError(`${quote(text)} is no format; ${suggest(text, formats)}`);
    return format;
  });
}

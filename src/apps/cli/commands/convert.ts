import type { Command } from "commander";
import { printable } from "../../../base/wording.ts";
import type { WrittenFormat as Format } from "../../../formats/write.ts";
import { convertLevels } from "../../../game/convert.ts";
import { nodeHost } from "../../../platform/node/host.ts";
import { writeWhole } from "../../../platform/node/write.ts";
import { formatOption } from "../format-option.ts";
import { wholeNumber } from "../options.ts";
import { assertNotAnInput } from "../out-file.ts";

interface Flags {
  to: Format;
  out?: string;
  level?: number;
}

const FORMATS: Format[] = ["json", "board", "xsb", "slc", "lay"];

export function define(command: Command): void {
  command
    .argument("<FILE>", "a level file, a scene, or a shipped game's name")
    .addOption(formatOption(FORMATS).makeOptionMandatory())
    .option("-o, --out <FILE>", "write this file; without it, print the result")
    .option("--level <N>", "only this level of a file of several; the first is 1", wholeNumber(1))
    .action(convert);
}

function convert(file: string, { to, out, level }: Flags): void {
  assertNotAnInput(out, "--out", [file]);
  const { text, lost } = convertLevels(nodeHost, file, to, level);
  if (out === undefined) process.stdout.write(text);
  else writeWhole(out, text);
  if (lost.length > 0) process.stderr.write(`${printable(file)}: left out ${lost.join(", ")}\n`);
}

import type { Command } from "commander";
import { printable } from "../../../base/wording.ts";
import { packGame } from "../../../platform/node/export/pack.ts";
import { webPage } from "../../../platform/node/export/web-page.ts";
import { writeWhole } from "../../../platform/node/write.ts";
import { outFile } from "../out-file.ts";

export function define(command: Command): void {
  command
    .argument("<GAME>", "a shipped scene's name, or the path of a scene or a level file")
    .option("-o, --out <FILE>", "the file to write; the default is GAME.html")
    .action(exportGame);
}

function exportGame(name: string, { out }: { out?: string }): void {
  const { game } = packGame(name);
  const file = outFile(name, out, ".html");
  writeWhole(file, webPage(game));
  process.stdout.write(`${printable(file)}\n`);
}

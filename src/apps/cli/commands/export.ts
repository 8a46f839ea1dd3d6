import type { Command } from "commander";
import { GridotError } from "../../../base/errors.ts";
import { printable } from "../../../base/wording.ts";
import { Levels, readGame } from "../../../game/levels.ts";
import { isSave } from "../../../game/save.ts";
import { packGame } from "../../../platform/node/export/web-game.ts";
import { webPage } from "../../../platform/node/export/web-page.ts";
import { nodeHost } from "../../../platform/node/host.ts";
import { writeWhole } from "../../../platform/node/write.ts";
import { outFile } from "../out-file.ts";

export function define(command: Command): void {
  command
    .argument("<GAME>", "a shipped scene's name, or the path of a scene or a level file")
    .option("-o, --out <FILE>", "the file to write; the default is GAME.html")
    .action(exportGame);
}

function exportGame(name: string, { out }: { out?: string }): void {
  const text = readGame(nodeHost, name);
  if (isSave(text))
    throw new GridotError("this is a save; export its game, and open the save from the page's menu", { file: name });
  const file = outFile(name, out, ".html");
  writeWhole(file, webPage(packGame(new Levels(nodeHost, name, text))));
  process.stdout.write(`${printable(file)}\n`);
}

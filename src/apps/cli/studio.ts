// What `serve` and `edit` share.

import { type Command, InvalidArgumentError } from "commander";
import { printable } from "../../base/wording.ts";
import type { ProjectOptions } from "../server/record.ts";
import { startServer } from "../server/server.ts";
import { wholeNumber } from "./options.ts";

const LAST_PORT = 65_535;

export interface StudioFlags {
  port: number;
  root?: string;
  level?: number;
}

function portNumber(text: string): number {
  const port = wholeNumber()(text);
  if (port > LAST_PORT) throw new InvalidArgumentError(`It must be ${LAST_PORT} at most.`);
  return port;
}

export function withStudioOptions(command: Command, port: number): Command {
  return command
    .option("--port <N>", "the port on 127.0.0.1; 0 takes any free one", portNumber, port)
    .option("--root <FOLDER>", "the game's folder, outside of which nothing is read or written");
}

export async function openStudio(project: ProjectOptions, port: number): Promise<void> {
  const { url } = await startServer(project, port);
  const { session, folder } = project;
  const what = session.choices ? "the shipped games" : session.game;
  const lines = [
    `${session.mode === "edit" ? "Editing" : "Serving"} ${what} at ${url}`,
    folder.path ? `The game's folder is ${folder.path}` : "No file will be written",
    "Press Ctrl+C to stop",
  ];
  process.stdout.write(`${lines.map(printable).join("\n")}\n`);
}

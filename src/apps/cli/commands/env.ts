// The other end of the Python package's pipe. Each message is a kind and a length, as little-endian 32-bit numbers,
// then that many bytes. A request is JSON, or for a step the actions as 32-bit numbers. Each gets one reply.

import { Console } from "node:console";
import { readSync } from "node:fs";
import { isatty } from "node:tty";
import type { Command } from "commander";
import { Environments, type EpisodeState, type SeedSequence } from "../../../agents/environments.ts";
import type { EnvironmentOptions, ResetOptions } from "../../../agents/options.ts";
import { FramePainter, textOf } from "../../../agents/render.ts";
import { formatProblem, GridotError, messageOf } from "../../../base/errors.ts";
import { nodeHost } from "../../../platform/node/host.ts";
import { writeBytes } from "../output.ts";

const PIPE_VERSION = 2;
const [JSON_TEXT, BYTES, ERROR] = [0, 1, 2];
const STDIN = 0;

/** All that another process needs to go on as this one would. A game that was never reset has no state. */
interface Dump {
  states: (EpisodeState | null)[];
  seedSequences: SeedSequence[];
}

type Request =
  | { do: "open"; version: number; game: string; options: EnvironmentOptions }
  | { do: "reset"; seeds: (number | null)[]; options: ResetOptions }
  | { do: "copy"; index: number; dropped: number[] }
  | { do: "restore"; index: number; number: number | null; state: EpisodeState }
  | { do: "dump" }
  | ({ do: "load" } & Dump)
  | { do: "text" | "pixels" | "save"; index: number };

export function define(command: Command): void {
  command.action(() => {
    if (isatty(STDIN)) throw new GridotError("the Python package starts this command; see docs/making/learning.md");
    // What a script logs must not land among the replies.
    globalThis.console = new Console(process.stderr);
    const server = new Server();
    for (let head = read(8); head; head = read(8)) {
      const [kind, length] = new Uint32Array(head);
      const body = read(length);
      if (body)
        reply(() =>
          kind === BYTES ? server.step(new Int32Array(body)) : server.answer(JSON.parse(Buffer.from(body).toString())),
        );
    }
  });
}

/** Returns undefined once Python has closed the pipe. */
function read(length: number): ArrayBuffer | undefined {
  const bytes = new Uint8Array(length);
  for (let got = 0; got < length; ) {
    const more = readSync(STDIN, bytes, got, length - got, null);
    if (more === 0) return undefined;
    got += more;
  }
  return bytes.buffer;
}

function reply(answer: () => unknown): void {
  const send = (kind: number, body: Uint8Array): void => {
    writeBytes(new Uint8Array(Uint32Array.of(kind, body.length).buffer));
    writeBytes(body);
  };
  try {
    const value = answer();
    if (value instanceof Uint8Array) send(BYTES, value);
    else send(JSON_TEXT, Buffer.from(JSON.stringify(value)));
  } catch (error) {
    send(
      ERROR,
      Buffer.from(error instanceof GridotError ? error.problems.map(formatProblem).join("\n") : messageOf(error)),
    );
  }
}

class Server {
  private opened: Environments | undefined;
  private readonly states = new Map<number, EpisodeState>();
  private lastState = 0;
  private painter: FramePainter | undefined;

  private get games(): Environments {
    if (!this.opened) throw new GridotError("no game is open");
    return this.opened;
  }

  step(actions: Int32Array): Uint8Array {
    this.games.step(actions);
    return this.games.packed.bytes;
  }

  answer(request: Request): unknown {
    switch (request.do) {
      case "open": {
        if (request.version !== PIPE_VERSION)
          throw new GridotError(
            "the Python package is of another version than this gridot; install it again from here",
          );
        this.opened = new Environments(nodeHost, request.game, request.options);
        const { actions, kinds, layers, stateNames, players, packed } = this.opened;
        return { actions, kinds, layers, stateNames, players, arrays: packed.layouts, bytes: packed.bytes.length };
      }
      case "reset":
        this.games.reset(request.seeds, request.options);
        return this.games.packed.bytes;
      case "copy":
        for (const number of request.dropped) this.states.delete(number);
        this.states.set(++this.lastState, this.games.copyState(request.index));
        return { number: this.lastState, state: this.states.get(this.lastState) };
      case "restore":
        this.games.restoreState(request.index, this.states.get(request.number ?? 0) ?? request.state);
        return this.games.packed.bytes;
      case "dump": {
        const { games } = this;
        const { seedSequences } = games;
        const states = seedSequences.map((_, index) => (games.hasStarted(index) ? games.copyState(index) : null));
        return { states, seedSequences } satisfies Dump;
      }
      case "load":
        this.games.seedSequences = request.seedSequences;
        for (const [index, state] of request.states.entries()) if (state) this.games.restoreState(index, state);
        return null;
      case "text":
        return textOf(this.games.game(request.index));
      case "pixels": {
        this.painter ??= new FramePainter(this.games.levelStarts());
        const { width, height, pixels } = this.painter.draw(this.games.game(request.index));
        return Buffer.concat([Uint32Array.of(width, height), pixels].map((part) => new Uint8Array(part.buffer)));
      }
      case "save":
        return this.games.game(request.index).save();
    }
  }
}

import { writeSync } from "node:fs";
import { GridotError } from "../../base/errors.ts";

const STDOUT = 1;
const BATCH_LENGTH = 64 * 1024;
const FULL_PIPE_WAIT_MS = 1;

/** Ends the program quietly if the reader has left. Otherwise gives the error to report. */
export function outputError(error: NodeJS.ErrnoException): GridotError {
  if (error.code === "EPIPE") process.exit();
  return new GridotError(`cannot write the output: ${error.message}`);
}

/** Lines for stdout, written in batches. It waits for a slow reader, where process.stdout would fill the memory. */
export class Output {
  private pending = "";

  line(text: string): void {
    this.pending += `${text}\n`;
    if (this.pending.length >= BATCH_LENGTH) this.flush();
  }

  flush(): void {
    const bytes = Buffer.from(this.pending);
    this.pending = "";
    writeBytes(bytes);
  }
}

export function writeBytes(bytes: Uint8Array): void {
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(STDOUT, bytes, written);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw outputError(error as Error);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, FULL_PIPE_WAIT_MS);
    }
  }
}

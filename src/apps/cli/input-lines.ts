import { GridotError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { NOT_UTF8, UNREADABLE } from "../../formats/text/encoding.ts";
import { fileError, readText, tooLarge } from "../../platform/node/files.ts";

export const STDIN = "-";

/** The name of an input in messages. */
export const inputName = (file: string): string => (file === STDIN ? "stdin" : file);

/** Piped input past this is read to its end before it is played, so that too much of it is refused at once. */
const EAGER_BYTES = 256 * 1024;
const BATCH_LENGTH = 64 * 1024;

/** A comment's letters go nowhere, so they need not be readable. */
const isGarbled = (line: string): boolean => line.includes(UNREADABLE) && !line.trimStart().startsWith("#");

/** The lines of `text`, some at a time, since all at once could take ten times its size. It keeps `place` up to date. */
function* batches(text: string, place: { file: string; line: number }): Iterable<string[]> {
  const lineEnd = /\r\n?|\n/g;
  for (let start = 0; start < text.length; ) {
    lineEnd.lastIndex = start + BATCH_LENGTH;
    const end = lineEnd.test(text) ? lineEnd.lastIndex : text.length;
    const batch = text.slice(start, end);
    start = end;
    const lines = batch.split(batch.includes("\r") ? lineEnd : "\n");
    if (lines.at(-1) === "") lines.pop();
    const garbled = batch.includes(UNREADABLE) ? lines.findIndex(isGarbled) : -1;
    yield garbled < 0 ? lines : lines.slice(0, garbled);
    if (garbled >= 0) throw new GridotError(NOT_UTF8, { ...place, line: place.line + garbled });
    place.line += lines.length;
  }
}

/**
 * The lines of a file or of stdin, in batches as they arrive. A conversation with a bot may go on for any length, so
 * there the limit of a file applies to each line.
 */
export async function* inputLines(file: string, isConversation: boolean): AsyncIterable<Iterable<string>> {
  const place = { file: inputName(file), line: 1 };
  if (file !== STDIN) {
    yield* batches(readText(file), place);
    return;
  }
  const decoder = new TextDecoder();
  let unfinished = "";
  let bytes = 0;
  try {
    for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
      bytes += chunk.length;
      if ((isConversation ? unfinished.length : bytes) > LIMITS.fileBytes) throw tooLarge(inputName(file));
      const text = decoder.decode(chunk, { stream: true });
      const end = isConversation || bytes <= EAGER_BYTES ? text.lastIndexOf("\n") + 1 : 0;
      if (end > 0) yield* batches(unfinished + text.slice(0, end), place);
      unfinished = end > 0 ? text.slice(end) : unfinished + text;
    }
  } catch (error) {
    throw fileError(error, "read", inputName(file));
  }
  yield* batches(unfinished + decoder.decode(), place);
}

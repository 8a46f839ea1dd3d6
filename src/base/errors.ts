/** Where a mistake is, as far as known. Lines and columns count from 1. */
export interface Place {
  file?: string;
  line?: number;
  column?: number;
}

export interface Problem extends Place {
  /** What is wrong, and what to do. */
  message: string;
}

/** `FILE:LINE:COLUMN: message`. */
export function formatProblem({ file, line, column, message }: Problem): string {
  const place = [file, line, line && column].filter(Boolean).join(":");
  return place ? `${place}: ${message}` : message;
}

/** An error in something that a user wrote: a scene, a level, a script, a save or a line of input. */
export class GridotError extends Error {
  override readonly name = "GridotError";
  readonly problems: readonly Problem[];

  constructor(message: string | readonly Problem[], place: Place = {}, options?: ErrorOptions) {
    const problems = typeof message === "string" ? [{ ...place, message }] : message;
    super(problems.map(formatProblem).join("\n"), options);
    this.problems = problems;
  }
}

/** Gives `place` to the problems of a GridotError that have none. Other errors pass unchanged. */
export function placed(error: unknown, place: Place): unknown {
  if (!(error instanceof GridotError)) return error;
  const problems = error.problems.map((problem) => (problem.file ? problem : { ...place, ...problem }));
  return new (error.constructor as typeof GridotError)(problems, {}, { cause: error.cause });
}

/** The result of `read`, or undefined if it throws a GridotError. */
export function unlessBroken<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof GridotError) return undefined;
    throw error;
  }
}

/** The problems of a GridotError, in `file` unless they name their own. Any other error is thrown again. */
export function problemsOf(error: unknown, file: string): readonly Problem[] {
  if (!(error instanceof GridotError)) throw error;
  return (placed(error, { file }) as GridotError).problems;
}

/** By what V8 and Safari say, or Firefox. It uses no regular expression, which may fail to compile on a full stack. */
export const isStackOverflow = (error: unknown): boolean =>
  error instanceof Error &&
  (error.message.includes("Maximum call stack size") || error.message === "too much recursion");

/** The message of a thrown value, which need not be an Error. */
export function messageOf(error: unknown): string {
  if (isStackOverflow(error)) return "this recursion does not end, or goes past the limit of JavaScript's call stack";
  return error instanceof Error ? error.message : String(error);
}

/** Input that the game does not accept. The mistake is the player's, not a script's. */
export class Refusal extends GridotError {}

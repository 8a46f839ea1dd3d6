// The slow work of the editor, which runs in workers. Each job is a generator of ever better results.

import { rate } from "../review/rating.ts";
import { review } from "../review/review.ts";
import { suggest } from "../suggest/suggest.ts";

const JOBS = { review, rate, suggest };

export type JobName = keyof typeof JOBS;
export type RequestOf<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type ResultOf<Name extends JobName> =
  ReturnType<(typeof JOBS)[Name]> extends Generator<infer Result> ? Result : never;

export interface JobMessage {
  readonly name: JobName;
  readonly request: unknown;
}

export const runJob = ({ name, request }: JobMessage, now: () => number): Iterable<unknown> =>
  JOBS[name](request as never, now);

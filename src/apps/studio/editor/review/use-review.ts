import { useLayoutEffect, useRef } from "preact/hooks";
import { useRedraw } from "../../ui/hooks.ts";
import type { LevelRequest } from "../jobs/level-request.ts";
import { useJob } from "../jobs/use-job.ts";
import type { Ratings } from "./ratings.ts";
import type { Finding, Review } from "./review.ts";

/** The review of the open level as far as it has come. `key` tells one level from another. */
export function useReview(request: LevelRequest | undefined, key: string): Review {
  const { result, isDone, failure } = useJob("review", request);
  const last = useRef<{ key: string; findings: readonly Finding[] } | undefined>(undefined);
  if (failure)
    return { findings: [{ message: failure }], verdict: { kind: "broken" }, rating: { kind: "broken" }, isDone };
  if (result) {
    last.current = { key, findings: result.findings };
    return { ...result, isDone };
  }
  // The last findings stay, dimmed, until new ones come, or the list would flicker under each stroke.
  return { findings: last.current?.key === key ? last.current.findings : [], verdict: { kind: "checking" } };
}

/** Rates the other levels, one after another. */
export function useRatings(ratings: Ratings): void {
  const redraw = useRedraw();
  const { next } = ratings;
  const { result, isDone } = useJob("rate", next?.request);
  useLayoutEffect(() => {
    if (!next || !isDone) return;
    ratings.set(next.entry, result ?? { kind: "broken" });
    redraw();
  });
}

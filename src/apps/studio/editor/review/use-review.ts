import { useEffect, useRef, useState } from "preact/hooks";
import { ROUTES } from "../../project/snapshot.ts";
import type { Review, ReviewRequest } from "./review.ts";

const DEBOUNCE_MS = 120;
/** Longer than any one step of a review may take. */
const TIMEOUT_MS = 40_000;

const broken = (message: string): Review => ({ findings: [{ message }], verdict: { kind: "broken" }, isFinal: true });

/** Reviews a drawing in a worker. A search cannot be asked to stop, so a newer drawing ends a worker that is busy. */
export function useReview({ snapshot, level, drawing }: ReviewRequest): Review {
  const idle = useRef<Worker | undefined>(undefined);
  const requestKey = JSON.stringify([level, drawing]);
  const [latest, setLatest] = useState<{ snapshot?: object; requestKey?: string; level?: number; review?: Review }>({});
  useEffect(() => {
    let busy: Worker | undefined;
    const report = (review: Review): void => setLatest({ snapshot, requestKey, level, review });
    const giveUp = (message: string): void => {
      clearTimeout(timer);
      busy?.terminate();
      report(broken(message));
    };
    const restartTimeout = (): void => {
      clearTimeout(timer);
      timer = setTimeout(giveUp, TIMEOUT_MS, "the check did not end; does a script loop for ever?");
    };
    const start = (): void => {
      busy = idle.current ?? new Worker(ROUTES.worker);
      idle.current = undefined;
      busy.onerror = () => giveUp("the check could not run; is the server still there?");
      busy.onmessage = ({ data }: MessageEvent<Review>) => {
        report(data);
        if (!data.isFinal) return restartTimeout();
        clearTimeout(timer);
        [idle.current, busy] = [busy, undefined];
      };
      busy.postMessage({ snapshot, level, drawing });
      restartTimeout();
    };
    let timer: ReturnType<typeof setTimeout> | number = setTimeout(start, DEBOUNCE_MS);
    return () => {
      clearTimeout(timer);
      busy?.terminate();
    };
  }, [snapshot, requestKey]);
  useEffect(() => () => idle.current?.terminate(), []);
  if (latest.review && latest.snapshot === snapshot && latest.requestKey === requestKey) return latest.review;
  // The last findings stay until new ones come, or the list would flicker under each stroke.
  return {
    findings: (latest.level === level && latest.review?.findings) || [],
    verdict: { kind: "checking" },
    isFinal: false,
  };
}

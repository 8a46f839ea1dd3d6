import { useEffect, useRef, useState } from "preact/hooks";
import { ROUTES } from "../../project/snapshot.ts";
import type { JobMessage, JobName, RequestOf, ResultOf } from "./jobs.ts";

const DEBOUNCE_MS = 120;
/** Longer than any job takes from one result to the next. */
const TIMEOUT_MS = 45_000;

export interface Job<Result> {
  /** The latest result for the present request. That of an earlier request is never given. */
  readonly result?: Result;
  readonly isDone?: boolean;
  /** Why it ended before its time. */
  readonly failure?: string;
}

/** Runs a job in a worker while there is a request. A search cannot be asked to stop, so a new request ends a busy worker. */
export function useJob<Name extends JobName>(name: Name, request: RequestOf<Name> | undefined): Job<ResultOf<Name>> {
  const idle = useRef<Worker | undefined>(undefined);
  const snapshot = request?.snapshot;
  const key = JSON.stringify({ ...request, snapshot: undefined });
  const [latest, setLatest] = useState<{ snapshot?: object; key?: string; job: Job<ResultOf<Name>> }>({ job: {} });
  useEffect(() => {
    if (!request) return undefined;
    let busy: Worker | undefined;
    let job: Job<ResultOf<Name>> = {};
    const report = (news: typeof job): void => {
      clearTimeout(timer);
      job = { ...job, ...news };
      setLatest({ snapshot, key, job });
    };
    const giveUp = (failure: string): void => {
      busy?.terminate();
      report({ failure, isDone: true });
    };
    const watch = (): void => {
      timer = setTimeout(giveUp, TIMEOUT_MS, "the search did not end; does a script loop for ever?");
    };
    const start = (): void => {
      busy = idle.current ?? new Worker(ROUTES.worker);
      idle.current = undefined;
      busy.onerror = () => giveUp("the search could not run; is the server still there?");
      busy.onmessage = ({ data }: MessageEvent<typeof job>) => {
        report(data);
        if (data.isDone) [idle.current, busy] = [busy, undefined];
        else watch();
      };
      busy.postMessage({ name, request } satisfies JobMessage);
      watch();
    };
    let timer: ReturnType<typeof setTimeout> | number = setTimeout(start, DEBOUNCE_MS);
    return () => {
      clearTimeout(timer);
      busy?.terminate();
    };
  }, [snapshot, key]);
  useEffect(() => () => idle.current?.terminate(), []);
  return latest.snapshot === snapshot && latest.key === key ? latest.job : {};
}

import { type JobMessage, runJob } from "./editor/jobs/jobs.ts";

addEventListener("message", ({ data }: MessageEvent<JobMessage>) => {
  for (const result of runJob(data, () => performance.now())) postMessage({ result });
  postMessage({ isDone: true });
});

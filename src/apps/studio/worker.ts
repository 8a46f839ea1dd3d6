import { type ReviewRequest, review } from "./editor/review/review.ts";

addEventListener("message", ({ data }: MessageEvent<ReviewRequest>) => {
  for (const news of review(data, () => performance.now())) postMessage(news);
});

import type { Advice } from "../../../solver/hint.ts";
import { searchBy } from "../../hint-question.ts";
import { Thread } from "./thread.ts";

export const HINT_BYTES = 512 * 2 ** 20;

/** Looks for each hint in a new worker thread. */
export const requestHint = searchBy((question, seconds) => {
  const thread = new Thread("hint", HINT_BYTES);
  return { answer: thread.ask<Advice>(question, seconds), cancel: () => void thread.end() };
});

// The browser's storage holds only conveniences, so the studio does without it where it is full or forbidden.

import { attempt } from "../project/page-host.ts";

type Area = "localStorage" | "sessionStorage";

export const readStored = <T>(area: Area, key: string): T | undefined =>
  attempt(() => JSON.parse(window[area].getItem(key) ?? "")).value ?? undefined;

export function writeStored(area: Area, key: string, value: unknown): void {
  attempt(() => window[area].setItem(key, JSON.stringify(value ?? null)));
}

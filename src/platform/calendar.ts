import type { Calendar } from "../play/records/store.ts";

const MINUTE = 60_000;

/** The date and time of the machine, in Node or a browser. */
export const CALENDAR: Calendar = {
  now: () => new Date().toISOString(),
  local(time) {
    const date = new Date(time);
    const shifted = new Date(date.getTime() - date.getTimezoneOffset() * MINUTE);
    return shifted.toJSON()?.slice(0, 16).replace("T", " ") ?? "";
  },
};

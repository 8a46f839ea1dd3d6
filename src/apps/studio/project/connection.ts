import { GridotError } from "../../../base/errors.ts";
import { type Failure, type FileEdit, type Listing, type ProjectSnapshot, ROUTES, type Wanted } from "./snapshot.ts";

const SERVER_GONE = "the server does not answer; start it again, and this page goes on where it was";

/** Reports the game now and after each change, or why it cannot. */
export function followServer(
  onSnapshot: (snapshot: ProjectSnapshot) => void,
  onTrouble: (reason: string) => void,
): void {
  let events: EventSource | undefined;
  const connect = (): void => {
    let reason = SERVER_GONE;
    events = new EventSource(ROUTES.snapshots + location.search);
    events.addEventListener("message", ({ data }) => onSnapshot(JSON.parse(data)));
    events.addEventListener("failure", ({ data }) => {
      reason = JSON.parse(data);
    });
    events.addEventListener("error", () => {
      onTrouble(reason);
      reason = SERVER_GONE;
    });
  };
  // A browser keeps only six connections to a server, so a hidden tab gives up its own.
  document.addEventListener("visibilitychange", () => {
    events?.close();
    if (!document.hidden) connect();
  });
  connect();
}

async function ask<T>(route: string, unanswered: string, sent?: unknown): Promise<T> {
  const request = sent === undefined ? {} : { method: "POST", body: JSON.stringify(sent) };
  const response = await fetch(route + location.search, request).catch(() => {
    throw new GridotError(unanswered);
  });
  const answer = await response.json();
  if (!response.ok) throw new GridotError((answer as Failure).problems);
  return answer;
}

export const writeEdits = (edits: readonly FileEdit[]): Promise<ProjectSnapshot> =>
  ask(ROUTES.save, "your work is still here; save it again once the server is back", edits);

/** Has the server follow more files. They arrive with the next snapshot, or not at all while the server is away. */
export function include(wanted: Wanted): void {
  if (Object.values(wanted).some((keys) => keys.length > 0)) ask(ROUTES.include, SERVER_GONE, wanted).catch(() => {});
}

export const listFolder = (): Promise<Listing> => ask(ROUTES.listing, SERVER_GONE);

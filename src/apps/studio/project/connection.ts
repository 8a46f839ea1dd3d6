import { GridotError } from "../../../base/errors.ts";
import { type Failure, type FileEdit, ROUTES, type Snapshot } from "./snapshot.ts";

const SERVER_GONE = "the server does not answer; start it again, and this page goes on where it was";

/** Reports the game now and after each change, or why it cannot. */
export function followServer(onSnapshot: (snapshot: Snapshot) => void, onTrouble: (reason: string) => void): void {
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

export async function writeEdits(edits: readonly FileEdit[]): Promise<Snapshot> {
  const response = await fetch(ROUTES.save, { method: "POST", body: JSON.stringify(edits) }).catch(() => {
    throw new GridotError("your drawing is still here; save it again once the server is back");
  });
  const answer = await response.json();
  if (!response.ok) throw new GridotError((answer as Failure).problems);
  return answer;
}

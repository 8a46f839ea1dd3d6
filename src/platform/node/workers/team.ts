import { MessageChannel, type MessagePort } from "node:worker_threads";

/** A thread's place in a team. The leader's port brings it a port to each helper; a helper's brings it batches. */
export interface TeamMember {
  readonly leads: boolean;
  readonly port: MessagePort;
  /** For the names of a snapshot's bytes, and for texts. */
  readonly buffers: readonly [SharedArrayBuffer, SharedArrayBuffer];
}

/** The part of a search's memory that each of the shared buffers may take. Pages that are never written take none. */
const BUFFER_SHARE = 1 / 32;
const MOST_BUFFER_BYTES = 2 ** 28;

/** Connects the threads that share one search for the fewest moves. */
export class Team {
  readonly leader: TeamMember;
  private readonly joining = new MessageChannel();

  constructor(searchBytes: number) {
    const bytes = 64 * Math.floor(Math.min(BUFFER_SHARE * searchBytes, MOST_BUFFER_BYTES) / 64);
    const buffers = [new SharedArrayBuffer(bytes), new SharedArrayBuffer(bytes)] as const;
    this.leader = { leads: true, port: this.joining.port2, buffers };
  }

  addHelper(): TeamMember {
    const { port1, port2 } = new MessageChannel();
    this.joining.port1.postMessage(port1, [port1]);
    return { leads: false, port: port2, buffers: this.leader.buffers };
  }

  close(): void {
    this.joining.port1.close();
  }
}

// The worker threads' side of a Team.

import { type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import type { SharedLayout } from "../../../ecs/snapshot/snapshots.ts";
import type { Game } from "../../../game/game.ts";
import { findComponent } from "../../../game/state.ts";
import { type Batch, Helper, type Helpers, type Reply } from "../../../solver/general/helpers.ts";
import { Meter } from "../../../solver/shared/meter.ts";
import { SharedNameTable } from "../../../solver/shared/shared-names.ts";
import { now } from "./answer.ts";
import type { TeamMember } from "./team.ts";

/** One to work on and one waiting, so that a helper need not wait for the leader. */
const BATCHES_A_HELPER = 2;

const layoutOf = ({ scene }: Game, { buffers }: TeamMember): SharedLayout => ({
  places: new SharedNameTable(buffers[0]),
  texts: new SharedNameTable(buffers[1]),
  component: (name) => findComponent(name, scene.registry),
});

export function help(game: Game, team: TeamMember): undefined {
  // Reading the clock shows that this thread is not stuck in a script.
  const helper = new Helper(game, layoutOf(game, team), new Meter(Infinity, () => now() < 0));
  team.port.on("message", (batch: Batch) => {
    const reply = helper.expand(batch);
    team.port.postMessage(reply, reply.edges && [reply.edges.buffer as ArrayBuffer]);
  });
  // An empty reply says that it is ready.
  team.port.postMessage({ id: 0 } satisfies Reply);
}

export class TeamHelpers implements Helpers {
  readonly layout: SharedLayout;
  /** `room` is how many more batches each can take. It is 0 until the helper is ready. */
  private readonly members: { readonly port: MessagePort; room: number }[] = [];

  constructor(
    game: Game,
    private readonly team: TeamMember,
  ) {
    this.layout = layoutOf(game, team);
  }

  get count(): number {
    return this.members.length;
  }

  get hasRoom(): boolean {
    return this.members.some(({ room }) => room > 0);
  }

  send(batch: Batch): void {
    const member = this.members.reduce((most, other) => (other.room > most.room ? other : most));
    member.room--;
    member.port.postMessage(batch, [batch.snapshots.buffer as ArrayBuffer]);
  }

  receive(): Reply | undefined {
    const joined = receiveMessageOnPort(this.team.port);
    if (joined) this.members.push({ port: joined.message, room: 0 });
    for (const member of this.members) {
      const reply: Reply | undefined = receiveMessageOnPort(member.port)?.message;
      if (!reply) continue;
      member.room += reply.id === 0 ? BATCHES_A_HELPER : 1;
      return reply;
    }
    return undefined;
  }
}

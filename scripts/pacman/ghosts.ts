import { int, type Node, type Point, ref, Script, withHelp } from "gridot";
import type { Pacman } from "./pacman.ts";

/** The `ghost-ai` system does the steering; a ghost's script only says which cell it is after. */
export abstract class Hunter extends Script({
  prey: withHelp(ref<Pacman>(), "The node that it chases. The default is Pac-Man."),
}) {
  override _ready(): void {
    this.prey ??= this.tree.getNode<Pacman>("pacman");
  }

  get pacman(): Pacman {
    return this.prey as Pacman;
  }

  abstract target(): Point;
}

export class Blinky extends Hunter {
  override target(): Point {
    return this.pacman.position;
  }
}

export class Pinky extends Script({ lead: withHelp(int(2), "How far ahead of Pac-Man it aims.", "cells") }, Hunter) {
  override target(): Point {
    return this.pacman.cellAhead(this.lead);
  }
}

export class Inky extends Script(
  { lead: withHelp(int(2), "How far ahead of Pac-Man it looks.", "cells"), partner: ref<Node>() },
  Hunter,
) {
  override _ready(): void {
    super._ready();
    this.partner ??= this.tree.getNodeOrNull("blinky");
  }

  override target(): Point {
    const pivot = this.pacman.cellAhead(this.lead);
    const from = (this.partner ?? this).position;
    return { x: 2 * pivot.x - from.x, y: 2 * pivot.y - from.y };
  }
}

export class Clyde extends Script(
  { shyness: withHelp(int(8), "Nearer than this to Pac-Man, it turns away.", "cells") },
  Hunter,
) {
  override target(): Point {
    const here = this.position;
    const prey = this.pacman.position;
    const isFar = (here.x - prey.x) ** 2 + (here.y - prey.y) ** 2 > this.shyness ** 2;
    return isFar ? prey : { x: 0, y: this.board.height - 1 };
  }
}

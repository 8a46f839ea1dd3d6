import type { Store } from "../../ecs/store.ts";

/** A system bound to one game. */
export interface Task {
  readonly tick: () => void;
  readonly hasWork: (() => boolean) | undefined;
  /** The system runs only while this has members. */
  readonly needs: Store | undefined;
}

export interface Link extends Pick<Task, "tick" | "hasWork"> {
  next: Link | null;
}

/** A linked list of systems that skips those whose `needs` has no members. It is relinked at once, even mid-tick. */
export class Schedule {
  first: Link | null = null;
  private readonly links: Link[];

  constructor(private readonly tasks: readonly Task[]) {
    // A link is the `this` of its system, so it is sealed to keep the system from storing state there.
    this.links = tasks.map(({ tick, hasWork }) => Object.seal({ tick, hasWork, next: null }));
    for (const needs of new Set(tasks.flatMap((task) => task.needs ?? [])))
      needs.present.listen(() => {
        if (needs.count <= 1) this.relink();
      });
    this.relink();
  }

  private relink(): void {
    let next: Link | null = null;
    for (let i = this.links.length - 1; i >= 0; i--) {
      this.links[i].next = next;
      if (this.tasks[i].needs?.count !== 0) next = this.links[i];
    }
    this.first = next;
  }
}

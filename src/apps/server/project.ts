import { nothingWanted } from "../studio/project/page-host.ts";
import type { ProjectSnapshot, Wanted } from "../studio/project/snapshot.ts";
import { Stamps } from "./disk.ts";
import { type ProjectOptions, recordGame } from "./record.ts";

const POLL_MS = 100;

/** A game on disk, followed for as long as a page shows it. */
export class Project {
  private stamps = new Stamps();
  private recorded = "";
  private wanted = nothingWanted();
  private wantsMore = false;
  private latest: Promise<ProjectSnapshot | undefined> = Promise.resolve(undefined);

  constructor(readonly options: ProjectOptions) {}

  /** The game as it is now. Calls take turns, so a slow load never replaces a newer one. */
  current(): Promise<ProjectSnapshot> {
    const next = this.latest.then((known) =>
      known && !this.wantsMore && !this.stamps.changed ? known : this.record(known),
    );
    this.latest = next.catch(() => undefined);
    return next;
  }

  /** Follows these too from now on. */
  include(wanted: Wanted): void {
    const both = (table: keyof Wanted): string[] => [...new Set([...this.wanted[table], ...wanted[table]])];
    this.wanted = { files: both("files"), assets: both("assets"), bundles: both("bundles") };
    this.wantsMore = true;
  }

  /** Reports the game at once and after each change, until the returned function is called. */
  watch(report: (snapshot: ProjectSnapshot) => void, fail: (error: unknown) => void): () => void {
    let reported: ProjectSnapshot | undefined;
    let timer: NodeJS.Timeout | undefined;
    let stopped = false;
    const look = async (): Promise<void> => {
      const snapshot = await this.current();
      if (stopped) return;
      if (snapshot !== reported) report(snapshot);
      reported = snapshot;
      timer = setTimeout(() => look().catch(fail), POLL_MS);
    };
    look().catch(fail);
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }

  private async record(known: ProjectSnapshot | undefined): Promise<ProjectSnapshot> {
    this.stamps = new Stamps();
    this.wantsMore = false;
    const content = await recordGame(this.options, this.wanted, this.stamps);
    const recorded = JSON.stringify(content);
    if (known && recorded === this.recorded) return known;
    this.recorded = recorded;
    // From the clock, so that it grows across restarts of the server too.
    return { ...content, serial: Math.max(Date.now(), (known?.serial ?? 0) + 1) };
  }
}

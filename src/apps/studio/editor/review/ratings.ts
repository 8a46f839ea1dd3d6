import { isRows, valueAt } from "../../../../scene/edit/data.ts";
import type { ProjectSnapshot } from "../../project/snapshot.ts";
import { type LevelRequest, levelRequest } from "../jobs/level-request.ts";
import type { Editor } from "../model/editor.ts";
import type { Entry } from "../model/outline.ts";
import type { Drawing } from "../painting/drawing.ts";
import type { Rating } from "./rating.ts";

/** How many cards on each side of the open one are rated. A thousand would keep a core busy for an hour. */
const REACH = 25;

/** The ratings of a game's levels. One is current until its level, or any rule of the game, is edited. */
export class Ratings {
  private readonly known = new Map<string, { preview: ProjectSnapshot; data: unknown; rating: Rating }>();

  constructor(private readonly editor: Editor) {}

  /** The levels around the open one, in order. */
  get nearby(): Entry[] {
    const { outline, entry } = this.editor;
    const at = outline.indexOf(entry);
    return outline.slice(Math.max(0, at - REACH), at + REACH + 1).filter(({ message }) => message === undefined);
  }

  /** The level to rate next: the nearest without a current rating. The open one is rated by its review. */
  get next(): { entry: Entry; request: LevelRequest & { earlier?: Rating } } | undefined {
    const { entry: open, preview } = this.editor;
    const distance = ({ number }: Entry): number => Math.abs(number - open.number);
    const [entry] = this.nearby
      .filter((other) => other !== open && !this.of(other))
      .sort((a, b) => distance(a) - distance(b));
    if (!entry) return undefined;
    const drawing = isRows(valueAt(entry.data, ["map"])) ? (entry.data as Drawing) : undefined;
    return {
      entry,
      request: { ...levelRequest(preview, entry.rulesOf, drawing), earlier: this.known.get(entry.key)?.rating },
    };
  }

  of({ key, data }: Entry): Rating | undefined {
    const known = this.known.get(key);
    return known?.preview === this.editor.preview && known.data === data ? known.rating : undefined;
  }

  /** A level that is opened again is reviewed again, and the first estimate must not replace its exact rating. */
  set({ key, data }: Entry, rating: Rating): void {
    const earlier = this.known.get(key)?.rating;
    const isSettled = earlier?.kind === "exact" && earlier.fingerprint === rating.fingerprint;
    this.known.set(key, { preview: this.editor.preview, data, rating: isSettled ? earlier : rating });
  }
}

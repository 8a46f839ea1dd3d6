import { type Child, fill } from "../dom.ts";

/** A part of the screen that follows the game. */
export interface Part {
  readonly element: HTMLElement;
  update(): void;
}

/** A part that is built anew only when what it shows has changed. `read` gives that as plain data. */
export function part<Shown>(element: HTMLElement, read: () => Shown, build: (shown: Shown) => Child[]): Part {
  let before: string | undefined;
  const update = (): void => {
    const shown = read();
    const now = JSON.stringify(shown);
    if (now !== before) fill(element, ...build(shown));
    before = now;
  };
  return { element, update };
}

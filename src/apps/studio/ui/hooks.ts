import type { RefObject } from "preact";
import { useCallback, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { listFolder } from "../project/connection.ts";
import type { Listing } from "../project/snapshot.ts";

/** Draws the component again, for state that lives outside it. */
export function useRedraw(): () => void {
  const [, setCount] = useState(0);
  return useCallback(() => setCount((count) => count + 1), []);
}

/** As `useRedraw`, but at most once in `pause` milliseconds, since a game may tick faster than anyone reads. */
export function useThrottledRedraw(pause: number): () => void {
  const redraw = useRedraw();
  const waiting = useRef(false);
  return useCallback(() => {
    if (waiting.current) return;
    waiting.current = true;
    setTimeout(() => {
      waiting.current = false;
      redraw();
    }, pause);
  }, [redraw, pause]);
}

export function useWindowEvent<K extends keyof WindowEventMap>(
  type: K,
  listener: (event: WindowEventMap[K]) => void,
): void {
  useLayoutEffect(() => {
    // Before the player, which has its own use for some keys.
    window.addEventListener(type, listener, true);
    return () => window.removeEventListener(type, listener, true);
  });
}

export function useSize(element: RefObject<HTMLElement | null>): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setSize({ width: contentRect.width, height: contentRect.height }),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

/** The field or the dialog that an event comes from, which then has its own use for the keys. */
export const fieldOf = (event: Event): HTMLElement | null | undefined =>
  (event.composedPath()[0] as Element).closest?.<HTMLElement>("input, select, textarea, dialog");

/** What `compute` gave when `dependency` had last stayed the same for `pause` milliseconds. */
export function useDebounced<T>(compute: () => T, dependency: unknown, pause: number): T | undefined {
  const [value, setValue] = useState<T>();
  useEffect(() => {
    const timer = setTimeout(() => setValue(compute()), pause);
    return () => clearTimeout(timer);
  }, [dependency, pause]);
  return value;
}

/** The files of the game's folder, asked for again when the designer comes back from another program. */
export function useListing(): Listing | undefined {
  const [listing, setListing] = useState<Listing>();
  const ask = useCallback(() => void listFolder().then(setListing, () => {}), []);
  useEffect(ask, [ask]);
  useWindowEvent("focus", ({ target }) => target === window && ask());
  return listing;
}

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Session } from "../../../play/session/session.ts";

const MOST_LINES = 200;

/** What a game without a board has printed. It scrolls to each new line. */
export function Log({ session: { game, localize } }: { session: Session }): VNode {
  const box = useRef<HTMLDivElement>(null);
  const first = Math.max(0, game.log.length - MOST_LINES);
  useLayoutEffect(() => void box.current?.scrollTo(0, box.current.scrollHeight), [game.log.length]);
  return (
    <div ref={box} class="log" role="log">
      {game.log.slice(first).map((line, index) => (
        <p key={first + index}>{localize(line)}</p>
      ))}
    </div>
  );
}

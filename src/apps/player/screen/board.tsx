import type { RefObject, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { listenToBoard } from "../input/gestures.ts";
import type { SessionProps } from "../parts.tsx";
import type { PlayerOptions } from "../player.tsx";
import { BoardView } from "./board-view.ts";

export interface BoardProps extends SessionProps {
  readonly options: PlayerOptions;
  /** Is given the view, which the player draws in each frame. */
  readonly view: RefObject<BoardView | null>;
  /** Whether the player has the keyboard's focus. */
  hasKeys(): boolean;
}

/** The canvases of the board and its target, and the banner and the tooltip over them. A BoardView draws on the canvases. */
export function Board({ play, session, options, view, hasKeys }: BoardProps): VNode {
  const { words, game, isOver, isAnimating } = session;
  const element = useRef<HTMLDivElement>(null);
  const isFrozen = (): boolean => Boolean(options.isInspected) && session.isPaused && !session.isOver;
  useLayoutEffect(() => {
    const board = new BoardView(element.current as HTMLElement, session, play.events, options.overlay);
    // The click that gives the player the focus is not a move, unless the page's own buttons keep taking the focus.
    listenToBoard(board, session, play.input, () => (hasKeys() || Boolean(options.boardOnly)) && !isFrozen());
    view.current = board;
    return () => {
      board.close();
      if (view.current === board) view.current = null;
    };
  }, [session]);
  return (
    <div ref={element} class={play.hidesBoard && !options.isInspected ? "boards hidden" : "boards"}>
      <figure class="board">
        <canvas role="img" aria-label={words.board} />
      </figure>
      <div class={isOver && !isAnimating ? "banner over" : "banner"} role="status">
        {!play.menu && !isFrozen() && session.banner}
      </div>
      <div class="tooltip" role="status">
        {!play.menu && !play.hidesBoard && session.pointer.highlights.tooltip.map((line) => <p>{line}</p>)}
      </div>
      {game.scene.target && (
        <figure class="target">
          <canvas role="img" aria-label={words.target} />
          <figcaption>{words.target}</figcaption>
        </figure>
      )}
    </div>
  );
}

// The small components that menus and the play screen share.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Play } from "../../play/play.ts";
import type { Session } from "../../play/session/session.ts";
import type { Bitmap } from "../../view/pixel/art/bitmap.ts";
import { putBitmap } from "./canvas.ts";

export interface SessionProps {
  readonly play: Play;
  readonly session: Session;
}

/** A bitmap on a canvas of its own size. */
export function Pixels({ bitmap, ...rest }: { bitmap: Bitmap; class?: string; style?: Record<string, number> }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (canvas.current) putBitmap(canvas.current, bitmap);
  }, [bitmap]);
  return <canvas ref={canvas} width={bitmap.width} height={bitmap.height} {...rest} />;
}

interface FormProps {
  readonly label: string;
  readonly children: ComponentChildren;
  onSubmit(): void;
}

/** Fields with a button that sends them. It never submits, since a game portal's frame may forbid that. */
export function Form({ label, children, onSubmit }: FormProps): VNode {
  const form = useRef<HTMLFormElement>(null);
  const send = (event: Event): void => {
    if (event.defaultPrevented) return;
    event.preventDefault();
    if (form.current?.reportValidity()) onSubmit();
  };
  return (
    <form ref={form} onKeyDown={(event) => event.key === "Enter" && !event.isComposing && send(event)}>
      {children}
      <button type="button" class="primary" onClick={send}>
        {label}
      </button>
    </form>
  );
}

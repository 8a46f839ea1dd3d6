import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ProjectSnapshot } from "../project/snapshot.ts";

export interface PageProps {
  snapshot: ProjectSnapshot;
  /** An alert about the server. */
  children?: ComponentChildren;
}

/** Strokes on a grid of 16 × 16. */
const ICONS = {
  brush: "M2.5 13.5l.8-3.2 7.5-7.5 2.4 2.4-7.5 7.5zM9.3 4.3l2.4 2.4",
  box: "M2.5 3.5h11v9h-11z",
  fill: "M7 2l5 5-4.5 4.5-5-5zM2.5 7H12M13.3 10.5c1.5 2 .9 3 0 3s-1.5-1 0-3",
  pick: "M3.5 2.5v10l3-2.5 2 4 1.7-.9-2-3.9 3.8-.4z",
  undo: "M5.5 3l-3 3 3 3M2.5 6H10a3.5 3.5 0 010 7H6",
  redo: "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 000 7h4",
  play: "M4.5 2.8v10.4L13 8z",
  pause: "M5 3v10M11 3v10",
  left: "M10 3.5L5.5 8l4.5 4.5",
  right: "M6 3.5L10.5 8 6 12.5",
  up: "M3.5 10L8 5.5l4.5 4.5",
  down: "M3.5 6L8 10.5 12.5 6",
  target: "M8 1.5v3M8 11.5v3M1.5 8h3M11.5 8h3M3.5 8a4.5 4.5 0 109 0 4.5 4.5 0 10-9 0",
  panel: "M2 3h12v10H2zM10 3v10",
  select: "M2.5 5V2.5H5M11 2.5h2.5V5M13.5 11v2.5H11M5 13.5H2.5V11M7.3 2.5h1.4M7.3 13.5h1.4M2.5 7.3v1.4M13.5 7.3v1.4",
  add: "M8 3v10M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
  copy: "M5.5 5.5h8v8h-8zM3 10.5h-.5v-8h8V3",
  delete: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.7 9h6.6l.7-9",
  picture: "M2 3h12v10H2zM2 11l3.5-3.5 3 3 2-2L14 12",
  record: "M3 8a5 5 0 1010 0A5 5 0 103 8M7 8a1 1 0 102 0 1 1 0 10-2 0",
  sound: "M2.5 6v4H5l3.5 3V3L5 6zM11 5.5a3.5 3.5 0 010 5",
  download: "M8 2v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
};

export function Icon({ name }: { name: keyof typeof ICONS }): VNode {
  return (
    <svg viewBox="0 0 16 16" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface ButtonProps {
  /** It is shown unless the button is `bare`. */
  label: string;
  /** For a screen reader, where the label alone does not say enough. */
  name?: string;
  icon?: keyof typeof ICONS;
  bare?: boolean;
  primary?: boolean;
  pressed?: boolean;
  disabled?: boolean;
  hint?: string;
  onClick(): void;
}

export function Button({
  label,
  name = label,
  icon,
  bare,
  primary,
  pressed,
  disabled,
  hint,
  onClick,
}: ButtonProps): VNode {
  return (
    <button
      type="button"
      class={primary ? "primary" : bare ? "bare" : undefined}
      aria-label={name}
      aria-pressed={pressed}
      title={hint ?? (bare || name !== label ? name : undefined)}
      disabled={disabled}
      onClick={onClick}
    >
      {icon && <Icon name={icon} />}
      {!bare && <span>{label}</span>}
    </button>
  );
}

export function Section({
  title,
  children,
  ...rest
}: {
  title: string;
  class?: string;
  children: ComponentChildren;
}): VNode {
  return (
    <section aria-label={title} {...rest}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function Bar({ file, children }: { file: ComponentChildren; children?: ComponentChildren }): VNode {
  return (
    <header class="bar">
      <span class="logo" aria-hidden="true" />
      {typeof file === "string" ? <h1 title={file}>{file.split(/[/\\]/).slice(-2).join("/")}</h1> : file}
      {children}
    </header>
  );
}

export function Dialog({
  title,
  close,
  children,
}: {
  title: string;
  close(): void;
  children: ComponentChildren;
}): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={close}>
      <header class="row">
        <h1>{title}</h1>
        <Button bare label="Close" icon="close" onClick={close} />
      </header>
      {children}
    </dialog>
  );
}

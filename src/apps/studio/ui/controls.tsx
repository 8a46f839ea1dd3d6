import type { ComponentChildren, VNode } from "preact";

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
  download: "M8 2v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
};

interface ButtonProps {
  /** Its name, which is shown unless it is `bare`. */
  label: string;
  icon?: keyof typeof ICONS;
  bare?: boolean;
  primary?: boolean;
  pressed?: boolean;
  disabled?: boolean;
  hint?: string;
  onClick(): void;
}

export function Button({ label, icon, bare, primary, pressed, disabled, hint, onClick }: ButtonProps): VNode {
  return (
    <button
      type="button"
      class={primary ? "primary" : bare ? "bare" : undefined}
      aria-label={label}
      aria-pressed={pressed}
      title={hint ?? (bare ? label : undefined)}
      disabled={disabled}
      onClick={onClick}
    >
      {icon && (
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path d={ICONS[icon]} />
        </svg>
      )}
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

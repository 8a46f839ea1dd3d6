import { type Child, el, fill } from "./dom.ts";

/** In milliseconds: time to notice a message, and to read each of its letters. */
const TOAST_TIME = { least: 1500, perLetter: 70 };
const FOCUS_STEPS: Record<string, number> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** The one panel that may lie over the game, and the notice that may lie over both. */
export class Dialogs {
  readonly layer = el("div", "layer");
  readonly toast = el("div", { className: "toast", role: "alert" });
  private back: (() => void) | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly beneath: HTMLElement) {
    this.toast.onclick = () => fill(this.toast);
  }

  get isOpen(): boolean {
    return this.layer.hasChildNodes();
  }

  /** `back` is what the Escape key does. */
  open(title: string, back: (() => void) | undefined, content: Child[], className = ""): void {
    this.back = back;
    this.beneath.inert = true;
    const properties = { className: `dialog ${className}`, role: "dialog", ariaLabel: title };
    fill(this.layer, el("section", properties, el("h2", {}, title), ...content));
    // A page that embeds the player keeps the focus, if the user is typing there.
    if (document.activeElement?.matches("input, textarea, select")) return;
    (this.layer.querySelector<HTMLElement>(".first, .primary") ?? this.controls()[0])?.focus();
  }

  close(): void {
    fill(this.layer);
    this.beneath.inert = false;
  }

  tell(message: string): void {
    fill(this.toast, message);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => fill(this.toast), TOAST_TIME.least + message.length * TOAST_TIME.perLetter);
  }

  /** Returns whether the key was one of a dialog's. */
  press(key: string, isTyping: boolean): boolean {
    if (key === "Escape") this.back?.();
    const step = isTyping && /Left|Right/.test(key) ? undefined : FOCUS_STEPS[key];
    if (step === undefined) return key === "Escape";
    const controls = this.controls();
    controls.at((controls.findIndex((control) => control.matches(":focus")) + step) % controls.length)?.focus();
    return true;
  }

  private controls(): HTMLElement[] {
    return [...this.layer.querySelectorAll<HTMLElement>("button:enabled, input:not([hidden])")];
  }
}

import type { VNode } from "preact";
import { isDirection } from "../../../base/direction.ts";
import { capitalized } from "../../../base/wording.ts";
import { type Command, keyLabel } from "../../../play/input/controls.ts";
import { actionHints, actionTitle, type KeyHint, pointerHints } from "../../../play/input/key-hints.ts";
import type { Session } from "../../../play/session/session.ts";
import type { Action } from "../../../scene/input/action.ts";
import type { SessionProps } from "../parts.tsx";
import { pageWords } from "../words.ts";

function KeyCap({ session, name }: { session: Session; name: string | undefined }): VNode | undefined {
  return name === undefined ? undefined : <kbd>{keyLabel(name, session.words)}</kbd>;
}

export function CommandButton({ play, session, command }: SessionProps & { command: Command }): VNode {
  const title = capitalized(play.words.commands[command]);
  const switches: Partial<Record<Command, boolean>> = { mute: !play.isMuted, pause: session.isPaused };
  // A button that is really disabled would drop the focus.
  return (
    <button
      type="button"
      class={command}
      aria-label={title}
      aria-disabled={!session.can(command)}
      aria-pressed={switches[command]}
      onClick={() => play.run(command)}
    >
      {title}
      <KeyCap session={session} name={session.controls.keyOf(command)} />
    </button>
  );
}

/** It holds its action down for as long as the pointer is. A direction's button is an arrow, drawn by its class. */
function ActionButton({ play, session, action }: SessionProps & { action: Action }): VNode {
  const { name } = action;
  const { controls, availability } = session;
  const key = controls.keyed.find((keyed) => keyed.name === name)?.keys[0];
  const isEnabled = availability.has(action);
  // A disabled button says why, and gives nothing.
  const explain = (): void => play.respond(() => play.notify(availability.reasonOf(action), "bad"));
  const title = capitalized(actionTitle(session, action));
  // A click without a pointer comes from a keyboard or a screen reader.
  const onClick = (event: MouseEvent): void => {
    if (event.detail !== 0 || (event as PointerEvent).pointerType) return;
    if (isEnabled) play.input.act(name);
    else explain();
  };
  return (
    <button
      type="button"
      class={isDirection(name) ? name : undefined}
      aria-label={title}
      aria-disabled={!isEnabled || session.opponent.isToMove}
      title={availability.reasonOf(action)}
      onPointerDown={({ currentTarget, pointerId }) => {
        currentTarget.setPointerCapture(pointerId);
        if (isEnabled) play.input.press(name);
        else explain();
      }}
      onLostPointerCapture={() => play.input.release(name)}
      onContextMenu={(event) => event.preventDefault()}
      onClick={onClick}
    >
      {!isDirection(name) && [title, <KeyCap session={session} name={key} />]}
    </button>
  );
}

/** A game's own controls: a cross for touch screens, a button for each other action, and hints for the rest. */
export function ActionControls({ play, session }: SessionProps): VNode {
  const { game, controls, availability } = session;
  const plain = game.actions.filter((action) => action.args.length === 0 && !controls.inMenu.includes(action));
  const directions = plain.filter(({ name }) => isDirection(name));
  const others = plain.filter(({ name }) => !isDirection(name));
  const hints = (kind: "fine" | "coarse", all: readonly KeyHint[]): VNode[] =>
    all.map(([keys, meaning]) => (
      <span class={kind}>
        <kbd>{keys}</kbd> {meaning}
      </span>
    ));
  const buttons = (name: string, actions: readonly Action[]): VNode | false =>
    actions.length > 0 && (
      <div class={name}>
        {actions
          .filter((action) => !availability.isHidden(action))
          .map((action) => (
            <ActionButton key={action.name} play={play} session={session} action={action} />
          ))}
      </div>
    );
  return (
    <>
      <div class="hints">
        {hints("fine", [
          ...actionHints(session, ({ pointer, name }) => Boolean(pointer) || isDirection(name)),
          ...pointerHints(session),
        ])}
        {hints("coarse", pointerHints(session, pageWords(play).touches))}
      </div>
      {buttons("cross", directions)}
      {buttons("actions", others)}
    </>
  );
}

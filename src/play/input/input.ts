import { isDirection, type Point } from "../../base/direction.ts";
import { compileActions } from "../../scene/input/actions.ts";
import type { Play } from "../play.ts";
import type { Session } from "../session/session.ts";
import { type Command, type KeyPress, keyLabel, sameKey } from "./controls.ts";
import { directionKeys } from "./key-hints.ts";
import { type Press, PressFilter } from "./press-filter.ts";

/** These keys keep working while a dialog or the end of a level is shown over the board. */
const OVER_THE_BOARD: readonly Command[] = ["undo", "restart", "mute"];
/** These may be held, and pressed as fast as the player likes, whatever screens go by. */
const REPEATABLE: readonly Command[] = ["undo", "redo"];
/** These are pressed on the way to another key, or leave a menu, so a player cannot choose them. */
const UNCHOOSABLE = /^(Escape|F10|Tab|Shift|Control|Alt|AltGraph|Meta|CapsLock|Dead|Unidentified)$/;

/**
 * Where all of a player's input enters. An app asks `accepts` about each press, and passes on what is not for its own
 * menus and text fields. From here a press goes one way: to a command of the Play, or through the Session to the Game.
 */
export class Input {
  readonly filter: PressFilter;
  /** The action of each key that is down. A key may come up under another name, as "!" does after Shift. */
  private readonly held = new Map<string, string>();

  constructor(private readonly play: Play) {
    this.filter = new PressFilter(play.options.now);
  }

  /** Whether a press was meant for the screen that is shown now. `isTyping` says that a text field has the keys. */
  accepts(press: Press, isTyping = false): boolean {
    if (!("key" in press)) return this.filter.accepts(press);
    // A name may begin with the letter that opened its prompt.
    if (isTyping && press.key.length === 1) return this.filter.accepts({ ...press, key: `text ${press.key}` });
    const command = this.commandOf(press);
    return this.filter.accepts(press) || (command !== undefined && REPEATABLE.includes(command));
  }

  /** Returns whether the key was used. In a menu, the app moves the selection and chooses. */
  keyDown(press: KeyPress): boolean {
    const { play } = this;
    const { session, menu } = play;
    const command = this.commandOf(press);
    if (menu?.takeKey && !UNCHOOSABLE.test(press.key)) {
      play.respond(() => menu.takeKey?.(press));
      return true;
    }
    if (command) {
      if (!press.repeat || REPEATABLE.includes(command)) play.run(command);
      return true;
    }
    if (!menu) return session !== undefined && this.keyOnBoard(session, press);
    if (press.key === "Escape" && !press.repeat) play.back();
    return press.key === "Escape";
  }

  keyUp({ key, code }: KeyPress): void {
    const action = this.held.get(code || key);
    this.held.delete(code || key);
    if (action) this.release(action);
  }

  /** Whether a message is open, and this is one of its game's action keys. Such a key does what Enter does. */
  closesMessage(key: string): boolean {
    const { menu, session } = this.play;
    if (menu?.kind !== "message" && (menu?.kind !== "dialog" || menu.items.length > 1)) return false;
    const actions = session?.controls.keyed ?? compileActions(menu.source?.data.input, () => {});
    return actions.some(({ name, keys }) => !isDirection(name) && keys.some((own) => sameKey(own, key)));
  }

  /** Gives the game a line such as "left" or "attack A|B". Returns whether it was taken. */
  act(line: string): boolean {
    return this.toSession((session) => session.act(line)) ?? false;
  }

  /** An action's button goes down. */
  press(action: string): void {
    this.toSession((session) => session.press(action));
  }

  release(action: string): void {
    this.play.session?.release(action);
  }

  click(cell: Point, button: "left" | "right", isTouch = false): void {
    this.toSession((session) => session.click(cell, button, isTouch));
  }

  /** The pointer is over this cell, or has left the board. */
  point(cell: Point | undefined): void {
    if (this.play.session?.pointer.moveTo(cell)) this.play.attempt(() => {});
  }

  /** The command that a key gives on the present screen. */
  commandOf(press: KeyPress): Command | undefined {
    const { session, menu } = this.play;
    const command = session?.controls.commandOf(session.controls.meant(press));
    if (!menu || !command) return command;
    return (menu.kind === "end" || menu.kind === "dialog") && OVER_THE_BOARD.includes(command) ? command : undefined;
  }

  private keyOnBoard(session: Session, press: KeyPress): boolean {
    const { play } = this;
    const { controls, words } = session;
    const key = controls.meant(press);
    const action = controls.actionOf(key);
    const cursorMove = controls.cursorMoveOf(press);
    if (session.isOver) {
      if (key === "Enter") play.run("menu");
      return key === "Enter" || action !== undefined;
    }
    if (cursorMove) this.point(session.pointer.beside(cursorMove));
    else if (action) {
      this.held.set(press.code || press.key, action.name);
      play.respond(() => session.pressKey(action, press));
    } else if (/^[wa]$/i.test(key)) {
      // Somebody who tries W or A expects WASD, and would be surprised by what S and D do.
      const [keys] = directionKeys(session);
      if (keys) play.attempt(() => play.notify(words.doesNotMove(keyLabel(key, words), keys)));
    }
    return Boolean(cursorMove || action);
  }

  private toSession<T>(give: (session: Session) => T): T | undefined {
    const { session, menu } = this.play;
    return session && !menu ? this.play.respond(() => give(session)) : undefined;
  }
}

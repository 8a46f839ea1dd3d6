import { isDirection } from "../../../base/direction.ts";
import { capitalized } from "../../../base/wording.ts";
import type { Command } from "../../../play/controls.ts";
import type { Play } from "../../../play/play.ts";
import type { MenuView } from "../menus/menu-view.ts";

// Buttons by their numbers in the standard layout. The first four are the game's own actions, in its order.
const DIRECTIONS = ["up", "down", "left", "right"];
const FIRST_DIRECTION = 12;
const COMMANDS: Record<number, Command> = { 4: "undo", 5: "redo", 6: "restart", 8: "hint", 9: "menu" };
/** How far a stick must lean. */
const LEAN = 0.6;

/** Turns the buttons and the left stick of any gamepad into keys and commands. */
export class Gamepads {
  /** The key that each button which is down has pressed. */
  private readonly down = new Map<number, string | undefined>();

  constructor(
    private readonly play: Play,
    private readonly menus: MenuView,
  ) {}

  /** Browsers have no events for buttons, so call this each frame. */
  poll(): void {
    const now = new Set<number>();
    for (const pad of connectedPads()) {
      const [x, y] = pad?.axes ?? [];
      for (const [index, lean] of [-y, y, -x, x].entries()) if (lean > LEAN) now.add(FIRST_DIRECTION + index);
      for (const [index, { pressed }] of pad?.buttons.entries() ?? []) if (pressed) now.add(index);
    }
    for (const [button, key] of this.down) {
      if (now.has(button)) continue;
      this.down.delete(button);
      if (key) this.play.keyUp({ key });
    }
    for (const button of now) if (!this.down.has(button)) this.down.set(button, this.press(button));
  }

  private press(button: number): string | undefined {
    const { play, menus } = this;
    const direction = DIRECTIONS[button - FIRST_DIRECTION];
    const arrow = direction && `Arrow${capitalized(direction)}`;
    if (play.menu) {
      if (arrow) menus.press(arrow);
      else if (button === 0) menus.choose();
      else if (button === 1 || COMMANDS[button] === "menu") play.back();
      return undefined;
    }
    const actions = play.session?.controls.keyed ?? [];
    const key = direction
      ? (actions.find(({ name }) => name === direction)?.keys[0] ?? arrow)
      : actions.filter(({ name }) => !isDirection(name)).slice(0, 4)[button]?.keys[0];
    if (key) play.keyDown({ key });
    else if (COMMANDS[button]) play.run(COMMANDS[button]);
    return key;
  }
}

/** A page may be refused gamepads, by its frame's permissions or for want of HTTPS. */
function connectedPads(): (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    return [];
  }
}

import { isDirection } from "../../../base/direction.ts";
import { capitalized } from "../../../base/wording.ts";
import type { Command } from "../../../play/input/controls.ts";
import type { Play } from "../../../play/play.ts";
import { pressInMenu } from "../menus/menu-keys.ts";

// Buttons by their numbers in the standard layout. The face buttons are the game's own actions, in its order.
const FACE_BUTTONS = 4;
const DIRECTIONS = ["up", "down", "left", "right"];
const FIRST_DIRECTION = 12;
const COMMANDS: Record<number, Command> = { 4: "undo", 5: "redo", 6: "restart", 8: "hint", 9: "menu" };
/** How far a stick must lean. */
const LEAN = 0.6;

/** The buttons that are down, with the left stick as the cross. Of an unknown layout, only the first four count. */
function buttonsOf({ axes: [x, y], buttons, mapping }: Gamepad): number[] {
  const known = mapping === "standard" ? buttons : buttons.slice(0, FACE_BUTTONS);
  return [
    ...[-y, y, -x, x].flatMap((lean, index) => (lean > LEAN ? FIRST_DIRECTION + index : [])),
    ...known.flatMap(({ pressed }, index) => (pressed ? index : [])),
  ];
}

/** A page may be refused gamepads, by its frame's permissions or for want of HTTPS. */
function connectedPads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return [];
  }
}

/** Turns the buttons and the left stick of any gamepad into keys and commands. */
export class Gamepads {
  /** The key that each button which is down has pressed. */
  private readonly down = new Map<number, string | undefined>();

  constructor(
    private readonly play: Play,
    private readonly root: ParentNode,
  ) {}

  /** Browsers have no events for buttons, so call this each frame. */
  poll(): void {
    const now = new Set(connectedPads().flatMap(buttonsOf));
    for (const [button, key] of this.down) {
      if (now.has(button)) continue;
      this.down.delete(button);
      if (key) this.play.input.keyUp({ key });
    }
    for (const button of now) if (!this.down.has(button)) this.down.set(button, this.press(button));
  }

  private press(button: number): string | undefined {
    const { play, root } = this;
    const direction = DIRECTIONS[button - FIRST_DIRECTION];
    const arrow = direction && `Arrow${capitalized(direction)}`;
    if (!play.input.accepts({ key: `Button ${button}` })) return undefined;
    if (play.menu) {
      if (arrow || button === 0) pressInMenu(root, play.menu, arrow ?? "Enter");
      else if (button === 1 || COMMANDS[button] === "menu") play.back();
      return undefined;
    }
    const actions = play.session?.controls.keyed ?? [];
    const key = direction
      ? (actions.find(({ name }) => name === direction)?.keys[0] ?? arrow)
      : actions.filter(({ name }) => !isDirection(name)).slice(0, FACE_BUTTONS)[button]?.keys[0];
    if (key) play.input.keyDown({ key });
    else if (COMMANDS[button]) play.run(COMMANDS[button]);
    return key;
  }
}

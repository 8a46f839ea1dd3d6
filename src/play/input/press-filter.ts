import type { Point } from "../../base/direction.ts";
import { QUICKEST_TAP } from "../session/key-timing.ts";
import type { KeyPress } from "./controls.ts";

/** In milliseconds: how long a player needs to see a new screen and react to it. */
const REACTION_TIME = 400;
/** In CSS pixels: how far apart the two halves of a double tap may land. */
const SAME_SPOT = 32;
const POINTER = "pointer";

/** A key, or the place of a click or a touch in CSS pixels. */
export type Press = KeyPress | Point;

const nameOf = (press: Press): string => ("key" in press ? `key ${press.key.toLowerCase()}` : POINTER);

function isSame(a: Press, b: Press): boolean {
  return "key" in a || "key" in b ? nameOf(a) === nameOf(b) : Math.hypot(a.x - b.x, a.y - b.y) <= SAME_SPOT;
}

/**
 * Drops presses that were meant for an earlier screen. A press belongs to the screen on which it went down, and so do
 * its repeats and the click that ends it. A screen that is younger than the reaction time has not been seen yet, so it
 * takes a press only if the player is typing ahead: the player opened it, and the press differs from the previous one.
 */
export class PressFilter {
  /** A new object each time that the screen changes, even to one that was shown before. */
  private screen = { subject: undefined as unknown, shownAt: -Infinity, isExpected: true };
  private accepted: { press: Press; screen: object } | undefined;
  /** The screen that took each key, and the pointer, when it last went down. */
  private readonly owners = new Map<string, object | undefined>();
  private reported = { name: "", time: -Infinity };

  /** `now` is in milliseconds. */
  constructor(private readonly now: () => number) {}

  /** Notes what is on the screen. It is not expected if it came with the passing of time. */
  show(subject: unknown, isExpected: boolean): void {
    if (subject !== this.screen.subject) this.screen = { subject, shownAt: this.now(), isExpected };
  }

  accepts(press: Press): boolean {
    const { screen, accepted, reported } = this;
    const [name, time] = [nameOf(press), this.now()];
    this.reported = { name, time };
    const followsAtOnce = name === reported.name && time - reported.time < QUICKEST_TAP;
    if ("key" in press && (press.isTap ? followsAtOnce : press.repeat)) return this.owners.get(name) === screen;
    const isDoubled = accepted !== undefined && accepted.screen !== screen && isSame(accepted.press, press);
    const isMeant = time - screen.shownAt >= REACTION_TIME || (screen.isExpected && !isDoubled);
    this.owners.set(name, isMeant ? screen : undefined);
    if (isMeant) this.accepted = { press, screen };
    return isMeant;
  }

  /** Whether the pointer's latest press was refused, or went down on an earlier screen. */
  get isPointerStale(): boolean {
    return this.owners.has(POINTER) && this.owners.get(POINTER) !== this.screen;
  }

  /** The pointer's press has ended in a click. A screen reader may send the next click without a press. */
  endPointer(): void {
    this.owners.delete(POINTER);
  }
}

import type { Point } from "../../base/direction.ts";
import { GridotError } from "../../base/errors.ts";
import { quote, suggest } from "../../base/wording.ts";
import type { Node } from "../nodes/node.ts";
import { assertSeconds, cueTakerOf } from "./cue.ts";

/** What a tween can change, with the type of its value. */
export interface TweenProperties {
  /** In cells. */
  offset: Point;
  scale: number | Point;
  /** Clockwise, in radians. */
  rotation: number;
  opacity: number;
  /** A colour such as `"#ff8080"`, which every pixel is multiplied by. */
  tint: string;
}

export type TweenProperty = keyof TweenProperties;

const TRANSITIONS = ["linear", "sine", "quad", "cubic", "expo", "back", "bounce", "elastic"] as const;
const EASES = ["in", "out", "inOut"] as const;
export type Transition = (typeof TRANSITIONS)[number];
export type Ease = (typeof EASES)[number];

const MOST_LOOPS = 1000;

/** One `tweenProperty`, or without a target one `tweenInterval`. */
export interface TweenPart {
  readonly target?: { readonly serial: number; readonly property: TweenProperty; readonly to: unknown };
  readonly seconds: number;
  from?: unknown;
  delay?: number;
  isRelative?: boolean;
  transition?: Transition;
  ease?: Ease;
}

/** A tween as a script has defined it. The steps run in sequence, and the parts of a step in parallel. */
export interface TweenScript {
  readonly steps: TweenPart[][];
  loops: number;
  transition: Transition;
  ease: Ease;
}

const isPoint = (value: unknown): value is Point =>
  Number.isFinite((value as Point | null)?.x) && Number.isFinite((value as Point).y);

const VALUES: Record<TweenProperty, [fits: (value: unknown) => boolean, example: string]> = {
  offset: [isPoint, "{ x: 0, y: -0.5 }"],
  scale: [(value) => Number.isFinite(value) || isPoint(value), "1.2 or { x: 1, y: 0.5 }"],
  rotation: [Number.isFinite, "Math.PI"],
  opacity: [Number.isFinite, "0.5"],
  tint: [(value) => typeof value === "string", '"#ff8080"'],
};

function assertValue(property: TweenProperty, value: unknown): void {
  const [fits, example] = VALUES[property];
  if (!fits(value)) throw new GridotError(`a tween's ${property} takes a value such as ${example}`);
}

/** The script may go on to change its own object. */
const copyOf = (value: unknown): unknown => (isPoint(value) ? { x: value.x, y: value.y } : value);

function oneOf<T extends string>(name: T, names: readonly T[], what: string): T {
  if (!names.includes(name))
    throw new GridotError(`a tween has no ${what} ${quote(String(name))}; ${suggest(String(name), names)}`);
  return name;
}

/** The change of one property, as `tweenProperty` returns it. */
export class PropertyTweener<Value = unknown> {
  readonly #property: TweenProperty;
  readonly #part: TweenPart | undefined;

  /** @internal */
  constructor(property: TweenProperty, part?: TweenPart) {
    this.#property = property;
    this.#part = part;
    Object.freeze(this);
  }

  /** Starts from this value, and not from the one that the property has. */
  from(value: Value): this {
    assertValue(this.#property, value);
    if (this.#part) this.#part.from = copyOf(value);
    return this;
  }

  /** Adds the final value to the first. */
  asRelative(): this {
    if (this.#part) this.#part.isRelative = true;
    return this;
  }

  setDelay(seconds: number): this {
    assertSeconds(seconds, "a delay");
    if (this.#part) this.#part.delay = seconds;
    return this;
  }

  setTrans(transition: Transition): this {
    oneOf(transition, TRANSITIONS, "transition");
    if (this.#part) this.#part.transition = transition;
    return this;
  }

  setEase(ease: Ease): this {
    oneOf(ease, EASES, "ease");
    if (this.#part) this.#part.ease = ease;
    return this;
  }
}

const PROPERTIES = Object.keys(VALUES) as TweenProperty[];
/** Without a view, tweens only check their arguments, so all can share these. */
const UNSEEN_TWEENERS = new Map(PROPERTIES.map((property) => [property, new PropertyTweener(property)]));

/** Changes how nodes are drawn, for a time. It is not state: when it ends, they are drawn as usual again. */
export class Tween {
  readonly #script: TweenScript | undefined;
  #isParallel = false;
  /** What `parallel` or `chain` said of the next part alone. */
  #joinsNext: boolean | undefined;

  /** @internal */
  constructor(script?: TweenScript) {
    this.#script = script;
    Object.freeze(this);
  }

  /** Takes a node's property to `value` over `seconds`, after what was added before. */
  tweenProperty<P extends TweenProperty>(
    node: Node,
    property: P,
    value: TweenProperties[P],
    seconds: number,
  ): PropertyTweener<TweenProperties[P]> {
    if (typeof node?.$serial !== "number")
      throw new GridotError('tweenProperty takes a node first, as in tweenProperty(this, "scale", 1.2, 0.1)');
    const unseen = UNSEEN_TWEENERS.get(property);
    if (!unseen) oneOf<TweenProperty>(property, PROPERTIES, "property");
    assertValue(property, value);
    assertSeconds(seconds, "a step of a tween");
    if (!this.#script) return unseen as PropertyTweener;
    const part = { target: { serial: node.$serial, property, to: copyOf(value) }, seconds };
    this.#append(part);
    return new PropertyTweener(property, part);
  }

  /** Waits. */
  tweenInterval(seconds: number): this {
    assertSeconds(seconds, "a step of a tween");
    this.#append({ seconds });
    return this;
  }

  /** Makes the next part run together with the one before. */
  parallel(): this {
    this.#joinsNext = true;
    return this;
  }

  /** Makes all further parts run together with the one before. */
  setParallel(isParallel = true): this {
    this.#isParallel = isParallel;
    return this;
  }

  /** After `setParallel`, makes the next part wait for those before. */
  chain(): this {
    this.#joinsNext = false;
    return this;
  }

  /** Plays the whole tween so many times. */
  setLoops(loops: number): this {
    if (!(Number.isInteger(loops) && loops >= 1 && loops <= MOST_LOOPS))
      throw new GridotError(`a tween plays from 1 to ${MOST_LOOPS} times; for what never ends, give a look "frames"`);
    if (this.#script) this.#script.loops = loops;
    return this;
  }

  /** The curve of every part that has none of its own. The default is `"sine"`. */
  setTrans(transition: Transition): this {
    oneOf(transition, TRANSITIONS, "transition");
    if (this.#script) this.#script.transition = transition;
    return this;
  }

  /** At which end the curve applies. The default is `"inOut"`. */
  setEase(ease: Ease): this {
    oneOf(ease, EASES, "ease");
    if (this.#script) this.#script.ease = ease;
    return this;
  }

  /** @internal Godot users will try to await it. */
  get finished(): never {
    throw new GridotError("a tween takes no ticks, so it cannot be awaited; call tree.beat() to show it to its end");
  }

  #append(part: TweenPart): void {
    const steps = this.#script?.steps;
    if (steps?.length && (this.#joinsNext ?? this.#isParallel)) steps[steps.length - 1].push(part);
    else steps?.push([part]);
    this.#joinsNext = undefined;
  }
}

const UNSEEN_TWEEN = new Tween();

/** @internal */
export function createTween({ tree, $entity }: Node): Tween {
  tree.world.assertWritable($entity);
  const recorder = cueTakerOf(tree);
  if (!recorder) return UNSEEN_TWEEN;
  const script: TweenScript = { steps: [], loops: 1, transition: "sine", ease: "inOut" };
  recorder.add({ type: "tween", script });
  return new Tween(script);
}

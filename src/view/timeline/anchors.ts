// Reads from the world what an effect needs: where it happens, what it says and which frames it plays.

import type { Point } from "../../base/direction.ts";
import { fogOf, VISIBLE } from "../../rules/sight/fog.ts";
import { fillIn } from "../../scene/art/looks.ts";
import type { EffectData } from "../../scene/art/pixel-schema.ts";
import type { Scene } from "../../scene/scene.ts";
import type { Appearance } from "../../scene/schema.ts";
import type { Node } from "../../tree/nodes/node.ts";
import type { CuedEffect, Spot } from "../../tree/timeline/cue.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { arenaOf, figureLook } from "../arena.ts";
import { shownRegion } from "../camera.ts";
import { backgroundOf } from "../pixel/art/sprite-cache.ts";
import { shownValue } from "../pixel/figures.ts";
import { type Animation, BOARD } from "./animation.ts";
import { type Anchor, effectAnimations } from "./effects.ts";

const LONGEST_TEXT = 60;

/** A signal's argument as a player reads it. */
export const argumentText = (value: unknown): string =>
  typeof value === "object" && value !== null && "$serial" in value ? (value as Node).name : shownValue(value ?? "");

/** A text with `{0}` replaced by the first of `args`, and so on. */
export const withArguments = (text: string, args: readonly unknown[]): string =>
  text.replace(/\{(\d+)\}/g, (_, index: string) => argumentText(args[Number(index)]));

/** Turns effects into animations, for the world as it is when each is asked for. */
export class Anchors {
  /** Where the nodes stood that this tick has freed. */
  readonly freed = new Map<number, Anchor | undefined>();

  constructor(
    readonly scene: Scene,
    readonly tree: SceneTree,
    private readonly localize: (text: string) => string,
  ) {}

  /** Where an entity is drawn. If it is not drawn, where its nearest drawn ancestor is. */
  ofEntity(id: number): Anchor | undefined {
    const { world } = this.tree;
    if (!world.isAlive(id)) return this.freed.get(id);
    const { grid } = world;
    const place = grid.cellOf[id] > 0 ? { x: grid.x.data[id], y: grid.y.data[id] } : arenaOf(this)?.places.get(id);
    return place ? { ...place, serial: world.serialOf(id) } : this.ofEntity(world.identity.fields.parent.data[id]);
  }

  of(spot: Spot | null | undefined): Anchor | undefined {
    return typeof spot === "number" ? this.ofEntity(this.tree.world.entityOf(spot)) : this.ofValue(spot);
  }

  /** What is neither a node nor a cell has no anchor. */
  private ofValue(value: unknown): Anchor | undefined {
    if (this.tree.handles.owns(value)) return this.ofEntity(value.$entity);
    const { x, y } = (value ?? {}) as Point;
    return Number.isFinite(x) && Number.isFinite(y) ? { x, y, serial: BOARD } : undefined;
  }

  appearanceOf(id: number): Appearance {
    return figureLook(this.scene, this.tree, id);
  }

  /** An effect that a scene gives to a signal of the entity `id`. */
  declared(data: EffectData, id: number, args: readonly unknown[], isWide: boolean): Animation[] {
    const { tint, color, colorBy, facing, flip, offset } = this.appearanceOf(id);
    const frames = data.frames && { frames: data.frames, tint, color, colorBy, facing, flip, offset };
    const text = data.text && fillIn(withArguments(this.localize(data.text), args), this.tree, id);
    return this.animations({ ...data, text }, this.ofEntity(id) ?? this.ofValue(args[0]), isWide, frames);
  }

  scripted(effect: CuedEffect, target: Spot | null): Animation[] {
    const at = this.of(target);
    // A node that is not drawn shows no effect. A null target means the whole board.
    if (!at && target !== null) return [];
    return this.animations(
      { ...effect, text: effect.text === undefined ? "" : this.localize(shownValue(effect.text)) },
      at,
      !at,
    );
  }

  private animations(effect: CuedEffect, anchor: Anchor | undefined, isWide: boolean, own?: Appearance): Animation[] {
    const { scene, tree } = this;
    if (anchor && !isWide && (fogOf(tree)?.at(anchor.x, anchor.y) ?? VISIBLE) !== VISIBLE) return [];
    const at = anchor ?? this.middle();
    return effectAnimations({
      ...effect,
      at,
      isWide,
      text: String(effect.text ?? "").slice(0, LONGEST_TEXT),
      lunge: this.of(effect.lunge),
      missile: this.of(effect.missile),
      frames: own ?? (effect.look === undefined ? undefined : scene.looks.named(effect.look)),
      background: backgroundOf(scene),
    });
  }

  private middle(): Anchor {
    const { left, top, right, bottom } = shownRegion(this);
    return { x: (left + right - 1) / 2, y: (top + bottom - 1) / 2, serial: BOARD };
  }
}

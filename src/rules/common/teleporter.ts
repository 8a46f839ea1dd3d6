import { defineComponent } from "../../ecs/component.ts";
import { flag, text, withHelp } from "../../ecs/fields.ts";

/** Sends what steps on it to its twin, the other one on its `channel`. If it `waits`, not while a hero is there. */
export const Teleporter = defineComponent("teleporter", {
  channel: withHelp(text("0"), "It leads to the other teleporter on this channel."),
  waits: withHelp(flag(true), "Whether a hero on the other end keeps ghosts out too."),
});

import { defineComponent } from "../../ecs/component.ts";
import { flag, text } from "../../ecs/fields.ts";

/** Sends what steps on it to its twin, the other one on its `channel`. If it `waits`, only while the twin is free. */
export const Teleporter = defineComponent("teleporter", { channel: text("0"), waits: flag(true) });

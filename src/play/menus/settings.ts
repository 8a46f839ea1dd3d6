// The player's volumes, motion and keys.

import { capitalized } from "../../base/wording.ts";
import type { Scene } from "../../scene/scene.ts";
import { type Binding, type KeyPress, keyLabel, sameKey } from "../input/controls.ts";
import { actionTitle, keyLabels, shownKeys } from "../input/key-hints.ts";
import type { Item, Menu, Slider } from "../menu.ts";
import type { Play } from "../play.ts";
import type { OwnKeys } from "../records/settings.ts";
import { ownerOf } from "../source.ts";

/** One for each entry. X quits a terminal. */
const ITEM_KEYS = "123456789abcdefghijklmnopqrstuvwyz";

function slidersOf({ options, settings, words }: Play, { music, sounds }: Scene["data"]): Slider[] {
  const kinds = [...(music ? ["music" as const] : []), ...(sounds ? ["sounds" as const] : [])];
  return (options.hasSound ? kinds : []).map((kind) => ({
    label: words.volumes[kind],
    value: () => settings.sound[kind],
    // Whoever moves a slider wants to hear the result.
    set: (value) => settings.setSound({ [kind]: value, isMuted: false }),
  }));
}

/** The entry of a menu that leads to the settings. Play by lines has neither sound nor motion, so those are the keys. */
export function settingsItem(play: Play, data: Scene["data"], scene: () => Scene, back: () => void): Item {
  const { words } = play;
  const keys = (back: () => void): Item => ({
    key: "k",
    label: words.keys,
    run: () => play.show(keysMenu(play, scene(), back)),
  });
  const show = (selected = 0): void => {
    const toggle = (): void => {
      play.settings.setCalm(!play.isCalm);
      show(1);
    };
    const items = [
      keys(() => show()),
      { key: "m", label: words.motion[play.isCalm ? "reduced" : "full"], run: toggle },
    ];
    const sliders = slidersOf(play, data);
    play.show({ kind: "settings", title: words.settings, sliders, items, selected: items[selected], back });
  };
  return play.options.byLines ? keys(back) : { key: "k", label: words.settings, run: () => show() };
}

/** `selected` is the entry that the player comes back from. */
function keysMenu(play: Play, scene: Scene, back: () => void, selected = 0): Menu {
  const { words, settings } = play;
  const game = ownerOf(scene.origin);
  const controls = play.controlsOf(scene);
  const keyboard = { controls, words, localize: (text: string) => play.localize(scene, text) };
  const show = (index: number): void => play.show(keysMenu(play, scene, back, index));
  const store = (keys: OwnKeys): void => {
    settings.setKeys(game, keys);
    if (play.session) play.session.controls = play.controlsOf(play.session.game.scene);
  };
  const titleOf = ({ action, command }: Binding): string =>
    capitalized(action ? actionTitle(keyboard, action) : command ? words.commands[command] : "");
  const ask = (binding: Binding, index: number): void => {
    const takeKey = (press: KeyPress): void => {
      const key = controls.meant(press);
      const [former] = binding.keys;
      // What would be left without a key gets the one that has become free.
      const loser = controls.bindings.find(
        (other) => other !== binding && other.keys.length === 1 && sameKey(other.keys[0], key),
      );
      const kept = Object.entries(settings.keysOf(game)).filter(([, own]) => !sameKey(own, key));
      if (loser && !former) play.notify(words.keyTaken(keyLabel(key, words), titleOf(loser)), "bad");
      else {
        store({ ...Object.fromEntries(kept), ...(loser && { [loser.name]: former }), [binding.name]: key });
        show(index);
        if (loser) play.notify(words.keyMoved(titleOf(loser), keyLabel(former, words)));
      }
    };
    const text = [words.pressKey(titleOf(binding))];
    play.show({
      kind: "question",
      title: "",
      text,
      items: [],
      takeKey,
      back: () => show(index),
      backLabel: words.cancel,
    });
  };
  const items = controls.bindings.map((binding, index): Item => {
    const keys = keyLabels(keyboard, binding.action ? shownKeys(keyboard, binding.action) : binding.keys);
    const label = `${titleOf(binding)}: ${keys.join(" ") || "–"}`;
    return { key: ITEM_KEYS[index] ?? "", label, run: () => ask(binding, index) };
  });
  const reset = (): void => {
    store({});
    show(0);
  };
  if (Object.keys(settings.keysOf(game)).length > 0) items.push({ key: "0", label: words.resetKeys, run: reset });
  return { kind: "settings", title: words.keys, items, selected: items[selected], back };
}

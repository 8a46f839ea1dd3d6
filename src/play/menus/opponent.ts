// The choice of who plays: people only, or one person against the computer.

import { capitalized } from "../../base/wording.ts";
import type { Scene } from "../../scene/scene.ts";
import { DEFAULT_STRENGTH, STRENGTHS, type Strength } from "../../solver/players/opponent.ts";
import type { Item } from "../menu.ts";
import type { Play } from "../play.ts";
import type { Seating } from "../seating.ts";

/** Asks for a side and a strength. The answers of `present` are selected at first. */
export function askOpponent(
  play: Play,
  scene: Scene,
  present: Seating | undefined,
  then: (seating: Seating) => void,
  back: () => void,
): void {
  const { words } = play;
  const strength = present?.strength ?? DEFAULT_STRENGTH;
  const numbered = (items: Omit<Item, "key">[]): Item[] =>
    items.map((item, index) => ({ ...item, key: String(index + 1) }));
  const askStrength = (person: string): void => {
    const strengths = Object.keys(STRENGTHS) as Strength[];
    const computer = scene.players.filter((player) => player !== person);
    const items = numbered(
      strengths.map((each) => ({ label: words.strengths[each], run: () => then({ computer, strength: each }) })),
    );
    const selected = items[strengths.indexOf(strength)];
    play.show({ kind: "question", title: "", text: [words.howStrong], items, selected, back: askSide });
  };
  const askSide = (): void => {
    const sides = scene.players.map((player) => ({
      label: words.againstComputer(capitalized(play.localize(scene, player))),
      run: () => askStrength(player),
    }));
    const items = numbered([
      ...sides,
      { label: words.peopleOnly(sides.length), run: () => then({ computer: [], strength }) },
    ]);
    const side = present ? scene.players.findIndex((player) => !present.computer.includes(player)) : 0;
    const selected = present?.computer.length === 0 ? items.at(-1) : items[side];
    play.show({ kind: "question", title: "", text: [words.whoPlays], items, selected, back });
  };
  askSide();
}

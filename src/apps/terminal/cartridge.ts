import { randomInt } from "node:crypto";
import { basename } from "node:path";
import { GridotError } from "../../base/errors.ts";
import { Game } from "../../game/game.ts";
import { Levels } from "../../game/levels.ts";
import type { LoadOptions } from "../../game/load-options.ts";
import { generateLevel, openGenerated, rulesOf } from "../../generator/index.ts";
import { EXTRAS } from "../../generator/request.ts";
import { nodeHost } from "../../platform/node/host.ts";
import { levelKey } from "../../platform/node/storage/progress.ts";
import { isObject } from "../../scene/json/document.ts";
import type { Draft } from "../../scene/resolve/draft.ts";
import type { Scene } from "../../scene/scene.ts";
import type { SceneData } from "../../scene/schema.ts";
import { type Language, translate } from "../../view/language.ts";
import { RANDOM } from "./game-ids.ts";

const SEEDS = 1_000_000;
/** A larger board would be slow to build while the player runs through a menu. */
const LARGEST_PREVIEW = 10_000;

/** For what only adorns a menu: the mistake is told when the player chooses the entry. */
export function unlessBroken<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof GridotError) return undefined;
    throw error;
  }
}

/** A key that the file has itself, and does not inherit. */
function own({ sources: [{ data }] }: Draft, key: string): unknown {
  return isObject(data) ? data[key] : undefined;
}

/** A game as the menus know it. Its scene has not been checked yet. */
export class Cartridge {
  readonly levels: Levels;
  readonly title: string;
  readonly description: string;
  readonly order: number;
  readonly keepsScore: boolean;
  /** Whether it has more to choose from than one level. */
  readonly hasMenu: boolean;
  private readonly shared: Draft;
  /** How many have been made from the given seed, so that the next one differs. */
  private randomLevels = 0;

  constructor(
    readonly id: string,
    private readonly language: Language,
    private readonly options: Pick<LoadOptions, "seed" | "set"> = {},
    text?: string,
  ) {
    this.levels = new Levels(nodeHost, id, text, options.set);
    this.shared = this.levels.shared();
    const { description, levels, score } = this.shared.data;
    const isCollection = levels === undefined && this.levels.count > 1;
    this.title = (!isCollection && this.say(this.shared, own(this.shared, "title"))) || basename(id);
    this.description = this.say(this.shared, description);
    const order = own(this.shared, "order");
    this.order = typeof order === "number" ? order : Infinity;
    this.keepsScore = score !== undefined;
    this.hasMenu = this.levels.count > 1 || own(this.shared, "generator") !== undefined;
  }

  get canGenerate(): boolean {
    return rulesOf(this.shared.data) !== undefined;
  }

  /** What a menu shows of level `number`, from 1. */
  describe(number: number): { title: string; notes: string; key: string } {
    const draft = unlessBroken(() => this.levels.all[number - 1]?.draft());
    if (!draft) return { title: "", notes: "", key: "" };
    const [title, notes] = ["title", "notes"].map((key) => this.say(draft, own(draft, key)));
    return { title, notes, key: levelKey(draft.data) };
  }

  /** What the game says before level `number`, or after its last. */
  messages(number: number): string[] {
    const { all, closingMessages } = this.levels;
    return (all[number - 1]?.messages ?? closingMessages).map((message) => this.say(this.shared, message));
  }

  start(number = 1): Game {
    return this.begin(this.levels.scene(number));
  }

  preview(number: number): Game | undefined {
    return unlessBroken(() => {
      const { map } = this.levels.all[number - 1].draft().data;
      return Array.isArray(map) && map.join("").length <= LARGEST_PREVIEW ? this.start(number) : undefined;
    });
  }

  random(): Game {
    const rules = rulesOf(this.shared.data);
    if (!rules) throw new GridotError('this game has no "generator"', { file: this.id });
    const seed = this.options.seed === undefined ? randomInt(SEEDS) : this.options.seed + this.randomLevels++;
    // One element beyond plain stones, so that the levels differ in kind and not only in layout.
    const extras = rules.kind === "stones" ? [EXTRAS[Math.abs(seed) % EXTRAS.length]] : [];
    const level = generateLevel({ ...rules, seed, extras });
    // The generator's title and notes are for authors, and in English only.
    const text = JSON.stringify({ version: 1, extends: this.id, map: level.map, target: level.target });
    const open = (): Game => this.begin(new Levels(nodeHost, this.id + RANDOM, text, this.options.set).scene());
    return openGenerated(this.id, level, open);
  }

  /** A puzzle is the same each time, but an action game should not be learnt by heart. */
  private begin(scene: Scene): Game {
    return new Game(scene, { seed: this.options.seed ?? (scene.isRealTime ? randomInt(SEEDS) : undefined) });
  }

  private say({ data }: Draft, text: unknown): string {
    return typeof text === "string" ? translate(data as SceneData, this.language, text) : "";
  }
}

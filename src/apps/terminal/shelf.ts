import type { LoadOptions } from "../../game/load-options.ts";
import { nodeHost } from "../../platform/node/host.ts";
import type { Language } from "../../view/language.ts";
import { Cartridge } from "./cartridge.ts";

/** The shipped games, and those that the player has opened. */
export class Shelf {
  private readonly opened = new Map<string, Cartridge>();
  private shipped: Cartridge[] | undefined;

  constructor(private readonly language: Language) {}

  get all(): Cartridge[] {
    this.shipped ??= [...nodeHost.shippedScenes().keys()]
      .map((name) => new Cartridge(name, this.language))
      .sort((a, b) => (a.order === b.order ? 0 : a.order - b.order));
    const files = [...this.opened.values()].filter(({ id }) => !nodeHost.shippedScenes().has(id));
    return [...this.shipped.map((game) => this.opened.get(game.id) ?? game), ...files];
  }

  /** Reads a game anew, so that an edited file shows its changes. */
  open(id: string, options?: LoadOptions, text?: string): Cartridge {
    const cartridge = new Cartridge(id, this.language, options, text);
    this.opened.set(id, cartridge);
    return cartridge;
  }

  /** A game that is shipped or open. */
  find(id: string): Cartridge | undefined {
    return this.opened.get(id) ?? (nodeHost.shippedScenes().has(id) ? this.open(id) : undefined);
  }
}

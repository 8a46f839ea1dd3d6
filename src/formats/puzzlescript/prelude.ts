// The switches above the first section, as keys of a scene.

import { LIMITS } from "../../base/limits.ts";
import { quote, suggest } from "../../base/wording.ts";
import { type Complain, forkMistake } from "../../rules/rewrite/language/words.ts";
import type { Line } from "../text/source.ts";
import { colourOf, DEFAULT_PALETTE, PALETTE_NAMES, type Palette, paletteNamed } from "./palettes.ts";

const WITH_VALUE =
  "title author homepage youtube color_palette background_color text_color " +
  "again_interval key_repeat_interval realtime_interval flickscreen zoomscreen";
const FLAGS =
  "debug verbose_logging noaction norepeat_action noundo norestart require_player_movement " +
  "run_rules_on_level_start scanline throttle_movement";
const OF_FORKS =
  /^(case_sensitive|sprite_size|cell_aspect_ratio|level_(select|title|solve)\w*|mouse_\w+|tween_\w+|smoothscreen\w*|runtime_metadata_\w+|(custom_)?font\w*|load_images|local_radius|nokeyboard|skip_title_screen|continue_is_level_select|status_line|sitelock_\w+|(text|message)_\w+|\w+_color|game_uri|debug_switch|export_options|enable_pause|allow_undo_level)$/;

const DEFAULT_KEY_INTERVAL = 0.15;
const LONGEST_INTERVAL = 10;
/** PuzzleScript stops a group or a loop of rules after this many rounds. */
const MAX_ROUNDS = 200;

interface Setting {
  readonly value: string;
  readonly at: number;
}

export class Prelude {
  readonly palette: Palette;
  private readonly settings = new Map<string, Setting>();

  constructor(
    lines: readonly Line[],
    private readonly complain: Complain,
  ) {
    const [withValue, flags] = [WITH_VALUE.split(" "), FLAGS.split(" ")];
    for (const { text, start } of lines) {
      const [lead] = /^[\p{L}\p{N}_]*\s*/u.exec(text) as RegExpExecArray;
      const key = lead.trim().toLowerCase();
      const value = text.slice(lead.length);
      if (key === "") complain("this line is ignored; put a comment in round brackets", start, true);
      else if (withValue.includes(key) && value === "")
        complain(`${quote(key)} is ignored, as it has no value`, start, true);
      else if (withValue.includes(key) || flags.includes(key))
        this.settings.set(key, { value, at: start + lead.length });
      else if (OF_FORKS.test(key)) complain(forkMistake(quote(key)), start);
      else
        complain(`${quote(key)} is no switch or section; ${suggest(key, [...withValue, ...flags, "objects"])}`, start);
    }
    this.palette = paletteNamed(this.paletteName());
  }

  has(key: string): boolean {
    return this.settings.has(key);
  }

  /** `players` are the tiles that a camera follows. Keys that are left undefined have the scene's default. */
  sceneKeys(players: readonly string[]): Record<string, unknown> {
    const realTime = this.seconds("realtime_interval");
    const throttled = this.has("throttle_movement") ? DEFAULT_KEY_INTERVAL : undefined;
    const [flick, follow] = [this.size("flickscreen"), this.size("zoomscreen")];
    const action = { keys: ["x", " ", "Enter"], repeat: this.has("norepeat_action") ? false : undefined };
    const [text, background] = [this.colour("text_color"), this.colour("background_color")].map((colour) =>
      colour?.slice(0, 7),
    );
    return {
      title: this.settings.get("title")?.value,
      author: this.settings.get("author")?.value,
      description: this.settings.get("homepage")?.value,
      systems: ["rewrite"],
      settings: {
        requirePlayerMovement: this.has("require_player_movement") || undefined,
        runRulesOnStart: this.has("run_rules_on_level_start") || undefined,
        againInterval: this.seconds("again_interval"),
        maxRounds: MAX_ROUNDS,
      },
      clock: realTime ? 1 / Math.max(realTime, 0.001) : undefined,
      instantKeys: realTime ? true : undefined,
      keyInterval: throttled && (this.seconds("key_repeat_interval") ?? throttled),
      input: {
        left: ["ArrowLeft"],
        right: ["ArrowRight"],
        up: ["ArrowUp"],
        down: ["ArrowDown"],
        action: this.has("noaction") ? undefined : action,
      },
      undo: this.has("noundo") ? false : undefined,
      restart: this.has("norestart") ? false : undefined,
      background: background ?? "#000000",
      screens: (text ?? background) && { colors: { text: text ?? "#ffffff", background: background ?? "#000000" } },
      camera: { size: flick ?? follow, mode: flick && "flick", follows: players },
    };
  }

  private paletteName(): string {
    const setting = this.settings.get("color_palette");
    if (!setting) return DEFAULT_PALETTE;
    const [given, ...more] = setting.value.toLowerCase().split(/\s+/);
    const name = PALETTE_NAMES.find((known, index) => known === given || String(index + 1) === given);
    if (more.length > 0) this.complain(forkMistake("changing a palette's colours"), setting.at);
    else if (!name)
      this.complain(`there is no palette ${quote(given)}; ${suggest(given, PALETTE_NAMES)}`, setting.at, true);
    return name ?? DEFAULT_PALETTE;
  }

  private colour(key: string): string | undefined {
    const setting = this.settings.get(key);
    const colour = setting && colourOf(setting.value.toLowerCase(), this.palette);
    if (setting && !colour) this.complain(colourMistake(setting.value, this.palette), setting.at, true);
    return colour;
  }

  // PuzzleScript ignores a time or a size that it cannot read.
  private seconds(key: string): number | undefined {
    const seconds = Number.parseFloat(this.settings.get(key)?.value ?? "");
    return seconds >= 0 ? Math.min(seconds, LONGEST_INTERVAL) : undefined;
  }

  private size(key: string): number[] | undefined {
    const found = /^(\d+)\s*x\s*(\d+)$/i.exec(this.settings.get(key)?.value ?? "");
    const size = found?.slice(1).map((side) => Math.min(Number(side), LIMITS.boardSide));
    return size?.includes(0) ? undefined : size;
  }
}

export const colourMistake = (word: string, palette: Palette): string =>
  `${quote(word)} is no colour; ${word.startsWith("#") ? 'write one as "#f80" or "#ff8800"' : suggest(word, palette.keys())}`;

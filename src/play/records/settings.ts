import { digest } from "../../game/identity.ts";
import { Documents, isText, type RecordContext } from "./documents.ts";

const SETTINGS_VERSION = 1;
const SOUND = "settings/sound";
const MOTION = "settings/motion";
/** Gridot 0.1 and 0.2 stored only this: its presence turns the sound off. */
export const MUTED = "settings/muted";

/** The volumes go from 0 to 1. */
export interface SoundSettings {
  readonly isMuted: boolean;
  readonly music: number;
  readonly sounds: number;
}

/** The key that the player has chosen, by "action NAME" or "command NAME". */
export type OwnKeys = Readonly<Record<string, string>>;

interface Motion {
  readonly isCalm: boolean;
}

const keysKey = (game: string): string => `settings/keys-${digest(game)}`;
const isShare = (value: unknown): boolean => typeof value === "number" && value >= 0 && value <= 1;

/** The player's volumes, whether they want reduced motion, and their own keys for each game. */
export class Settings {
  private readonly sounds: Documents<SoundSettings>;
  private readonly motion: Documents<Motion>;
  private readonly keys: Documents<{ readonly game: string; readonly keys: OwnKeys }>;
  /** What has been read or set, so that it holds even if it cannot be stored. */
  private present: SoundSettings | undefined;
  private presentMotion: Partial<Motion> | undefined;
  private readonly presentKeys = new Map<string, OwnKeys>();

  constructor(private readonly context: RecordContext) {
    this.sounds = new Documents(context, SETTINGS_VERSION, ({ music, sounds }) => [music, sounds].every(isShare));
    this.motion = new Documents(context, SETTINGS_VERSION, ({ isCalm }) => typeof isCalm === "boolean");
    this.keys = new Documents(context, SETTINGS_VERSION, ({ keys }) => Object.values(keys).every(isText));
  }

  get sound(): SoundSettings {
    this.present ??= this.sounds.read(SOUND) ?? {
      isMuted: Boolean(this.context.store.read(MUTED)),
      music: 1,
      sounds: 1,
    };
    return this.present;
  }

  setSound(change: Partial<SoundSettings>): void {
    this.present = { ...this.sound, ...change };
    this.sounds.put(SOUND, this.present);
  }

  /** Whether the player wants reduced motion. It is undefined until they have chosen. */
  get isCalm(): boolean | undefined {
    this.presentMotion ??= this.motion.read(MOTION) ?? {};
    return this.presentMotion.isCalm;
  }

  setCalm(isCalm: boolean): void {
    this.presentMotion = { isCalm };
    this.motion.put(MOTION, { isCalm });
  }

  keysOf(game: string): OwnKeys {
    const keys = this.presentKeys.get(game) ?? this.keys.read(keysKey(game))?.keys ?? {};
    this.presentKeys.set(game, keys);
    return keys;
  }

  setKeys(game: string, keys: OwnKeys): void {
    this.presentKeys.set(game, keys);
    this.keys.put(keysKey(game), { game, keys });
  }
}

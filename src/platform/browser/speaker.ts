import type { Clip, Tone } from "../../scene/art/sound.ts";

const LOUDNESS = { square: 0.035, sawtooth: 0.05, triangle: 0.13, sine: 0.12 };
/** In seconds. A wave that starts or stops at once clicks. */
const FADE = 0.005;

/** The ear hears ratios, so half of a slider is a quarter of the amplitude. */
const gainOf = (share: number): number => share * share;

/** Plays a scene's sounds and its music. */
export class Speaker {
  private context: AudioContext | undefined;
  private readonly decoded = new WeakMap<Uint8Array, Promise<AudioBuffer>>();
  private music: { bytes: Uint8Array; volume: GainNode; source: AudioBufferSourceNode } | undefined;

  /** `failed` is told of a file that this browser cannot decode. */
  constructor(private readonly failed: () => void) {}

  /** `share` is the player's volume, from 0 to 1. */
  play(sound: Tone | Clip | undefined, share = 1): void {
    const audio = sound && share > 0 && this.audio;
    if (!audio) return;
    if (!("bytes" in sound)) playTone(audio, sound, gainOf(share));
    else this.playClip(audio, sound, gainOf(share));
  }

  /** Loops this music, and stops any other. */
  loop(clip: Clip | undefined, share = 1): void {
    if (clip?.bytes !== this.music?.bytes) {
      this.music?.volume.disconnect();
      if (this.music) this.music.source.loop = false;
      const audio = clip && this.audio;
      this.music = audio && { bytes: clip.bytes, ...this.playClip(audio, clip, gainOf(share), true) };
    }
    if (clip && this.music) this.music.volume.gain.value = clip.volume * gainOf(share);
  }

  close(): void {
    void this.context?.close();
  }

  /** Browsers allow no sound before the first key or touch. */
  private get audio(): AudioContext | undefined {
    if (navigator.userActivation?.hasBeenActive === false) return undefined;
    this.context ??= new AudioContext();
    if (this.context.state === "suspended") this.context.resume().catch(Boolean);
    return this.context;
  }

  private playClip(
    audio: AudioContext,
    { bytes, volume: own }: Clip,
    gain: number,
    loop = false,
  ): { volume: GainNode; source: AudioBufferSourceNode } {
    // decodeAudioData detaches its buffer, so it gets a copy.
    const decoding = this.decoded.get(bytes) ?? audio.decodeAudioData(bytes.slice().buffer);
    this.decoded.set(bytes, decoding);
    const source = new AudioBufferSourceNode(audio, { loop });
    const volume = new GainNode(audio, { gain: own * gain });
    source.connect(volume).connect(audio.destination);
    decoding.then((buffer) => Object.assign(source, { buffer }).start(), this.failed);
    return { volume, source };
  }
}

function playTone(audio: AudioContext, { wave = "square", pitches, seconds, glide }: Tone, gain: number): void {
  const oscillator = new OscillatorNode(audio, { type: wave });
  const volume = new GainNode(audio, { gain: 0 });
  const start = audio.currentTime;
  const length = seconds / Math.max(1, glide ? pitches.length - 1 : pitches.length);
  for (const [index, pitch] of pitches.entries()) {
    const time = start + index * length;
    oscillator.frequency[glide && index > 0 ? "linearRampToValueAtTime" : "setValueAtTime"](pitch, time);
    if (time < start + seconds - FADE) volume.gain.setTargetAtTime(pitch > 0 ? LOUDNESS[wave] * gain : 0, time, FADE);
  }
  volume.gain.setTargetAtTime(0, start + seconds, FADE);
  oscillator.connect(volume).connect(audio.destination);
  oscillator.start();
  oscillator.stop(start + seconds + 10 * FADE);
}

import type { Clip, Tone } from "../../scene/art/sound.ts";

const LOUDNESS = { square: 0.035, sawtooth: 0.05, triangle: 0.13, sine: 0.12 };
/** In seconds. A wave that starts or stops at once clicks. */
const FADE = 0.005;

/** Plays a scene's sounds and its music. */
export class Speaker {
  private context: AudioContext | undefined;
  private readonly decoded = new WeakMap<Uint8Array, Promise<AudioBuffer>>();
  private music: { bytes: Uint8Array; volume: GainNode; source: AudioBufferSourceNode } | undefined;

  /** `failed` is told of a file that this browser cannot decode. */
  constructor(private readonly failed: () => void) {}

  play(sound: Tone | Clip | undefined): void {
    const audio = sound && this.audio;
    if (!audio) return;
    if (!("bytes" in sound)) playTone(audio, sound);
    else this.playClip(audio, sound);
  }

  /** Keeps this music going, and no other. */
  loop(clip: Clip | undefined): void {
    if (clip?.bytes !== this.music?.bytes) {
      this.music?.volume.disconnect();
      if (this.music) this.music.source.loop = false;
      const audio = clip && this.audio;
      this.music = audio && { bytes: clip.bytes, ...this.playClip(audio, clip, true) };
    }
    if (clip && this.music) this.music.volume.gain.value = clip.volume;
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
    { bytes, volume: gain }: Clip,
    loop = false,
  ): { volume: GainNode; source: AudioBufferSourceNode } {
    // Decoding takes the bytes away, so it gets a copy.
    const decoding = this.decoded.get(bytes) ?? audio.decodeAudioData(bytes.slice().buffer);
    this.decoded.set(bytes, decoding);
    const source = new AudioBufferSourceNode(audio, { loop });
    const volume = new GainNode(audio, { gain });
    source.connect(volume).connect(audio.destination);
    decoding.then((buffer) => Object.assign(source, { buffer }).start(), this.failed);
    return { volume, source };
  }
}

function playTone(audio: AudioContext, { wave = "square", pitches, seconds, glide }: Tone): void {
  const oscillator = new OscillatorNode(audio, { type: wave });
  const volume = new GainNode(audio, { gain: 0 });
  const start = audio.currentTime;
  const length = seconds / Math.max(1, glide ? pitches.length - 1 : pitches.length);
  for (const [index, pitch] of pitches.entries()) {
    const time = start + index * length;
    oscillator.frequency[glide && index > 0 ? "linearRampToValueAtTime" : "setValueAtTime"](pitch, time);
    if (time < start + seconds - FADE) volume.gain.setTargetAtTime(pitch > 0 ? LOUDNESS[wave] : 0, time, FADE);
  }
  volume.gain.setTargetAtTime(0, start + seconds, FADE);
  oscillator.connect(volume).connect(audio.destination);
  oscillator.start();
  oscillator.stop(start + seconds + 10 * FADE);
}

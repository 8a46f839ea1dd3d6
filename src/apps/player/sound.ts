import type { SoundData } from "../../scene/art/pixel-schema.ts";

const LOUDNESS = { square: 0.035, sawtooth: 0.05, triangle: 0.13, sine: 0.12 };
/** In seconds. A wave that starts or stops at once clicks. */
const FADE = 0.005;

/** Makes a scene's sounds from one oscillator each. */
export class Speaker {
  isMuted = false;
  private audio: AudioContext | undefined;

  play({ wave = "square", pitches, seconds, glide }: SoundData): void {
    // Browsers allow no sound before the first key or touch.
    if (this.isMuted || navigator.userActivation?.hasBeenActive === false) return;
    this.audio ??= new AudioContext();
    const { audio } = this;
    if (audio.state === "suspended") void audio.resume();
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

  close(): void {
    void this.audio?.close();
  }
}

import { preferences } from "../state/preferences";

/** A pitch in hertz, when it begins and how long it rings in seconds, and how loud it is. */
type Tone = [pitch: number, delay: number, length: number, volume: number];

const SOUNDS = {
  move: [
    [1900, 0, 0.025, 0.25],
    [620, 0, 0.06, 0.4],
    [210, 0, 0.09, 0.3],
  ],
  undo: [
    [520, 0, 0.1, 0.2],
    [390, 0.09, 0.14, 0.2],
  ],
  lowTime: [
    [880, 0, 0.09, 0.2],
    [880, 0.16, 0.09, 0.2],
    [880, 0.32, 0.09, 0.2],
  ],
  win: [
    [523, 0.1, 0.25, 0.18],
    [659, 0.22, 0.25, 0.18],
    [784, 0.34, 0.6, 0.18],
  ],
  loss: [
    [392, 0.1, 0.3, 0.18],
    [311, 0.3, 0.6, 0.18],
  ],
  notice: [
    [587, 0, 0.2, 0.15],
    [784, 0.12, 0.35, 0.15],
  ],
} satisfies Record<string, Tone[]>;

let context: AudioContext | undefined;

// A browser lets a page make sound only once its visitor has done something.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(
    gesture,
    () => {
      if (!preferences.value.sound) return;
      context ??= new AudioContext();
      context.resume();
    },
    { capture: true },
  );
}

export function playSound(name: keyof typeof SOUNDS): void {
  if (!context || !preferences.peek().sound) return;
  for (const [frequency, delay, length, volume] of SOUNDS[name]) {
    const start = context.currentTime + delay;
    const [tone, loudness] = [new OscillatorNode(context, { frequency }), new GainNode(context, { gain: 0 })];
    loudness.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(loudness).connect(context.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

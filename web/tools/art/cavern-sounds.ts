import { noise, note, tone, type Sound } from './synth';

const REED = [1, 0, 0.3, 0, 0.12];
const BELL = [1, 0.25, 0.08];
const DARK = 11025;

const run = (notes: readonly number[], gap: number, seconds: number) =>
  notes.map((number, index) => tone(note(number), { at: index * gap, seconds }, BELL));

/** Four bars in A minor, each a root and the notes that drip over it. */
const BARS = [
  [45, 69, 76, 72, 83, 81, 76],
  [41, 69, 77, 72, 79, 76, 72],
  [48, 67, 76, 72, 79, 84, 83],
  [40, 68, 76, 71, 74, 71, 68],
];
const BAR_SECONDS = 3;

export const cavernSounds: Record<string, Sound> = {
  jump: { loudness: -25, voices: [tone([240, 520], { seconds: 0.13, decay: 2 }, REED)] },
  land: {
    loudness: -26,
    rate: DARK,
    voices: [tone([130, 60], { seconds: 0.09 }), noise([800, 250], { seconds: 0.07, gain: 0.6 })],
  },
  gem: { loudness: -23, voices: run([88, 95], 0.06, 0.3) },
  stomp: {
    loudness: -20,
    voices: [tone([420, 110], { seconds: 0.16 }, REED), noise([1800, 400], { seconds: 0.08, gain: 0.5 })],
  },
  hurt: {
    loudness: -18,
    rate: DARK,
    voices: [tone([380, 55], { seconds: 0.45, decay: 2 }, REED), noise([1500, 150], { seconds: 0.3, gain: 0.7 })],
  },
  light: {
    loudness: -22,
    voices: [...run([69, 76, 81], 0.09, 0.6), noise([500, 2500], { seconds: 0.3, attack: 0.08, gain: 0.25 })],
  },
  leave: { loudness: -20, voices: run([69, 73, 76, 81, 85], 0.1, 0.7) },
  tick: { loudness: -28, voices: [tone(note(81), { seconds: 0.05 }, REED)] },
  music: {
    loudness: -28,
    rate: 8000,
    loop: BARS.length * BAR_SECONDS,
    voices: BARS.flatMap(([root = 0, ...drips], bar) => [
      ...[0, 7, 12].map((up) =>
        tone(note(root + up), { at: bar * BAR_SECONDS, seconds: 4, attack: 0.8, decay: 1, gain: 0.4 }, BELL),
      ),
      ...drips.flatMap((number, beat) =>
        [0, 1, 2].map((echo) =>
          tone(
            note(number),
            { at: bar * BAR_SECONDS + beat / 2 + echo * 0.375, seconds: 0.9, gain: 0.5 * 0.35 ** echo },
            BELL,
          ),
        ),
      ),
    ]),
  },
};

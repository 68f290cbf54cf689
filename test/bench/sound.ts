import type { Recording } from '../../host-sim/hardware/sound-track.ts';
import { strengthAt } from '../../tools/import/sound/spectrum.ts';
import { mean } from './measure.ts';

/** The pitch of each voice in `games/bench/scroll-sound`. */
const VOICE_HERTZ = [300, 1300, 1900, 2900];
/** 10 ms: whole cycles of every voice. */
const SLICE_SAMPLES = 220;
/** An effect that starts again can cancel itself in one slice, so two are taken together. */
const SLICES_AT_A_TIME = 2;
const LEAST_STRENGTH = 0.07;
/** With four voices sounding, a level that stays for longer is a gap. */
const MOST_EQUAL_LEVELS = 4;

/** Throws unless all four voices of `scroll-sound` can be heard throughout, with no gap. */
export function requireFourVoices({ samples, levels, rateHz }: Recording): void {
  if (samples.length < rateHz) throw new Error(`only ${samples.length} samples were recorded`);
  const when = (sample: number) => `${Math.round((sample * 1000) / rateHz)} ms into the run`;
  for (let n = 1, equal = 1; n < levels.length; n++) {
    equal = levels[n] === levels[n - 1] ? equal + 1 : 1;
    if (equal > MOST_EQUAL_LEVELS) throw new Error(`sound has a gap ${when(n)}`);
  }
  const span = SLICE_SAMPLES * SLICES_AT_A_TIME;
  for (let first = 0; first + span <= samples.length; first += span) {
    const slices = Array.from({ length: SLICES_AT_A_TIME }, (_, n) =>
      samples.subarray(first + n * SLICE_SAMPLES, first + (n + 1) * SLICE_SAMPLES),
    );
    const missing = VOICE_HERTZ.find(
      (hertz) => mean(slices.map((slice) => strengthAt(slice, hertz, rateHz))) < LEAST_STRENGTH,
    );
    if (missing) throw new Error(`the voice at ${missing} Hz is silent ${when(first)}`);
  }
}

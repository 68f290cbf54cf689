export { strengthAt } from '../../tools/import/sound/spectrum.ts';

/** A sine wave's samples, from -1 to 1 at most. */
export function sine(hertz: number, seconds: number, rateHz: number, peak = 0.5): Float32Array {
  return Float32Array.from(
    { length: Math.round(seconds * rateHz) },
    (_, n) => peak * Math.sin((2 * Math.PI * hertz * n) / rateHz),
  );
}

/** The largest distance from zero. */
export const peakOf = (samples: ArrayLike<number>) =>
  Array.from(samples).reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);

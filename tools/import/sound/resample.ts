import type { Audio } from './wav.ts';

/** The filter's reach either side, in samples at the lower rate. */
const REACH = 12;
/** The cut-off as a share of the lower rate's Nyquist frequency, so that the slope ends about there. */
const CUTOFF = 0.85;
/** The places between two input samples that get a filter of their own. */
const PHASES = 256;

/** The same sound at another rate, through a windowed-sinc filter so that high notes do not alias. */
export function resample({ rateHz, samples }: Audio, newRateHz: number): Float32Array {
  if (rateHz === newRateHz) return samples;
  const stride = rateHz / newRateHz;
  const stretch = Math.max(1, stride);
  const reach = Math.ceil(REACH * stretch);
  const filters: Float32Array[] = [];
  const result = new Float32Array(Math.ceil(samples.length / stride - 1e-6));
  const last = samples.length - 1;
  for (let n = 0; n < result.length; n++) {
    const place = Math.round(n * stride * PHASES);
    const phase = place % PHASES;
    const filter = (filters[phase] ??= makeFilter(phase / PHASES, reach, stretch));
    const first = (place - phase) / PHASES - reach + 1;
    let sum = 0;
    if (first >= 0 && first + filter.length <= last) {
      for (let tap = 0; tap < filter.length; tap++) sum += filter[tap] * samples[first + tap];
    } else {
      // Holding the end samples, and not fading to zero, keeps the seam of a loop smooth.
      for (let tap = 0; tap < filter.length; tap++) {
        sum += filter[tap] * samples[Math.max(0, Math.min(last, first + tap))];
      }
    }
    result[n] = sum;
  }
  return result;
}

function makeFilter(fraction: number, reach: number, stretch: number): Float32Array {
  const taps = Float32Array.from({ length: 2 * reach }, (_, tap) => {
    const distance = tap - reach + 1 - fraction;
    const angle = (Math.PI * CUTOFF * distance) / stretch;
    const edge = (Math.PI * distance) / reach;
    const blackman = 0.42 + 0.5 * Math.cos(edge) + 0.08 * Math.cos(2 * edge);
    return blackman * (angle ? Math.sin(angle) / angle : 1);
  });
  const gain = taps.reduce((sum, tap) => sum + tap);
  return taps.map((tap) => tap / gain);
}

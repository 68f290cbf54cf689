import { SoundFormat } from '../../runtime/sound/sound-format.ts';
import { clamp } from '../../runtime/core/math/clamp.ts';

/** The quantiser's steps, from the IMA's recommended practice for ADPCM. */
export const ADPCM_STEPS = [
  7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97,
  107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724,
  796, 876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026,
  4428, 4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500,
  20350, 22385, 24623, 27086, 29794, 32767,
];

/** All that an ADPCM decoder remembers. */
export interface AdpcmState {
  /** The last sample. */
  predictor: number;
  stepIndex: number;
}

/** Takes one four-bit code, and returns its sample. */
export function decodeAdpcm(state: AdpcmState, code: number): number {
  const size = code & 7;
  const difference = ((2 * size + 1) * ADPCM_STEPS[state.stepIndex]) >> 3;
  state.stepIndex = clamp(state.stepIndex + (size < 4 ? -1 : 2 * size - 6), 0, SoundFormat.MaxStepIndex);
  return (state.predictor = clamp(state.predictor + (code & 8 ? -difference : difference), -32768, 32767));
}

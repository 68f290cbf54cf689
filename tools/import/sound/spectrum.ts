/** The peak of the sine wave of that pitch which the samples hold. At 0 Hz it is twice their mean. */
export function strengthAt(samples: ArrayLike<number>, hertz: number, rateHz: number): number {
  let [real, imaginary] = [0, 0];
  for (let n = 0; n < samples.length; n++) {
    real += samples[n] * Math.cos((2 * Math.PI * hertz * n) / rateHz);
    imaginary += samples[n] * Math.sin((2 * Math.PI * hertz * n) / rateHz);
  }
  return (2 * Math.hypot(real, imaginary)) / samples.length;
}

// Trigonometry in degrees, to the precision that a screen needs. These use only the four operations, which round alike
// everywhere. Recorded frames depend on their exact results.

const RADIANS_PER_DEGREE = 0.017453292519943295;

/** The sine of an angle in degrees, within 0.000001, and exact at right angles. */
export function sin(degrees: number): number {
  const quarter = Math.floor(degrees / 90 + 0.5);
  const x = (degrees - quarter * 90) * RADIANS_PER_DEGREE;
  const square = x * x;
  const value =
    quarter & 1
      ? 1 - (square / 2) * (1 - (square / 12) * (1 - (square / 30) * (1 - square / 56)))
      : x * (1 - (square / 6) * (1 - (square / 20) * (1 - square / 42)));
  return quarter & 2 ? 0 - value : value;
}

/** The cosine of an angle in degrees. */
export function cos(degrees: number): number {
  return sin(degrees + 90);
}

/** The direction of (x, y) in degrees, from -180 to 180 and within 0.0001. On the screen that is clockwise from the right. */
export function atan2(y: number, x: number): number {
  const across = x < 0 ? -x : x + 0;
  const down = y < 0 ? -y : y + 0;
  const slope = down > across ? across / down : across && down / across;
  // Past 22.5 degrees the series converges faster about the diagonal.
  const diagonal = slope > 0.4142;
  const t = diagonal ? (slope - 1) / (slope + 1) : slope;
  let series = 0;
  for (let n = 11; n > 0; n -= 2) series = 1 / n - t * t * series;
  let angle = (t * series) / RADIANS_PER_DEGREE + (diagonal ? 45 : 0);
  if (down > across) angle = 90 - angle;
  if (x < 0) angle = 180 - angle;
  return y < 0 ? -angle : angle;
}

// Ways to take a double apart, and to carry more than its 53 bits.

const double = new Float64Array(1);
const words = new Int32Array(double.buffer);

/** The leading 26 bits of a number below 1e300. The product of two such heads is exact. */
export function head(x: number): number {
  const spread = x * 0x8000001;
  return spread - (spread - x);
}

/** The power of two at or below a positive, finite number. */
export function exponentOf(x: number): number {
  double[0] = x;
  const field = words[1] >> 20;
  return field ? field - 1023 : x * 0x40000000000000 ? exponentOf(x * 0x40000000000000) - 54 : -1075;
}

/** `x` times 2 to a whole power. */
export function scaled(x: number, power: number): number {
  if (power > 1000 || power < -1000) return scaled(scaled(x, power >> 1), power - (power >> 1));
  words[0] = 0;
  words[1] = (power + 1023) << 20;
  return x * double[0];
}

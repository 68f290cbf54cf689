import { exponential, logHead, logTail } from './exponential.ts';
import { head } from './precision.ts';

/** The largest whole exponent that is worked out by multiplying. */
const MAX_MULTIPLIED = 512;

/** A whole power by squaring, with some 75 bits in `high + low`. */
function carefulPower(x: number, count: number, isInverse: boolean): number {
  const xHead = head(x);
  let high = xHead;
  let low = x - xHead;
  let bit = 1;
  while (bit + bit <= count) bit += bit;
  while ((bit >>= 1)) {
    let exact = high * high;
    let rest = low * (high + high + low);
    if (count & bit) {
      high = head(exact);
      rest = (exact - high + rest) * x + high * (x - xHead);
      exact = high * xHead;
    }
    high = head(exact + rest);
    low = exact - high + rest;
  }
  if (!isInverse) return high + low;
  const inverse = 1 / (high + low);
  const inverseHead = head(inverse);
  return inverseHead + (1 - inverseHead * high - inverseHead * low) * inverse;
}

/** `x ** y`. */
export function power(x: number, y: number): number {
  if (y === 2) return x * x;
  if (y === 3) return x * x * x;
  if (y === 4) return (x *= x) * x;
  if (y === 0) return 1;
  const count = y < 0 ? -y : y;
  if (count <= MAX_MULTIPLIED && (count | 0) === count) {
    let result = 1;
    for (let rest = count, square = x; rest; rest >>= 1, square *= square) if (rest & 1) result *= square;
    const size = result < 0 ? -result : result;
    if (count === 1 || (size <= 0x1fffffffffffff && (x | 0) === x)) return y < 0 ? 1 / result : result;
    if (size > 1e-270 && size < 1e270) return carefulPower(x, count, y < 0);
  }
  if (x !== x || y !== y) return NaN;
  const size = x < 0 ? -x : x;
  if (count === Infinity) return size === 1 ? NaN : size > 1 === y > 0 ? Infinity : 0;
  if (x < 0 && x > -Infinity && y % 1 !== 0) return NaN;
  const sign = (x < 0 || 1 / x < 0) && count % 2 === 1 ? -1 : 1;
  if (size === 1) return sign;
  if (size === 0 || size === Infinity || count > 1e20) return size > 1 === y > 0 ? sign * Infinity : sign * 0;
  if (y === 0.5) return Math.sqrt(x);
  const logarithm = logHead(size);
  const yHead = head(y);
  return sign * exponential(logarithm * yHead, logTail * y + logarithm * (y - yHead), 0);
}

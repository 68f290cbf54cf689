// The exponential and the logarithm. Each polynomial is a Chebyshev fit of what is left after the first terms of a series.
import { exponentOf, head, scaled } from './precision.ts';

/** The logarithm of 2 in two parts. The first has 32 bits, so that its product with an exponent is exact. */
const enum Ln2 {
  Head = 0.6931471806019545,
  Tail = -4.2009150726810846e-11,
}

/** What the last `logHead` left out. */
export let logTail = 0;

/** e to the power `x + tail`, less `less`, which is 0 or 1. The tail is small. */
export function exponential(x: number, tail: number, less: number): number {
  if (!(x < 711)) return x * Infinity;
  if (x < (less ? -40 : -746)) return 0 - less;
  const twos = (x * 1.4426950408889634 + (x < 0 ? -0.5 : 0.5)) | 0;
  const exact = x - twos * Ln2.Head;
  const small = tail - twos * Ln2.Tail;
  const r = exact + small;
  let sum = 2.7557276013511227e-7 + r * (2.5105229411378484e-8 + r * 2.0913811242218933e-9);
  sum = 0.0001984126987484414 + r * (2.4801587323329187e-5 + r * (2.7557255370388127e-6 + r * sum));
  sum = 0.04166666666666667 + r * (0.008333333333326129 + r * (0.0013888888888884583 + r * sum));
  sum = small + r * r * (0.5 + r * (0.1666666666666667 + r * sum));
  const one = less ? 1 - scaled(1, -twos) : 1;
  const rounded = one + exact;
  return scaled(rounded + (one - rounded + exact + sum), twos);
}

/** The logarithm of (1 + s) / (1 - s) is 2s / 3 times the sum of 3, s squared and this. */
function logSeries(square: number): number {
  let sum = 0.23078362165240915 + square * (0.19928937131689808 + square * 0.19370414409716832);
  sum = 0.33333333406651033 + square * (0.27272712371721086 + square * sum);
  return square * square * (0.6000000000000004 + square * (0.42857142857007763 + square * sum));
}

/** The power of two that is nearest by ratio. */
const nearestExponent = (x: number): number =>
  x > 1 ? exponentOf(x * 0.7071067811865476) + 1 : exponentOf(x * 1.4142135623730951);

/** The natural logarithm. */
export function log(x: number): number {
  if (!(x > 0 && x < Infinity)) return x === 0 ? -Infinity : x > 0 ? x : NaN;
  const twos = nearestExponent(x);
  const excess = scaled(x, -twos) - 1;
  const s = excess / (excess + 2);
  const square = s * s;
  const rest = (square + logSeries(square)) * 0.6666666666666666;
  return twos * Ln2.Head + (excess - (s * (excess - rest) - twos * Ln2.Tail));
}

/** The logarithm of `1 + x`. */
export function log1p(x: number): number {
  const sum = 1 + x;
  if (sum === 1) return x;
  return sum > 0 && sum < Infinity ? log(sum) + (x - (sum - 1)) / sum : log(sum);
}

/** The leading bits of the logarithm of a positive, finite number. With `logTail` it is right to some 64 bits. */
export function logHead(x: number): number {
  const twos = nearestExponent(x);
  const near1 = scaled(x, -twos);
  const divisor = near1 + 1;
  const divisorHead = head(divisor);
  const s = (near1 - 1) / divisor;
  const sHead = head(s);
  const sTail = (near1 - 1 - sHead * divisorHead - sHead * (near1 - (divisorHead - 1))) / divisor;

  const square = sHead * sHead;
  const rest = sTail * (s + sHead) + logSeries(s * s);
  const sum = 3 + square + rest;
  const sumHead = head(sum);
  const product = sHead * sumHead;
  const productRest = sTail * sum + sHead * (3 - sumHead + square + rest);
  const productHead = head(product + productRest);

  // Times 2 / 3, in two parts.
  const large = productHead * 0.6666666716337204;
  const small =
    (product - productHead + productRest) * 0.6666666666666666 -
    productHead * 4.967053731282552e-9 +
    twos * Ln2.Tail;
  const result = head(twos * Ln2.Head + large + small);
  logTail = twos * Ln2.Head - result + large + small;
  return result;
}

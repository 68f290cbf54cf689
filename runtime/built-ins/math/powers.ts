// Powers, roots and logarithms.
import { exponential, log, log1p, logHead, logTail } from './exponential.ts';
import { power } from './power.ts';
import { exponentOf, head, scaled } from './precision.ts';

const { sqrt } = Math;

/** The logarithm times a factor that is given in two parts. It rounds once, so that powers of the base come out whole. */
function scaledLog(x: number, factorHead: number, factorTail: number): number {
  if (!(x > 0 && x < Infinity)) return log(x);
  const logarithm = logHead(x);
  return logarithm * factorHead + (logTail * (factorHead + factorTail) + logarithm * factorTail);
}

/** `Math.hypot` of any sides. They are scaled if their squares are out of range. */
function lengthOf(sides: number[]): number {
  let sum = 0;
  for (const side of sides) sum += side * side;
  if (sum > 1e-270 && sum < 1e300) return sqrt(sum);
  if (sides.includes(Infinity) || sides.includes(-Infinity)) return Infinity;
  const longest = sides.reduce((most, side) => Math.max(most, side, -side), 0);
  if (!longest) return longest;
  const twos = exponentOf(longest);
  sum = 0;
  for (const side of sides) sum += scaled(side, -twos) * scaled(side, -twos);
  return scaled(sqrt(sum), twos);
}

Object.assign(Math, {
  pow(x: number, y: number): number {
    return power(+x, +y);
  },
  exp(x: number): number {
    return exponential(+x, 0, 0);
  },
  expm1(x: number): number {
    x = +x;
    return x && exponential(x, 0, 1);
  },
  log(x: number): number {
    return log(+x);
  },
  log1p(x: number): number {
    return log1p(+x);
  },
  log2(x: number): number {
    return scaledLog(+x, 1.4426950514316559, -1.0542692476429138e-8);
  },
  log10(x: number): number {
    return scaledLog(+x, 0.4342944845557213, -2.6524694553078553e-9);
  },
  cbrt(x: number): number {
    x = +x;
    if (!x || x === x * 2) return x;
    const size = x < 0 ? -x : x;
    // A step of Newton's method with its next term, from a guess whose square is exact.
    const guess = head(exponential(log(size) / 3, 0, 0));
    const step = (size / (guess * guess) - guess) / 3;
    const root = guess + (step - (step * step) / guess);
    return x < 0 ? -root : root;
  },
  hypot(...sides: number[]): number {
    if (sides.length !== 2) return lengthOf(sides.map((side) => +side));
    const x = +sides[0];
    const y = +sides[1];
    const sum = x * x + y * y;
    return sum > 1e-270 && sum < 1e300 ? sqrt(sum) : x === 0 && y === 0 ? 0 : lengthOf([x, y]);
  },
});
Object.defineProperty(Math.hypot, 'length', { value: 2 });

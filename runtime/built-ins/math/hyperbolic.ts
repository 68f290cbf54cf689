// The hyperbolic functions, in forms that lose no bits near 0 and do not overflow early.
import { exponential, log, log1p } from './exponential.ts';

/** Past this, e to the minus x is lost in rounding beside e to the x. */
const LARGE = 22;
/** Past this, 1 is lost in rounding beside a number's square. */
const HUGE = 1e8;

/** Half of e to the x, which is finite a little further than the whole. */
function halfExponential(x: number): number {
  if (x < 709) return exponential(x, 0, 0) / 2;
  const root = exponential(x / 2, 0, 0);
  return (root / 2) * root;
}

/** The value at `x` of an odd function, given the function for positive numbers. Each of them is `x` itself near 0. */
function odd(x: number, positive: (size: number) => number): number {
  return x > 1e-9 ? positive(x) : x < -1e-9 ? -positive(-x) : x;
}

Object.assign(Math, {
  sinh(x: number): number {
    return odd(+x, (size) => {
      if (size > LARGE) return halfExponential(size);
      const grown = exponential(size, 0, 1);
      return (grown + grown / (grown + 1)) / 2;
    });
  },
  cosh(x: number): number {
    const half = halfExponential(Math.abs(x));
    return half + 0.25 / half;
  },
  tanh(x: number): number {
    return odd(+x, (size) => {
      if (size > LARGE) return 1;
      const grown = exponential(2 * size, 0, 1);
      return size > 0.55 ? 1 - 2 / (grown + 2) : grown / (grown + 2);
    });
  },
  asinh(x: number): number {
    return odd(+x, (size) =>
      size > HUGE ? log(size) + Math.LN2 : log1p(size + (size * size) / (1 + Math.sqrt(1 + size * size))),
    );
  },
  acosh(x: number): number {
    x = +x;
    if (x > HUGE) return log(x) + Math.LN2;
    const excess = x - 1;
    return x < 1 ? NaN : log1p(excess + Math.sqrt(2 * excess + excess * excess));
  },
  atanh(x: number): number {
    return odd(+x, (size) => log1p((2 * size) / (1 - size)) / 2);
  },
});

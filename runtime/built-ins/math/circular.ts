// Sines, tangents and their inverses. Each polynomial is a Chebyshev fit of what is left after the first terms of a series.
import { lessQuarterTurns, quarters } from './quarter-turns.ts';

/** The sine of `turned` quarter turns plus `x`, which is within an eighth of a turn. */
function sine(x: number, turned: number): number {
  const z = x * x;
  let sum: number;
  if (turned & 1) {
    sum = -2.755731726081361e-7 + z * (2.087614399539826e-9 - z * 1.1382468815765208e-11);
    sum = 0.041666666666666664 + z * (z * (2.4801587298744625e-5 + z * sum) - 0.0013888888888887382);
    sum = 1 - z * (0.5 - z * sum);
  } else {
    sum = 2.7557316085102794e-6 + z * (z * 1.5917867766896013e-10 - 2.5051128211610633e-8);
    sum = z * (0.008333333333330925 + z * (z * sum - 0.00019841269836724904)) - 0.16666666666666666;
    sum = z > 1e-20 ? x + x * z * sum : x;
  }
  return turned & 2 ? -sum : sum;
}

/** `Math.atan2`. */
function direction(y: number, x: number): number {
  const up = y < 0 ? -y : y;
  const across = x < 0 ? -x : x;
  // The angle is a number of eighths of a turn, plus the arc tangent of a slope within 1 / 2.
  let eighths = 0;
  let slope: number;
  if (up === across) {
    slope = 0;
    if (up) eighths = 1;
  } else if (up + up < across || across === Infinity) {
    slope = up / across;
  } else if (across + across < up || up === Infinity) {
    eighths = 2;
    slope = -across / up;
  } else {
    eighths = 1;
    slope = up > 1 ? (up / 2 - across / 2) / (up / 2 + across / 2) : (up - across) / (up + across);
  }
  if (x < 0 || (!x && 1 / x < 0)) {
    eighths = 4 - eighths;
    slope = -slope;
  }
  const z = slope * slope;
  let sum = 0.04283578705568158 + z * (z * 0.01115290809203789 - 0.02895352123244222);
  sum = z * (0.058664967492252855 + z * (z * sum - 0.05157516225551092)) - 0.06665052856793952;
  sum = 0.11111110990139533 + z * (z * (0.07692198451257935 + z * sum) - 0.09090904370311348);
  sum = z * (0.199999999999916 + z * (z * sum - 0.14285714284106285)) - 0.33333333333333326;
  const small = (z > 1e-20 ? slope * z * sum : 0) + eighths * 3.061616997868383e-17;
  const angle = eighths * 0.7853981633974483 + (slope + small);
  return y < 0 || (!y && 1 / y < 0) ? -angle : angle;
}

/** The other side of a right triangle whose longest is 1. */
const otherSide = (x: number): number => Math.sqrt(x > -0.5 && x < 0.5 ? 1 - x * x : (1 - x) * (1 + x));

Object.assign(Math, {
  sin(x: number): number {
    return sine(lessQuarterTurns(+x), quarters);
  },
  cos(x: number): number {
    return sine(lessQuarterTurns(+x), quarters + 1);
  },
  tan(x: number): number {
    const rest = lessQuarterTurns(+x);
    return sine(rest, quarters) / sine(rest, quarters + 1);
  },
  asin(x: number): number {
    x = +x;
    return direction(x, otherSide(x));
  },
  acos(x: number): number {
    x = +x;
    return direction(otherSide(x), x);
  },
  atan(x: number): number {
    return direction(+x, 1);
  },
  atan2(y: number, x: number): number {
    return direction(+y, +x);
  },
});

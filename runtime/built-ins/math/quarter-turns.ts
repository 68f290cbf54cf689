// Takes whole quarter turns out of an angle, with no loss of precision however large it is.
import { exponentOf, head, scaled } from './precision.ts';

/** The first 1,200 bits of 2 / pi, in hexadecimal. */
const TWO_OVER_PI =
  'a2f9836e4e441529fc2757d1f534ddc0db6295993c439041fe5163abdebbc561b7246e3a424dd2e006492eea09d1921cfe1d' +
  'eb1cb129a73ee88235f52ebb4484e99c7026b45f7e413991d639835339f49c845f8bbdf9283b1ff897ffde05980fef2f118b' +
  '5a0a6d1f6d367ecf27cb09b74f463f669e5fea2d7527bac7ebe5f17b3d0739f78a5292ea6bfb5fb11f8d5d0856033046fc7b';

/** Long multiplication goes by digits of 24 bits, and keeps this many after the point. */
const enum Long {
  Bits = 24,
  Base = 0x1000000,
  Places = 8,
}

/** How many quarter turns the last `lessQuarterTurns` took away. Only its lowest two bits count. */
export let quarters = 0;

/** Payne and Hanek's method: multiplies a positive angle by just those digits of 2 / pi that make no whole turns. */
function byLongMultiplication(angle: number): number {
  const top = Math.floor(exponentOf(angle) / Long.Bits);
  const digits: number[] = [];
  for (let rest = scaled(angle, -top * Long.Bits); rest; rest = (rest % 1) * Long.Base) digits.push(rest | 0);
  const product: number[] = [];
  for (let place = Long.Places as number, sum = 0; place >= 0; place--, sum = Math.floor(sum / Long.Base)) {
    for (let i = 0; i < digits.length && i < top + place; i++) {
      const at = (top + place - i - 1) * 6;
      sum += digits[i] * parseInt(TWO_OVER_PI.slice(at, at + 6), 16);
    }
    product[place] = sum % Long.Base;
  }
  const isOverHalf = product[1] >= Long.Base / 2;
  quarters = product[0] + (isOverHalf ? 1 : 0);
  let high = 0;
  let low = 0;
  for (let place = 1; place <= Long.Places; place++) {
    const term = scaled(product[place] - (isOverHalf ? Long.Base - 1 : 0), -place * Long.Bits);
    const sum = head(high + term);
    low += high - sum + term;
    high = sum;
  }
  return high * 1.5707963407039642 + (low * 1.5707963267948966 - high * 1.3909067614167116e-8);
}

/** What is left of an angle after the nearest number of quarter turns, which is put in `quarters`. */
export function lessQuarterTurns(angle: number): number {
  const size = angle < 0 ? -angle : angle;
  if (size < 1e6) {
    const count = (quarters = (angle * 0.6366197723675814 + (angle < 0 ? -0.5 : 0.5)) | 0);
    if (!count) return angle;
    // A quarter turn is taken in parts of 33 bits, whose multiples are exact. The less that is left, the more parts count.
    const near = angle - count * 1.5707963267341256;
    let rest = near - count * 6.077100506506192e-11;
    if (rest > 0.002 || rest < -0.002) return rest;
    rest = near - count * 6.077100506303966e-11 - count * 2.0222662487959506e-21;
    if (Math.abs(rest) > size * 1e-18) return rest;
  }
  if (!(size < Infinity)) return NaN;
  const rest = byLongMultiplication(size);
  if (angle > 0) return rest;
  quarters = -quarters;
  return -rest;
}

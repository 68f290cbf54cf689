import type { Core } from './core.ts';

/** A function of the boot ROM: what it does to the core, and its average cost in the datasheet. */
export interface RomFunction {
  cycles: number;
  run(core: Core): void;
}

/** How a kind of number travels in registers, starting at `index`. */
interface Format {
  words: number;
  read(registers: Int32Array, index: number): number;
  write(registers: Int32Array, index: number, value: number): void;
}

const scratch = new DataView(new ArrayBuffer(8));

/** The ROM knows neither denormals nor NaN: it takes and gives zero and infinity in their place. */
function flush(value: number, smallestNormal: number, nanSign: number): number {
  if (Number.isNaN(value)) return nanSign < 0 ? -Infinity : Infinity;
  return Math.abs(value) < smallestNormal ? value * 0 : value;
}

const FLOAT: Format = {
  words: 1,
  read(registers, index) {
    scratch.setInt32(0, registers[index]);
    return flush(scratch.getFloat32(0), 2 ** -126, registers[index]);
  },
  write(registers, index, value) {
    scratch.setFloat32(0, flush(Math.fround(value), 2 ** -126, 1));
    registers[index] = scratch.getInt32(0);
  },
};

const DOUBLE: Format = {
  words: 2,
  read(registers, index) {
    scratch.setInt32(0, registers[index + 1]);
    scratch.setInt32(4, registers[index]);
    return flush(scratch.getFloat64(0), 2 ** -1022, registers[index + 1]);
  },
  write(registers, index, value) {
    scratch.setFloat64(0, flush(value, 2 ** -1022, 1));
    registers[index + 1] = scratch.getInt32(0);
    registers[index] = scratch.getInt32(4);
  },
};

type Run = RomFunction['run'];

function calculate(format: Format, operation: (left: number, right: number) => number): Run {
  return ({ registers }) =>
    format.write(registers, 0, operation(format.read(registers, 0), format.read(registers, format.words)));
}

/** The sign that a product or a quotient has even when it is 0 / 0 or 0 times infinity. */
function withProductSign(result: number, left: number, right: number): number {
  const isNegative = (value: number) => value < 0 || Object.is(value, -0);
  if (!Number.isNaN(result)) return result;
  return isNegative(left) === isNegative(right) ? Infinity : -Infinity;
}

/** Gives -1, 0 or 1, and sets the flags as comparing that with zero would. */
function compare(format: Format): Run {
  return (core) => {
    const left = format.read(core.registers, 0);
    const right = format.read(core.registers, format.words);
    core.registers[0] = left < right ? -1 : left > right ? 1 : 0;
    core.flags = left < right ? 0b1000 : left > right ? 0b0010 : 0b0110;
  };
}

/** To an integer, or to fixed point with the binary point given after the number. It rounds down and clamps. */
function toInteger(format: Format, bits: number, signed: boolean, fixed: boolean): Run {
  const limit = 2 ** (signed ? bits - 1 : bits);
  return ({ registers }) => {
    const scaled = Math.floor(format.read(registers, 0) * (fixed ? 2 ** registers[format.words] : 1));
    const value = Math.max(scaled, signed ? -limit : 0);
    const high = Math.floor(value / 2 ** 32);
    if (bits === 32) registers[0] = Math.min(value, limit - 1);
    else if (value >= limit) registers.set([-1, signed ? 0x7fffffff : -1]);
    else registers.set([value - high * 2 ** 32, high]);
  };
}

function fromInteger(format: Format, bits: number, signed: boolean, fixed: boolean): Run {
  return ({ registers }) => {
    const top = registers[bits / 32 - 1];
    const high = signed ? top : top >>> 0;
    const value = bits === 32 ? high : high * 2 ** 32 + (registers[0] >>> 0);
    format.write(registers, 0, fixed ? value * 2 ** -registers[bits / 32] : value);
  };
}

/** In the table's order: signed, signed fixed, unsigned, unsigned fixed. */
function conversions(make: typeof toInteger, format: Format, bits: number): Run[] {
  return [true, false].flatMap((signed) => [false, true].map((fixed) => make(format, bits, signed, fixed)));
}

function table(format: Format, other: Format, cycles: number[]): RomFunction[] {
  const sineAndCosine: Run = ({ registers }) => {
    const angle = format.read(registers, 0);
    format.write(registers, 0, Math.sin(angle));
    format.write(registers, format.words, Math.cos(angle));
  };
  const runs = [
    calculate(format, (left, right) => left + right),
    calculate(format, (left, right) => left - right),
    calculate(format, (left, right) => withProductSign(left * right, left, right)),
    calculate(format, (left, right) => withProductSign(left / right, left, right)),
    compare(format),
    compare(format),
    calculate(format, (value) => (value < 0 ? -Infinity : Math.sqrt(value))),
    ...conversions(toInteger, format, 32),
    ...conversions(fromInteger, format, 32),
    calculate(format, Math.cos),
    sineAndCosine,
    calculate(format, Math.tan),
    sineAndCosine,
    calculate(format, Math.exp),
    calculate(format, (value) => (value < 0 ? -Infinity : Math.log(value))),
    compare(format),
    calculate(format, Math.atan2),
    ...conversions(fromInteger, format, 64),
    ...conversions(toInteger, format, 64),
    (({ registers }) => other.write(registers, 0, format.read(registers, 0))) satisfies Run,
  ];
  return runs.map((run, index) => ({ run, cycles: cycles[index] }));
}

/** The single-precision table, in the order and with the cycles of datasheet section 2.8.3.2. */
export const FLOAT_FUNCTIONS = table(
  FLOAT,
  DOUBLE,
  [
    71, 74, 58, 71, 25, 25, 63, 40, 39, 39, 38, 55, 53, 54, 52, 587, 577, 653, 577, 524, 789, 25, 667, 62, 60,
    58, 57, 54, 53, 42, 41, 15,
  ],
);

/** The double-precision table, likewise. */
export const DOUBLE_FUNCTIONS = table(
  DOUBLE,
  FLOAT,
  [
    91, 95, 155, 183, 39, 39, 169, 75, 74, 63, 62, 69, 68, 64, 62, 1617, 1618, 1891, 1718, 804, 428, 39, 2168,
    55, 56, 50, 49, 64, 63, 53, 52, 23,
  ],
);

// What a record's words can hold. A value that would be stored as another is refused.

/** The furthest that a position, a speed or a z goes either way: what fits a word in 1/256. */
const enum Extent {
  Far = 0x7fffff,
}

/** Throws the error for a value that cannot be used. */
export function refuseValue(what: string, value: unknown, wanted: string): never {
  throw Error(`${what} cannot be ${typeof value === 'string' ? `"${value}"` : value}; use ${wanted}`);
}

/** Gives a value back if it is from `low` to `high`. */
export function inRange(what: string, value: number, low: number, high: number): number {
  return value >= low && value <= high ? value : refuseValue(what, value, `a number from ${low} to ${high}`);
}

/** Gives a value back if it is a whole number from 0 to `high`, which is one less than a power of two. */
export function inBits(what: string, value: number, high: number): number {
  return value === (value & high) ? value : refuseValue(what, value, `a whole number from 0 to ${high}`);
}

/** A number, held within `Extent.Far` so that it cannot wrap round. Something that falls for ever gets that far. */
export function held(what: string, value: number): number {
  return value > -Extent.Far && value < Extent.Far ? value : endFor(what, value);
}

function endFor(what: string, value: number): number {
  return value > 0 ? Extent.Far : value < 0 ? -Extent.Far : refuseValue(what, value, 'a number');
}

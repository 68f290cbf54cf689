import { DATA } from '../../firmware/kaluma/addresses.ts';
import type { Chip } from '../../host-sim/emulator/chip.ts';

/** Byte offsets in an object, and in a pair of its properties. */
const enum Field {
  NextObject = 4,
  Properties = 8,
  Types = 4,
  Values = 8,
}

/** An object's first word. */
const enum Kind {
  Mask = 0x1f,
  Function = 5,
  Scope = 0x10 | 13,
}

const enum Bytes {
  Object = 16,
  /** An arrow's. Any other function takes 8 less. */
  Function = 32,
  Pair = 24,
  Accessor = 8,
}

const IS_DATA = 0x20;
/** Types from this one on are the engine's own, or mark an empty slot. */
const SPECIAL = 0xc0;
/** In the flags of bytecode, the kinds from this one on are arrows. */
const ARROW = 9;

/**
 * The heap that code takes on a chip, as opposed to data: every function and scope, and every plain object that holds a
 * function or an accessor, such as a prototype, each with all its properties.
 */
export function codeHeapBytes(chip: Chip): number {
  const kindOf = (object: number): number => chip.read(object) & Kind.Mask;
  let total = 0;
  for (
    let object = chip.read(DATA.ecma_gc_objects_cp);
    object;
    object = chip.read(object + Field.NextObject)
  ) {
    const kind = kindOf(object);
    if (kind !== 0 && kind !== Kind.Function && kind !== Kind.Scope) continue;
    const isArrow = kind === Kind.Function && (chip.read(chip.read(object + 20) + 4) & 0xffff) >> 12 >= ARROW;
    let bytes = kind === Kind.Function ? Bytes.Function - (isArrow ? 0 : 8) : Bytes.Object;
    let isCode = kind !== 0;
    for (let pair = chip.read(object + Field.Properties); pair; pair = chip.read(pair)) {
      bytes += Bytes.Pair;
      for (const slot of [0, 1]) {
        const type = (chip.read(pair + Field.Types) >> (8 * slot)) & 0xff;
        const value = chip.read(pair + Field.Values + 4 * slot);
        if (type >= SPECIAL) continue;
        if (!(type & IS_DATA)) bytes += Bytes.Accessor;
        isCode ||= !(type & IS_DATA) || ((value & 7) === 3 && kindOf(value - 3) === Kind.Function);
      }
    }
    if (isCode) total += bytes;
  }
  return total;
}

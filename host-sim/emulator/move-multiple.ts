import type { Bus } from './bus.ts';
import { SRAM_BASE } from './memory-map.ts';

const enum Register {
  SP = 13,
  LR = 14,
}

/** How many registers each nine-bit list names, which is also the cycles that moving them takes. */
export const WORDS_IN_LIST = Uint8Array.from(
  { length: 0x200 },
  (_, list) => list.toString(2).replaceAll('0', '').length,
);

/** Runs PUSH, POP, STM or LDM. Returns the word that a POP has for PC, which the caller branches to. */
export function moveMultiple(opcode: number, registers: Int32Array, bus: Bus): number {
  const onStack = opcode < 0xc000;
  const loading = (opcode & 0x800) !== 0;
  const withLink = onStack && (opcode & 0x100) !== 0;
  const base = onStack ? Register.SP : (opcode >> 8) & 7;
  const count = WORDS_IN_LIST[opcode & (onStack ? 0x1ff : 0xff)];
  const start = (onStack && !loading ? registers[base] - 4 * count : registers[base]) | 0;
  const { words } = bus.sram;
  let index = (start - SRAM_BASE) >> 2;
  let popped = 0;
  if (start & 3 || index < 0 || index + count > words.length || (!loading && bus.onStore)) {
    popped = moveThroughBus(opcode & 0xff, withLink, loading, start, registers, bus);
  } else if (loading) {
    for (let list = opcode & 0xff; list; list &= list - 1) registers[lowest(list)] = words[index++];
    if (withLink) popped = words[index];
  } else {
    for (let list = opcode & 0xff; list; list &= list - 1) words[index++] = registers[lowest(list)];
    if (withLink) words[index] = registers[Register.LR];
  }
  if (onStack) registers[base] = loading ? start + 4 * count : start;
  else if (!(loading && opcode & (1 << base))) registers[base] = start + 4 * count;
  return popped;
}

function lowest(list: number): number {
  return 31 - Math.clz32(list & (0 - list));
}

function moveThroughBus(
  lowList: number,
  withLink: boolean,
  loading: boolean,
  start: number,
  registers: Int32Array,
  bus: Bus,
): number {
  let address = start;
  for (let list = lowList; list; list &= list - 1, address = (address + 4) | 0) {
    if (loading) registers[lowest(list)] = bus.read(address, 4);
    else bus.write(address, registers[lowest(list)], 4);
  }
  if (withLink && !loading) bus.write(address, registers[Register.LR], 4);
  return withLink && loading ? bus.read(address, 4) : 0;
}

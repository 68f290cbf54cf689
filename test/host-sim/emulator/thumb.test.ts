import test from 'ava';
import { RP2040 } from 'rp2040js';
import { Chip } from '../../../host-sim/emulator/chip.ts';
import { LR, PC, SP } from '../../../host-sim/emulator/core.ts';
import { Block, FLASH_BASE, SRAM_BASE } from '../../../host-sim/emulator/memory-map.ts';
import { createNoise } from '../../../host-sim/emulator/noise.ts';
import { CODE, cyclesOf, DATA, op, place, run } from './rig.ts';

const EDGE_VALUES = [0, 1, 2, 31, 32, 33, 255, 256, -1, -2, 0x7fffffff, -0x80000000];
const DATA_BYTES = 0x800;
/** PUSH with LR and POP with PC, in which rp2040js does not charge for that register. */
const UNDERCHARGED = [0xb5, 0xbd];
/** rp2040js overwrites LR before it reads it. */
const BLX_LR = 0x47f0;

function isAccess(opcode: number): boolean {
  return (opcode >= 0x5000 && opcode < 0x9000) || opcode >> 12 === 0xc;
}

/** Whether the architecture says what the opcode does, and it needs nothing but registers and memory. */
function isOrdinary(opcode: number): boolean {
  const high = opcode >> 8;
  if (high === 0x47) return (opcode & 7) === 0 && (opcode & 0x78) !== 0x78 && opcode !== BLX_LR;
  if (high === 0x45) return (opcode & 0xc0) !== 0 && (opcode & 0x78) !== 0x78 && (opcode & 0x87) !== 0x87;
  if (high === 0xba) return (opcode & 0xc0) !== 0x80;
  if (high >> 4 === 0xb)
    return high === 0xb0 || high === 0xb2 || ((high & 6) === 4 && (opcode & 0x1ff) !== 0);
  // rp2040js leaves out the write-back of an STM that stores its own base.
  if (high >> 3 === 0b11000 && opcode & (1 << (high & 7))) return false;
  if (high >> 4 === 0xc) return (opcode & 0xff) !== 0;
  return high < 0xde || high >> 3 === 0b11100;
}

/** Random registers, with any that the opcode uses as an address made into a good one. */
function registersFor(opcode: number, random: () => number): Int32Array | undefined {
  const registers = new Int32Array(16).map(() =>
    random() & 1 ? random() : EDGE_VALUES[random() % EDGE_VALUES.length],
  );
  registers[SP] = DATA + 0x100;
  registers[PC] = CODE + (random() & 2);
  const source = (opcode >> 3) & 15;
  if (opcode >> 8 === 0x47) {
    if (source === SP) return undefined;
    registers[source] = CODE + (random() & 0xfe) + 1;
  }
  if (isAccess(opcode))
    registers[opcode >> 12 === 0xc ? (opcode >> 8) & 7 : source & 7] = DATA + (random() & 0xfc);
  if (opcode >> 12 === 5) {
    if (((opcode >> 6) & 7) === (source & 7)) return undefined;
    registers[(opcode >> 6) & 7] =
      random() & (opcode >> 9 === 0x2b || (opcode & 0x600) === 0x400 ? 0xff : 0xfc);
  }
  return registers;
}

test("every ordinary instruction does what rp2040js's core does, in the same cycles but for stacking LR", (t) => {
  const random = createNoise(1);
  const chip = new Chip();
  const reference = new RP2040();
  const dataOffset = DATA - SRAM_BASE;
  const data = (sram: Uint8Array) => Buffer.from(sram.buffer, dataOffset, DATA_BYTES);
  const pattern = new Uint8Array(new Int32Array(DATA_BYTES / 4).map(() => (random() >>> 1) | 1).buffer);
  const literals = Uint8Array.from(pattern);
  const differences: string[] = [];
  let compared = 0;

  const compare = (opcode: number, second: number) => {
    const registers = registersFor(opcode, random);
    if (!registers) return;
    const flags = random() & 15;
    for (const sram of [chip.sram, reference.sram]) {
      sram.set(pattern, dataOffset);
      sram.set(literals, CODE - SRAM_BASE);
      sram.set([opcode, opcode >> 8, second, second >> 8], registers[PC] - SRAM_BASE);
    }
    chip.core.registers.set(registers);
    chip.core.flags = flags;
    reference.core.registers.set(registers);
    reference.core.APSR = flags << 28;
    const cycles = cyclesOf(chip, () => chip.run(chip.cycles + 1));
    const referenceCycles =
      reference.core.executeInstruction() + (UNDERCHARGED.includes(opcode >> 8) ? 1 : 0);
    const ours = [...chip.core.registers, chip.core.flags, cycles].join();
    const theirs = [
      ...new Int32Array(reference.core.registers),
      reference.core.APSR >>> 28,
      referenceCycles,
    ].join();
    if (ours !== theirs || !data(chip.sram).equals(data(reference.sram))) {
      differences.push(`${opcode.toString(16)}: ${ours} against ${theirs}`);
    }
    compared++;
  };

  for (let opcode = 0; opcode < 0x10000; opcode++) {
    // The arithmetic on two registers has the most edges.
    const trials = opcode >> 10 === 0b010000 ? 12 : 1;
    for (let trial = 0; trial < trials && isOrdinary(opcode); trial++) compare(opcode, 0);
  }
  for (let trial = 0; trial < 1000; trial++)
    compare(0xf000 | (random() & 0x7ff), 0xd000 | (random() & 0x2fff));
  t.deepEqual(differences.slice(0, 5), []);
  t.true(compared > 60_000);
});

const RETURN_CYCLES = 2;

for (const [what, code, parameters, cycles] of [
  ['an addition', [op.adds(0, 1)], [], 1],
  ['a load from SRAM', [op.ldr(0, 0)], [DATA], 2],
  ['a store to SRAM', [op.str(0, 0)], [DATA], 2],
  ['a load from SIO', [op.ldr(0, 0)], [Block.SIO], 1],
  ['a load from an APB block', [op.ldr(0, 0)], [Block.RESETS], 4],
  ['a store to an APB block', [op.str(0, 0, 0x14)], [Block.WATCHDOG], 5],
  ['a load of three registers', [op.ldm(0, 0b1110)], [DATA], 4],
  ['a branch that is taken, after its test', [op.movs(0, 1), op.bne(1)], [], 3],
  ['a branch that is not taken, after its test', [op.movs(0, 0), op.bne(1)], [], 2],
  ['a load that misses the flash cache', [op.ldr(1, 0)], [FLASH_BASE], 58],
  ['a miss and then a hit in the same line', [op.ldr(1, 0), op.ldr(1, 0, 4)], [FLASH_BASE], 60],
  ['two loads from the uncached alias', [op.ldr(1, 0), op.ldr(1, 0)], [0x13000000], 116],
] as [string, number[], number[], number][]) {
  test(`${what} takes ${cycles} cycles`, (t) => {
    const chip = new Chip();
    t.is(cyclesOf(chip, () => run(code, parameters, chip)) - RETURN_CYCLES, cycles);
  });
}

test('code in flash pays 56 cycles for each 8 bytes, the first time only', (t) => {
  const chip = new Chip();
  const address = place(chip, [...new Array<number>(15).fill(op.nop), op.return], FLASH_BASE + 0x7c000);
  const time = () => cyclesOf(chip, () => chip.callFunction(address));
  t.deepEqual([time(), time()], [17 + 4 * 56, 17]);
});

test('the flash cache holds two lines 8 kB apart, and a third evicts the older', (t) => {
  const chip = new Chip();
  const misses = [0, 1, 0, 2, 0, 1].map((way) => chip.bus.cache.touch(FLASH_BASE + way * 0x2000) > 0);
  t.deepEqual(misses, [true, true, false, true, false, true]);
});

for (const [what, code, parameters, message] of [
  ['an unaligned word load', [op.ldr(0, 0)], [DATA + 2], /unaligned 4-byte read at 0x20008002/],
  ['an unaligned word load from flash', [op.ldr(0, 0)], [FLASH_BASE + 1], /unaligned 4-byte read/],
  ['an unaligned word store', [op.str(0, 0)], [DATA + 1], /unaligned 4-byte write/],
  ['an unaligned halfword load', [op.ldrh(0, 0)], [DATA + 1], /unaligned 2-byte read/],
  ['an unaligned halfword store', [op.strh(0, 0)], [DATA + 3], /unaligned 2-byte write/],
  ['an unaligned LDM', [op.ldm(0, 0b110)], [DATA + 2], /unaligned 4-byte read/],
  ['an unaligned STM', [op.stm(0, 0b110)], [DATA + 2], /unaligned 4-byte write/],
  ['BX without the Thumb bit', [op.bx(0)], [CODE + 2], /without the Thumb bit \(PC 0x20001000/],
  ['BLX without the Thumb bit', [op.blx(0)], [CODE + 2], /without the Thumb bit/],
  ['POP into PC without the Thumb bit', [0xb401, op.popPc], [CODE], /without the Thumb bit/],
  ['a store to flash', [op.strb(0, 0)], [FLASH_BASE + 0x84000], /store to flash at 0x10084000/],
  ['a store through a null pointer', [op.str(0, 0, 8)], [0], /null pointer/],
  ['a load past the end of SRAM', [op.ldr(0, 0)], [0x20042000], /nothing at 0x20042000/],
  ['a branch to nowhere', [op.bx(0)], [0x30000001], /no code at 0x30000000/],
  ['a breakpoint', [op.bkpt], [], /breakpoint.*out of heap/],
  ['a Thumb-2 instruction', [0xfb90, 0xf0f1], [], /undefined instruction 0xfb90f0f1/],
  ['a function that changes r4', [op.movs(4, 9)], [], /r4 changed/],
  ['a function that leaves interrupts masked', [op.cpsid], [], /interrupts masked/],
  ['a function that never returns', [op.wfi], [], /did not return within/],
] as [string, number[], number[], RegExp][]) {
  test(`${what} is a fault`, (t) => {
    t.throws(() => run(code, parameters), { name: 'HardwareFault', message });
  });
}

test('a chip that has faulted runs no further', (t) => {
  const chip = new Chip();
  const error = t.throws(() => run([op.bkpt], [], chip));
  t.throws(() => chip.runFor(1), { is: error });
});

test('the store watcher sees plain stores, STM and pushes', (t) => {
  const chip = new Chip();
  const stores: number[][] = [];
  const stackTop = chip.core.registers[SP];
  chip.watchStores((address, sizeBytes) => stores.push([address, sizeBytes]));
  run([op.strb(1, 0), op.strh(1, 0), op.str(1, 0), op.stm(0, 0b110), op.pushLr, op.popPc], [DATA], chip);
  t.deepEqual(stores, [
    [DATA, 1],
    [DATA, 2],
    [DATA, 4],
    [DATA, 4],
    [DATA + 4, 4],
    [stackTop - 4, 4],
  ]);
  t.is(chip.read(stackTop - 4), chip.core.registers[LR]);
});

import test from 'ava';
import { boot2Checksum, RomHeader } from '../../../host-sim/emulator/boot-rom.ts';
import { Chip } from '../../../host-sim/emulator/chip.ts';
import { Treq } from '../../../host-sim/emulator/dma-channel.ts';
import { DmaRegister } from '../../../host-sim/emulator/dma.ts';
import { Block, FLASH_BASE, SRAM_BASE } from '../../../host-sim/emulator/memory-map.ts';
import { createNoise } from '../../../host-sim/emulator/noise.ts';
import { WORST_FLASH_TIMES } from '../../../host-sim/emulator/nor-flash.ts';
import { cachedBootRom } from '../../../tools/uf2/firmware.ts';
import { cyclesOf, DATA, op, place, run, startDma } from './rig.ts';

const realRom = cachedBootRom();
const withRealRom = realRom ? test : test.skip;
const NEEDS_ROM = realRom ? '' : ' (needs bootrom.bin in the cache folder)';
const SECTOR = 0x180000;

function lookUp(chip: Chip, header: number, code: string): number {
  const parameters = [chip.bus.load(header, 2), code.charCodeAt(0) | (code.charCodeAt(1) << 8)];
  return chip.callFunction(chip.bus.load(RomHeader.LOOKUP, 2), parameters);
}

function call(chip: Chip, code: string, ...parameters: number[]): number {
  return chip.callFunction(lookUp(chip, RomHeader.FUNCTIONS, code), parameters);
}

const float = (value: number) => [...new Int32Array(Float32Array.of(value).buffer)];
const double = (value: number) => [...new Int32Array(Float64Array.of(value).buffer)];

/** Calls the function at an offset in a table, and returns r0 and r1. */
function calculate(chip: Chip, table: 'SF' | 'SD', offset: number, parameters: number[]): number[] {
  chip.callFunction(chip.read(lookUp(chip, RomHeader.DATA, table) + offset), parameters);
  return [...chip.core.registers.subarray(0, 2)];
}

test('the bit functions count and reverse, and an unknown code is not found', (t) => {
  const chip = new Chip();
  t.deepEqual(
    ['P3', 'R3', 'L3', 'T3'].map((code) => call(chip, code, 0x1230)),
    [4, 0x0c480000, 19, 4],
  );
  t.is(lookUp(chip, RomHeader.FUNCTIONS, '??'), 0);
});

test('memset and memcpy write just their range, and cost more for more', (t) => {
  const chip = new Chip();
  t.is(call(chip, 'MS', DATA + 1, 0x1ab, 2), DATA + 1);
  call(chip, 'MC', DATA + 5, DATA + 1, 2);
  t.deepEqual([chip.read(DATA), chip.read(DATA + 4)], [0x00abab00, 0x00abab00]);
  const time = (count: number) => cyclesOf(chip, () => call(chip, 'MC', DATA, DATA + 0x2000, count));
  t.is(time(2048) - time(1024), 832);
});

test("a double multiplication is right, and takes the datasheet's 155 cycles", (t) => {
  const chip = new Chip();
  const multiply = chip.read(lookUp(chip, RomHeader.DATA, 'SD') + 0x08);
  t.is(
    cyclesOf(chip, () => chip.callFunction(multiply, [...double(1.1), ...double(-3)])),
    155,
  );
  t.deepEqual([...chip.core.registers.subarray(0, 2)], double(1.1 * -3));
});

test('arithmetic gives infinity where it should give NaN, as the real ROM does', (t) => {
  const chip = new Chip();
  t.deepEqual(calculate(chip, 'SD', 0x0c, [...double(-0), ...double(0)]), double(-Infinity));
  t.deepEqual(calculate(chip, 'SD', 0x00, [0, 0x7ff80000, ...double(1)]), double(Infinity));
});

test('conversions to integers round down and clamp, and denormals are zero', (t) => {
  const chip = new Chip();
  t.is(calculate(chip, 'SF', 0x1c, float(-1.5))[0], -2);
  t.is(calculate(chip, 'SD', 0x1c, double(1e20))[0], 0x7fffffff);
  t.is(calculate(chip, 'SD', 0x24, double(-5))[0], 0);
  t.deepEqual(calculate(chip, 'SD', 0x6c, double(-1.5)), [-2, -1]);
  t.deepEqual(calculate(chip, 'SD', 0x00, [...double(1e-310), ...double(1e-310)]), [0, 0]);
});

withRealRom(`arithmetic and conversions agree with the real ROM's bit for bit${NEEDS_ROM}`, (t) => {
  const random = createNoise(2);
  const chips = [new Chip(), new Chip({ bootRom: realRom })];
  const specials = [0, -0, Infinity, -Infinity, NaN];
  const number = () => specials[random() % 20] ?? (random() / 2 ** 32 - 0.4) * 2 ** ((random() % 50) - 15);
  const integer = () => random() >> random();
  for (const [table, encode] of [
    ['SF', float],
    ['SD', double],
  ] as const) {
    const words = encode(0).length;
    const groups: [offsets: number[], resultWords: number, parameters: () => number[]][] = [
      [[0x00, 0x04, 0x08, 0x0c], words, () => [...encode(number()), ...encode(number())]],
      [[0x18], words, () => encode(number())],
      [[0x1c, 0x20, 0x24, 0x28], 1, () => [...encode(number()), random() % 16]],
      [[0x2c, 0x30, 0x34, 0x38], words, () => [integer(), random() % 16]],
      [[0x54], 1, () => [...encode(number()), ...encode(number())]],
      [[0x5c, 0x60, 0x64, 0x68], words, () => [integer(), integer(), random() % 16]],
      [[0x6c, 0x70, 0x74, 0x78], 2, () => [...encode(number()), random() % 16]],
      [[0x7c], 3 - words, () => encode(number())],
    ];
    for (const [offsets, resultWords, makeParameters] of groups) {
      for (const offset of offsets) {
        for (let trial = 0; trial < 50; trial++) {
          const parameters = makeParameters();
          const [ours, real] = chips.map((chip) =>
            calculate(chip, table, offset, parameters).slice(0, resultWords),
          );
          t.deepEqual(ours, real, `${table} ${offset.toString(16)} of ${parameters.join()}`);
        }
      }
    }
  }
});

for (const [rom, bootRom, declare] of [
  ['the stand-in', undefined, test],
  [`the real ROM${NEEDS_ROM}`, realRom, withRealRom],
] as const) {
  declare(`programming only clears bits, and erasing sets one sector's, on ${rom}`, (t) => {
    const chip = new Chip({ bootRom });
    const timeMs = (action: () => void) => (cyclesOf(chip, action) / 125_000).toPrecision(2);
    chip.flash.fill(0x3c, SECTOR - 1, SECTOR + 4097);
    chip.sram.fill(0x0f, DATA - SRAM_BASE, DATA - SRAM_BASE + 256);
    call(chip, 'EX');
    t.regex(
      timeMs(() => call(chip, 'RP', SECTOR, DATA, 256)),
      /^0\.4/,
    );
    t.deepEqual([...chip.flash.subarray(SECTOR + 255, SECTOR + 257)], [0x0c, 0x3c]);
    t.is(
      timeMs(() => call(chip, 'RE', SECTOR, 4096, 0x10000, 0xd8)),
      '45',
    );
    call(chip, 'CX');
    t.deepEqual(
      [-4, 0, 4092, 4096].map((offset) => chip.read(FLASH_BASE + SECTOR + offset)),
      [0x3cffffff, 0xffffffff, 0xffffffff, 0xffffff3c],
    );
  });
}

test('the worst flash takes 400 ms to erase a sector', (t) => {
  const chip = new Chip({ flashTimes: WORST_FLASH_TIMES });
  call(chip, 'EX');
  call(chip, 'RE', SECTOR, 4096, 0, 0);
  t.is(Math.round(chip.timeMs), 400);
});

test('an erase that loses power half way has set about half of the bits', (t) => {
  const chip = new Chip();
  chip.flash.fill(0, SECTOR, SECTOR + 8192);
  chip.norFlash.erase(SECTOR, 4096);
  chip.runFor(22.5);
  chip.norFlash.losePower(createNoise(3));
  chip.runFor(50);
  const setBits = (start: number) =>
    [...chip.flash.subarray(start, start + 4096)]
      .map((byte) => byte.toString(2))
      .join('')
      .replaceAll('0', '').length;
  t.is((setBits(SECTOR) / (4096 * 8)).toFixed(1), '0.5');
  t.is(setBits(SECTOR + 4096), 0);
});

test('reading or running flash while it is unmapped for writing is a fault, even from the cache', (t) => {
  const attempt = (action: (chip: Chip) => void) => () => {
    const chip = new Chip();
    chip.callFunction(place(chip, [op.return], FLASH_BASE));
    call(chip, 'EX');
    action(chip);
  };
  const message = /flash was read at 0x10000000 during an erase/;
  t.throws(
    attempt((chip) => run([op.ldr(0, 0)], [FLASH_BASE], chip)),
    { message },
  );
  t.throws(
    attempt((chip) => chip.callFunction(FLASH_BASE)),
    { message },
  );
});

test('DMA that reads flash during an erase is a fault', (t) => {
  const chip = new Chip();
  chip.write(Block.DMA + DmaRegister.TIMER0, (1 << 16) | 50_000);
  startDma(chip, { from: FLASH_BASE, to: DATA, count: 512, request: Treq.TIMER0 });
  call(chip, 'EX');
  t.throws(() => call(chip, 'RE', SECTOR, 4096, 0, 0), { message: /flash was read/ });
});

test('erasing off a sector boundary, or while flash is mapped, is a fault', (t) => {
  t.throws(() => call(new Chip(), 'RE', SECTOR + 256, 4096, 0, 0), { message: /aligned/ });
  t.throws(() => call(new Chip(), 'RE', SECTOR, 4096, 0, 0), { message: /still mapped/ });
});

test('the second-stage boot loader runs only if its checksum is right', (t) => {
  const boot = (damage: number) => {
    const chip = new Chip();
    place(chip, [op.movs(0, 42), op.wfi], FLASH_BASE);
    chip.bus.flash.store(252, boot2Checksum(chip.flash.subarray(0, 252)) ^ damage, 4);
    chip.boot();
    chip.runFor(1);
    return chip.core.registers[0];
  };
  t.is(boot(0), 42);
  t.throws(() => boot(1), { message: /BOOTSEL/ });
});

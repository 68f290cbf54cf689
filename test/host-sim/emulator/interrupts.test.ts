import test from 'ava';
import { Chip } from '../../../host-sim/emulator/chip.ts';
import { Div } from '../../../host-sim/emulator/divider.ts';
import { Block, SRAM_BASE } from '../../../host-sim/emulator/memory-map.ts';
import { Wdt } from '../../../host-sim/emulator/watchdog.ts';
import { CODE, constant, cyclesOf, DATA, op, pend, run, setHandler } from './rig.ts';

const TIMER_IRQ = 0;
const USB_IRQ = 5;
const DMA_IRQ = 12;
const TIMER_ALARM0 = Block.TIMER + 0x10;
const TIMER_INTR = Block.TIMER + 0x34;
const TIMER_INTE = Block.TIMER + 0x38;

/** Instructions that append a hex digit to the word at DATA. */
function note(digit: number): number[] {
  return [...constant(2, DATA), op.ldr(3, 2), op.lsls(3, 3, 4), op.adds(3, digit), op.str(3, 2)];
}

const notes = (chip: Chip) => chip.read(DATA).toString(16);
const nops = (count: number) => new Array<number>(count).fill(op.nop);

test('an interrupt pended by software runs once, and leaves the registers as they were', (t) => {
  const chip = new Chip();
  setHandler(chip, DMA_IRQ, [op.movs(0, 0), ...note(2)]);
  t.is(run([...note(1), ...pend(DMA_IRQ), ...note(3)], [77], chip), 77);
  t.is(notes(chip), '123');
});

test('entering and leaving an empty handler takes 28 cycles', (t) => {
  const chip = new Chip();
  const time = () => cyclesOf(chip, () => run(pend(DMA_IRQ), [], chip));
  const without = time();
  setHandler(chip, DMA_IRQ, []);
  chip.runFor(0.01);
  t.is(time() - without, 15 + 2 + 11);
});

test('a handler at priority 0xC0 is pre-empted by one at 0x80, and not the other way round', (t) => {
  const order = (outer: number, inner: number) => {
    const chip = new Chip();
    const priority = (irq: number) => (irq === DMA_IRQ ? 0xc0 : 0x80);
    setHandler(chip, outer, [...note(1), ...pend(inner), ...note(3)], priority(outer));
    setHandler(chip, inner, note(2), priority(inner));
    run(pend(outer), [], chip);
    return notes(chip);
  };
  t.is(order(DMA_IRQ, USB_IRQ), '123');
  t.is(order(USB_IRQ, DMA_IRQ), '132');
});

test('a masked interrupt waits for CPSIE, but still ends WFI', (t) => {
  const chip = new Chip();
  setHandler(chip, DMA_IRQ, note(2));
  run([op.cpsid, ...pend(DMA_IRQ), op.wfi, ...note(1), op.cpsie, ...note(3)], [], chip);
  t.is(notes(chip), '123');
});

test('WFI sleeps until the timer interrupts', (t) => {
  const chip = new Chip();
  setHandler(chip, TIMER_IRQ, [...constant(2, TIMER_INTR), op.movs(3, 1), op.str(3, 2)]);
  chip.write(TIMER_INTE, 1);
  chip.write(TIMER_ALARM0, 1_500_000);
  run([op.wfi], [], chip);
  t.is(Math.round(chip.timeMs), 1500);
});

test('a handler that leaves its line high runs again', (t) => {
  const chip = new Chip();
  setHandler(chip, TIMER_IRQ, note(1));
  chip.write(TIMER_INTE, 1);
  chip.write(TIMER_ALARM0, 1);
  chip.runFor(0.01);
  t.is(notes(chip), '11111111');
});

test('a vector without the Thumb bit is a fault', (t) => {
  const chip = new Chip();
  setHandler(chip, DMA_IRQ, []);
  chip.write(SRAM_BASE + 4 * (16 + DMA_IRQ), CODE);
  t.throws(() => run(pend(DMA_IRQ), [], chip), { message: /interrupt 12.*without the Thumb bit/ });
});

/** Divides r0 by r1, with SIO's address in r2, and reads the quotient after `between`. */
function divide(between: number[], divisorRegister: number = Div.SDIVISOR): number[] {
  const start = [...constant(2, Block.SIO), op.str(0, 2, Div.SDIVIDEND), op.str(1, 2, divisorRegister)];
  return [...start, ...between, op.ldr(0, 2, Div.QUOTIENT)];
}

test('the divider has its result after 8 cycles', (t) => {
  t.is(run(divide(nops(8)), [-100, 7]), -14);
  t.is(run(divide(nops(8), Div.UDIVISOR), [-100, 7]), Math.floor((2 ** 32 - 100) / 7));
});

test("reading the divider's result within 8 cycles is a fault", (t) => {
  t.throws(() => run(divide(nops(7)), [100, 7]), { message: /within 8 cycles/ });
});

const INTERRUPTED_DIVISION = divide([...pend(DMA_IRQ), ...constant(2, Block.SIO)]);
const READ_CSR = [...constant(2, Block.SIO), op.ldr(3, 2, Div.CSR)];
const OWN_DIVISION = [op.movs(0, 9), op.movs(1, 3), ...divide(nops(8))];

test('a handler that divides without a look at the divider is a fault, even when it was free', (t) => {
  const chip = new Chip();
  setHandler(chip, DMA_IRQ, OWN_DIVISION);
  t.throws(() => run(pend(DMA_IRQ), [], chip), { message: /left the divider changed/ });
});

test('a handler may use a divider that it has seen to be free, but not one in use', (t) => {
  const chip = new Chip();
  setHandler(chip, DMA_IRQ, [...READ_CSR, ...OWN_DIVISION]);
  t.notThrows(() => run(pend(DMA_IRQ), [], chip));
  t.throws(() => run(INTERRUPTED_DIVISION, [100, 7], chip), { message: /left the divider changed/ });
});

test('a handler that saves and restores the divider leaves a division unharmed', (t) => {
  const chip = new Chip();
  const state = [Div.UDIVIDEND, Div.UDIVISOR, Div.REMAINDER, Div.QUOTIENT];
  const [pushR4ToR7, popR4ToR7] = [0xb4f0, 0xbcf0];
  setHandler(chip, DMA_IRQ, [
    pushR4ToR7,
    ...constant(2, Block.SIO),
    ...state.map((register, index) => op.ldr(4 + index, 2, register)),
    ...OWN_DIVISION,
    ...state.map((register, index) => op.str(4 + index, 2, register)),
    popR4ToR7,
  ]);
  t.is(run(INTERRUPTED_DIVISION, [100, 7], chip), 14);
});

test('the watchdog counts twice a microsecond, and stops the chip unless it is fed', (t) => {
  const chip = new Chip();
  chip.write(Block.WATCHDOG + Wdt.LOAD, 20_000);
  chip.write(Block.WATCHDOG + Wdt.CTRL, 1 << 30);
  chip.runFor(9);
  chip.write(Block.WATCHDOG + Wdt.LOAD, 20_000);
  chip.runFor(100);
  t.true(chip.wantsRestart);
  t.is(chip.timeMs, 19);
});

test("a profile tells a handler's cycles from the caller's, and changes no timing", (t) => {
  const countDown = (count: number) => [...constant(0, count), op.subs(0, 1), op.bne(-1)];
  const [plain, profiled] = [new Chip(), new Chip()];
  const profile = profiled.startProfile();
  for (const chip of [plain, profiled]) {
    setHandler(chip, DMA_IRQ, countDown(100_000));
    run([...pend(DMA_IRQ), ...countDown(200_000)], [], chip);
  }
  t.is(profiled.cycles, plain.cycles);
  t.is(Math.round(profile.cyclesByInterrupt.get(DMA_IRQ)! / 10_000), 30);
  t.is(Math.round(profile.cyclesWithin(CODE, CODE + 0x200) / 10_000), 60);
});

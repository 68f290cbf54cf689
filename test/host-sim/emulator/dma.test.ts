import test from 'ava';
import { Chip } from '../../../host-sim/emulator/chip.ts';
import { Ctrl, Treq } from '../../../host-sim/emulator/dma-channel.ts';
import { DMA_IRQ_0, DmaRegister } from '../../../host-sim/emulator/dma.ts';
import { Block, FLASH_BASE } from '../../../host-sim/emulator/memory-map.ts';
import { Ppb } from '../../../host-sim/emulator/nvic.ts';
import { DATA, dmaRemaining, place, startDma } from './rig.ts';

const TARGET = DATA + 0x1000;
const PWM_CSR = Block.PWM;
const PWM_CC = Block.PWM + 0x0c;
const PWM_TOP = Block.PWM + 0x10;

/** Makes PWM slice 0 wrap 25,000 times a second. */
function startPwm(chip: Chip): void {
  chip.write(PWM_TOP, 4999);
  chip.write(PWM_CSR, 1);
}

test('an unpaced channel copies memory, and then raises its interrupt', (t) => {
  const chip = new Chip();
  place(chip, [1, 2, 3, 4], DATA);
  chip.write(Block.DMA + DmaRegister.INTE0, 1);
  startDma(chip, { from: DATA, to: TARGET, count: 4, request: Treq.PERMANENT, flags: Ctrl.INCR_WRITE });
  t.is(chip.read(Block.DMA + DmaRegister.INTS0), 0);
  chip.runFor(0.001);
  t.deepEqual([chip.read(TARGET), chip.read(TARGET + 4)], [0x00020001, 0x00040003]);
  t.is(chip.read(Block.PPB + Ppb.ISPR), 1 << DMA_IRQ_0);
  chip.write(Block.DMA + DmaRegister.INTS0, 1);
  t.is(chip.read(Block.DMA + DmaRegister.INTR), 0);
});

test('DMA reads flash through the cache', (t) => {
  const chip = new Chip();
  startDma(chip, { from: FLASH_BASE, to: TARGET, count: 400, request: Treq.PERMANENT });
  chip.runFor(0.1);
  t.is(chip.bus.cache.misses, 100);
  t.is(chip.bus.cache.touch(FLASH_BASE + 792), 0);
});

test('a PWM slice asks for one transfer at each wrap', (t) => {
  const chip = new Chip();
  startPwm(chip);
  startDma(chip, { from: DATA, to: PWM_CC, count: 512, request: Treq.PWM_WRAP0 });
  chip.runFor(10.01);
  t.is(dmaRemaining(chip), 512 - 250);
});

test('a DMA timer asks for X transfers in Y cycles', (t) => {
  const chip = new Chip();
  chip.write(Block.DMA + DmaRegister.TIMER0, (3 << 16) | 17_000);
  startDma(chip, { from: DATA, to: TARGET, count: 512, request: Treq.TIMER0 });
  chip.run(100 * 17_000 + 1);
  t.is(dmaRemaining(chip), 512 - 300);
});

test('two channels that chain to each other keep the pace', (t) => {
  const chip = new Chip();
  let transfers = 0;
  chip.watchStores(() => transfers++);
  startPwm(chip);
  const shared = { from: DATA, to: TARGET, count: 16, request: Treq.PWM_WRAP0 };
  startDma(chip, { ...shared, channel: 1, chainTo: 0, waiting: true });
  startDma(chip, { ...shared, channel: 0, chainTo: 1 });
  chip.runFor(10.01);
  t.is(transfers, 250);
});

test('a ring wraps the read address', (t) => {
  const chip = new Chip();
  place(chip, [1, 2, 3, 4], DATA);
  const flags = Ctrl.INCR_WRITE | (2 << Ctrl.RING_SIZE_SHIFT);
  startDma(chip, { from: DATA, to: TARGET, count: 4, request: Treq.PERMANENT, flags });
  chip.runFor(0.001);
  t.is(chip.read(TARGET + 4), 0x00020001);
});

test('aborting a busy channel raises its interrupt, and aborting an idle one does not', (t) => {
  const chip = new Chip();
  startDma(chip, { from: DATA, to: PWM_CC, count: 512, request: Treq.PWM_WRAP0 });
  chip.write(Block.DMA + DmaRegister.CHAN_ABORT, 0b11);
  t.is(chip.read(Block.DMA + DmaRegister.INTR), 0b01);
  t.is(chip.read(Block.DMA + DmaRegister.CTRL_TRIG) & Ctrl.BUSY, 0);
});

test('an unaligned transfer, and one into flash, are faults', (t) => {
  const transfer = (from: number, to: number) => () => {
    const chip = new Chip();
    startDma(chip, { from, to, count: 1, request: Treq.PERMANENT });
    chip.runFor(0.001);
  };
  t.throws(transfer(DATA + 1, TARGET), { message: /unaligned/ });
  t.throws(transfer(DATA, FLASH_BASE), { message: /store to flash/ });
});

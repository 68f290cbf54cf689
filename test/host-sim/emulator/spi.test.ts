import test from 'ava';
import { Chip } from '../../../host-sim/emulator/chip.ts';
import { Ctrl, Treq } from '../../../host-sim/emulator/dma-channel.ts';
import { DmaRegister } from '../../../host-sim/emulator/dma.ts';
import { Block, FLASH_BASE } from '../../../host-sim/emulator/memory-map.ts';
import { ResetBit } from '../../../host-sim/emulator/resets.ts';
import { SioRegister } from '../../../host-sim/emulator/sio.ts';
import { BSY, SSE, Ssp } from '../../../host-sim/emulator/spi.ts';
import { startPanel } from '../../../host-sim/emulator/start-panel.ts';
import { cyclesOf, DATA, dmaRemaining, PICOPAD, place, startDma } from './rig.ts';

const { dc, cs, sck } = PICOPAD.panel;
const MODE_0 = 0x00;
const MODE_3 = 0xc0;
const TX_NOT_FULL = 2;
const FRAME_PIXELS = 320 * 240;

/** A chip whose panel is ready, with the steps that a kernel takes. */
function rig(wordBits = 16, mode = MODE_3) {
  const chip = new Chip();
  const panel = startPanel(chip, PICOPAD.panel);
  const set = (register: number, value: number) => chip.write(Block.SPI0 + register, value);
  const status = () => chip.read(Block.SPI0 + Ssp.SR);
  const drive = (pin: number, high: boolean) =>
    chip.write(Block.SIO + (high ? SioRegister.GPIO_OUT_SET : SioRegister.GPIO_OUT_CLR), 1 << pin);
  const drain = () => chip.runUntil(() => !(status() & BSY), 100);
  const setFormat = (bits: number) => {
    set(Ssp.CR1, 0);
    set(Ssp.CR0, mode | (bits - 1));
    set(Ssp.CR1, SSE);
  };
  const command = (byte: number, ...words: number[]) => {
    drive(dc, false);
    set(Ssp.DR, byte);
    drain();
    drive(dc, true);
    for (const word of words) set(Ssp.DR, word);
    drain();
  };
  const send = (count: number, from = DATA) =>
    startDma(chip, { from, to: Block.SPI0 + Ssp.DR, count, request: Treq.SPI0_TX, flags: Ctrl.BSWAP });
  const stepUntil = (done: () => unknown) =>
    cyclesOf(chip, () => {
      while (!done()) chip.run(chip.cycles + 1);
    });
  setFormat(16);
  command(0x2a, 0, 319);
  command(0x2b, 0, 239);
  command(0x2c);
  setFormat(wordBits);
  return { chip, panel, set, status, drive, drain, setFormat, command, send, stepUntil };
}

test('DMA with BSWAP sends bytes in their order in memory', (t) => {
  const { chip, panel, command, send, drain } = rig();
  place(chip, [0x00f8, 0xe007, 0x1f00, 0x3412], DATA);
  command(0x2a, 10, 11);
  command(0x2b, 1, 2);
  command(0x2c);
  send(4);
  drain();
  const { pixels } = panel.picture();
  t.deepEqual([...pixels.subarray(330, 332), ...pixels.subarray(650, 652)], [0xf800, 0x07e0, 0x001f, 0x1234]);
  t.is(panel.pixelBytes, 8);
});

for (const [what, bits, mode, words, frameMs] of [
  ['16-bit words in mode 3', 16, MODE_3, FRAME_PIXELS, 20.28],
  ['8-bit words in mode 0', 8, MODE_0, 2 * FRAME_PIXELS, 23.35],
  ['12-bit words in mode 3', 12, MODE_3, FRAME_PIXELS, 15.36],
] as const) {
  test(`a frame of ${what} takes ${frameMs} ms`, (t) => {
    const { chip, send, status, stepUntil } = rig(bits, mode);
    const startMs = chip.timeMs;
    send(words, FLASH_BASE);
    chip.runFor(frameMs - 0.1);
    stepUntil(() => !(status() & BSY));
    t.is((chip.timeMs - startMs).toFixed(2), frameMs.toFixed(2));
  });
}

test('DMA from uncached flash is slower than the wire', (t) => {
  const { send, status, stepUntil } = rig();
  send(100, 0x13000000);
  t.is(
    stepUntil(() => !(status() & BSY)),
    100 * 56 + 33,
  );
});

test('DMA interrupts with nine words still to go: eight in the FIFO and one on the wire', (t) => {
  const { chip, send, status, stepUntil } = rig();
  chip.write(Block.DMA + DmaRegister.INTE1, 1);
  // Nothing here touches a register, so the interrupt must come on time by itself.
  let raisedCycle = 0;
  chip.nvic.setLine = (_, high) => high && (raisedCycle ||= chip.cycles);
  const startCycle = chip.cycles;
  send(100);
  chip.run(startCycle + 95 * 33);
  t.is(raisedCycle - startCycle, 91 * 33);
  t.is(
    stepUntil(() => !(status() & BSY)),
    5 * 33,
  );
});

test('the FIFO takes eight words behind the one on the wire, and another is a fault', (t) => {
  const { set, status } = rig();
  let words = 0;
  for (; status() & TX_NOT_FULL; words++) set(Ssp.DR, 0);
  t.is(words, 9);
  t.throws(() => set(Ssp.DR, 0), { message: /FIFO was full/ });
});

test('holding SPI in reset clears its registers and stalls its channel, without a fault', (t) => {
  const { chip, send, status, drive } = rig();
  send(1000);
  chip.runFor(0.1);
  chip.write(Block.RESETS, ResetBit.SPI0);
  const remaining = dmaRemaining(chip);
  drive(cs, true);
  chip.runFor(1);
  t.true(remaining > 0);
  t.is(dmaRemaining(chip), remaining);
  t.deepEqual(
    [Ssp.CR0, Ssp.CR1, Ssp.DMACR].map((register) => chip.read(Block.SPI0 + register)),
    [0, 0, 0],
  );
  t.is(status() & BSY, 0);
});

type Rig = ReturnType<typeof rig>;

/** Leaves DMA finished, and its last words still queued. */
function finishDma({ chip, send, stepUntil }: Rig): void {
  send(20);
  stepUntil(() => dmaRemaining(chip) === 0);
}

const MISTAKES: [what: string, prepare: (rig: Rig) => void, mistake: (rig: Rig) => void, message: RegExp][] =
  [
    [
      'a word sent while disabled',
      ({ set }) => set(Ssp.CR1, 0),
      ({ set }) => set(Ssp.DR, 0),
      /while disabled/,
    ],
    ['DMA started while disabled', ({ set }) => set(Ssp.CR1, 0), ({ send }) => send(1), /while disabled/],
    [
      'a word sent in reset',
      ({ chip }) => chip.write(Block.RESETS, ResetBit.SPI0),
      ({ set }) => set(Ssp.DR, 0),
      /in reset/,
    ],
    [
      'DMA started in reset',
      ({ chip }) => chip.write(Block.RESETS, ResetBit.SPI0),
      ({ send }) => send(1),
      /in reset/,
    ],
    ['DMA without its enable bit', ({ set }) => set(Ssp.DMACR, 0), ({ send }) => send(1), /DMA enable bit/],
    [
      'sending without the pin functions',
      ({ chip, send }) => (chip.write(Block.IO_BANK0 + 8 * sck + 4, 5), send(1)),
      ({ drain }) => drain(),
      /pin functions/,
    ],
    [
      'a change of format while enabled',
      () => {},
      ({ set }) => set(Ssp.CR0, MODE_3 | 7),
      /while it was enabled/,
    ],
    [
      'a change of D/C as DMA finishes',
      finishDma,
      ({ drive }) => drive(dc, false),
      /D\/C changed while SPI was busy/,
    ],
    [
      'a change of CS as DMA finishes',
      finishDma,
      ({ drive }) => drive(cs, true),
      /CS changed while SPI was busy/,
    ],
    ['a change of word size as DMA finishes', finishDma, ({ setFormat }) => setFormat(8), /word size.*busy/],
    ['disabling and enabling in mid-word', finishDma, ({ setFormat }) => setFormat(16), /cut a word short/],
    [
      'sending with CS high',
      ({ drive, send }) => (drive(cs, true), send(1)),
      ({ drain }) => drain(),
      /CS is high/,
    ],
  ];

for (const [what, prepare, mistake, message] of MISTAKES) {
  test(`${what} is a fault`, (t) => {
    const parts = rig();
    prepare(parts);
    t.throws(() => mistake(parts), { message });
  });
}

test('the mode is read from SPO and SPH, and the panel refuses mode 2', (t) => {
  t.throws(() => rig(16, 0x40), { message: /SPI mode 2/ });
});

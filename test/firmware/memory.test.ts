import test from 'ava';
import fc from 'fast-check';
import { Abi, Block, Header, Limit, Op } from '../../runtime/core/kernel/layout.ts';
import { BUTTON_PINS, PACK_OFFSET } from '../host-sim/reference-kernel/driver.ts';
import { art, int, noiseBytes, runs, usually } from './scenes.ts';
import { Twins } from './twins.ts';

test('attaching gives the version, and finds each signature only once', (t) => {
  const twins = new Twins();
  t.is(twins.ring(), 0);
  t.is(twins.attach(), Abi.Version);
  t.is(twins.ring(), 0);
});

test('an arena with no workspace is not taken', (t) => {
  const twins = new Twins();
  twins.offerWorkspace = () => {};
  t.is(twins.attach(), 0);
});

test('an arena of another version, a bad size or too large a screen is not taken', (t) => {
  const twins = new Twins();
  const refusals = [
    [{ [Header.Version]: Abi.Version + 1 }, Abi.Version],
    [{ [Header.ArenaBytes]: 4100 }, 0],
    [{ [Header.ArenaBytes]: Header.Words * 4 }, 0],
    [{ [Header.ArenaBytes]: 0x40000 }, 0],
    [{ [Header.ArenaBytes]: -8 }, 0],
    [{ [Header.Width]: 321 }, 0],
    [{ [Header.Height]: 0 }, 0],
    [{ [Header.Height]: 241 }, 0],
  ] as const;
  for (const [changes, result] of refusals) {
    t.is(twins.attach(changes), result);
    t.is(twins.call(Op.Measure), 0);
  }
});

test('the free and the used bytes are measured as in the reference', (t) => {
  const twins = new Twins(4096);
  twins.attach();
  const blocks = [0, 100, 8, 200, 30].map((bytes) => twins.allocate(bytes));
  twins.set(blocks[1], { [Block.Owner - Block.Words]: 0 });
  twins.set(blocks[3], { [Block.Owner - Block.Words]: Block.Lent });
  const [usedBytes, lentBytes] = [Header.Words * 4 + 8 + 16 + 40, 208];
  const freeBytes = 4096 - usedBytes - lentBytes;
  t.deepEqual([twins.call(Op.Measure), twins.words[Header.Out0]], [freeBytes, usedBytes]);
  t.deepEqual([twins.call(Op.HasRoom, freeBytes), twins.call(Op.HasRoom, freeBytes + 1)], [1, 0]);
});

test('bytes are copied as in the reference, at any alignment and overlap', (t) => {
  const twins = new Twins(1024);
  twins.attach();
  twins.flash.set(noiseBytes(1, 512), PACK_OFFSET);
  const source = fc.oneof(
    usually(100, 1030),
    int(0, 99).map((offset) => Limit.Flash + PACK_OFFSET + offset),
    int(-99, 9).map((offset) => Limit.Flash + Limit.FlashBytes + offset),
  );
  fc.assert(
    fc.property(
      source,
      usually(100, 1030),
      usually(0, 300),
      fc.constantFrom(-1, -4),
      (from, to, bytes, mask) => {
        twins.bytes.set(noiseBytes(to, 1024 - Header.Words * 4), Header.Words * 4);
        twins.call(Op.Copy, from & mask, to & mask, bytes);
      },
    ),
    runs(400),
  );
  t.pass();
});

test('bitmaps are inspected as in the reference, bad ones too', (t) => {
  const twins = new Twins();
  fc.assert(
    fc.property(art, int(0, 6), usually(-1, 300), (picture, field, value) => {
      twins.attach();
      const bitmap = twins.bitmap(picture);
      twins.call(Op.Inspect, twins.set(bitmap, { [field]: value }));
    }),
    runs(150),
  );
  t.pass();
});

test('the pad has a bit for each button that the board has and that reads low', (t) => {
  const twins = new Twins();
  twins.attach();
  for (const held of [0, 0xff, 0x01, 0x80, 0x36]) {
    twins.lowPins.clear();
    BUTTON_PINS.forEach((pin, bit) => {
      if (held & (1 << bit)) twins.lowPins.add(pin);
      twins.chip.stock.gpio[pin]?.setInputValue(!twins.lowPins.has(pin));
    });
    t.is(twins.call(Op.Pad), held & 0xbf);
  }
});

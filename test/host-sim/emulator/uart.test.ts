import test from 'ava';
import { Chip } from '../../../host-sim/emulator/chip.ts';
import { Block } from '../../../host-sim/emulator/memory-map.ts';
import { ResetBit } from '../../../host-sim/emulator/resets.ts';
import { FUNCTION_UART, Uar } from '../../../host-sim/emulator/uart.ts';
import { Socket } from '../../../host-sim/hardware/socket.ts';

const [BUSY, RXFE, TXFF] = [0x08, 0x10, 0x20];
/** 125 MHz over 16 times 125: a word takes 0.16 ms. */
const BAUD = 62_500;
const WORD_MS = 0.16;

function openUart(pins = [0, 1]) {
  const chip = new Chip();
  const socket = new Socket();
  const sent: [number, number][] = [];
  socket.onSend = ({ byte }) => sent.push([byte, chip.timeMs]);
  chip.attachSocket(socket, { uart: 0, tx: 0, rx: 1 });
  for (const pin of pins) chip.write(Block.IO_BANK0 + 8 * pin + 4, FUNCTION_UART);
  const get = (register: number) => chip.read(Block.UART0 + register);
  const set = (register: number, value: number) => chip.write(Block.UART0 + register, value);
  set(Uar.IBRD, 125);
  set(Uar.LCR_H, 0x70);
  set(Uar.CR, 0x301);
  const deliver = (count: number, baud = BAUD) => {
    for (let byte = 1; byte <= count; byte++) socket.deliver({ byte, baud });
  };
  const drain = () => {
    const bytes = [];
    while (!(get(Uar.FR) & RXFE)) bytes.push(get(Uar.DR));
    return bytes;
  };
  return { chip, sent, get, set, deliver, drain };
}

test('a word takes ten bit times to leave', (t) => {
  const { chip, sent, get, set } = openUart();
  for (const byte of [7, 8, 9]) set(Uar.DR, byte);
  chip.runFor(3 * WORD_MS - 0.001);
  t.deepEqual(sent, [
    [7, 0],
    [8, WORD_MS],
    [9, 2 * WORD_MS],
  ]);
  t.is(get(Uar.FR) & BUSY, BUSY);
  chip.runFor(0.002);
  t.is(get(Uar.FR) & BUSY, 0);
});

test('words come in at the speed of the line, and the 33rd that is not read is lost', (t) => {
  const { chip, deliver, drain } = openUart();
  deliver(40);
  chip.runFor(2.5 * WORD_MS);
  t.deepEqual(drain(), [1, 2]);
  chip.runFor(40 * WORD_MS);
  t.deepEqual(
    drain(),
    Array.from({ length: 32 }, (_, index) => index + 3),
  );
});

test('it interrupts at its FIFO level, and for fewer words after 32 idle bits', (t) => {
  const { chip, get, set, deliver, drain } = openUart();
  set(Uar.IFLS, 0);
  set(Uar.IMSC, 0x50);
  deliver(4);
  const after = (words: number) => (chip.runFor(words * WORD_MS), get(Uar.MIS));
  t.deepEqual([after(3.5), after(1)], [0, 0x10]);
  drain();
  deliver(1);
  t.deepEqual([after(4.1), after(0.2)], [0, 0x40]);
  drain();
  t.is(get(Uar.MIS), 0);
});

test('a word at another rate is garbled', (t) => {
  const { chip, deliver, drain } = openUart();
  deliver(1, BAUD * 1.02);
  deliver(1, BAUD / 2);
  chip.runFor(1);
  t.deepEqual(drain(), [1, 0b110]);
});

test("nothing passes unless the link's pins are given to the UART", (t) => {
  const { chip, sent, set, deliver, drain } = openUart([12, 13]);
  set(Uar.DR, 1);
  deliver(1);
  chip.runFor(1);
  t.deepEqual([sent, drain()], [[], []]);
});

test('sending into a full FIFO, in another format or after a reset is refused', (t) => {
  const { chip, get, set } = openUart();
  for (let count = 0; count < 33; count++) set(Uar.DR, 0);
  t.is(get(Uar.FR) & TXFF, TXFF);
  t.throws(() => set(Uar.DR, 0), { message: /FIFO full/ });
  set(Uar.LCR_H, 0x72);
  t.throws(() => set(Uar.DR, 0), { message: /only as 8N1/ });
  chip.write(Block.RESETS, ResetBit.UART0);
  t.throws(() => set(Uar.DR, 0), { message: /disabled/ });
});

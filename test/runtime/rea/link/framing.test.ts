import { readFileSync } from 'node:fs';
import test from 'ava';
import fc from 'fast-check';
import { Channel, type Entry } from '../../../../runtime/rea/link/channel.ts';
import { framed } from '../../../../runtime/rea/link/framing.ts';
import { memoryTransports, type Transport } from '../../../../runtime/rea/link/index.ts';
import { Ledger } from '../../../../runtime/rea/link/ledger.ts';
import { Place } from '../../../../runtime/rea/engine/api.ts';

function frameOf(line: string): Buffer {
  let frame = '';
  framed((text) => (frame = text)).send(line);
  return Buffer.from(frame, 'latin1');
}

function linesIn(...pieces: Uint8Array[]): string[] {
  const transport = framed(() => {});
  const lines = [];
  for (const piece of pieces) {
    transport.feed(piece);
    for (let line; (line = transport.receive());) lines.push(line);
  }
  return lines;
}

function endOn(transport: Transport, chance: () => number) {
  const heard: (Entry | 'connect')[] = [];
  const channel = new Channel(transport, 1, chance, {
    connect: () => heard.push('connect'),
    take: (entry) => heard.push(entry),
  });
  const tick = () => (channel.listen(100), channel.speak());
  return { channel, heard, tick };
}

function run(ends: { tick(): void }[], ticks: number): void {
  while (ticks--) for (const end of ends) end.tick();
}

test("a frame's checksum is the CRC-24 of RFC 4880", (t) => {
  t.is(frameOf('123456789').toString(), '\n21cf02123456789\n');
});

test('frames are read back however their bytes are split', (t) => {
  const bytes = Buffer.concat([frameOf('one'), frameOf('two words')]);
  t.deepEqual(linesIn(bytes), ['one', 'two words']);
  t.deepEqual(linesIn(...[...bytes].map((byte) => Uint8Array.of(byte))), ['one', 'two words']);
});

test('a frame with any one byte changed or lost is dropped, and the next is read', (t) => {
  const frame = frameOf('1.a 5 7 1 0 [3,1,1,4]');
  const wrong = [];
  for (let at = 1; at < frame.length - 1; at++) {
    const damaged = [[], ...Array.from({ length: 255 }, (_, flip) => [frame[at] ^ (flip + 1)])];
    for (const middle of damaged) {
      const lines = linesIn(
        Buffer.from([...frame.subarray(0, at), ...middle, ...frame.subarray(at + 1)]),
        frameOf('next'),
      );
      if (lines.join() !== 'next') wrong.push(lines);
    }
  }
  t.deepEqual(wrong, []);
});

test('endless noise fills nothing, and frames are read after it', (t) => {
  const noise = fc.array(fc.uint8Array({ maxLength: 700, size: 'max' }), { maxLength: 8 });
  const property = fc.property(noise, (pieces) =>
    t.deepEqual(linesIn(...pieces, frameOf('clear')), ['clear']),
  );
  fc.assert(property, { seed: 1, numRuns: 100 });
  t.deepEqual(linesIn(...Array(50).fill(new Uint8Array(100)), frameOf('clear')), ['clear']);
});

test('an entry of any length and alphabet arrives whole, in short lines of ASCII', (t) => {
  const [near, far] = memoryTransports();
  const lines: string[] = [];
  const ends = [
    endOn({ ...near, send: (line) => (lines.push(line), near.send(line)) }, () => 1),
    endOn(far, () => 2),
  ];
  run(ends, 5);
  const entry: Entry = ['shared.kráľ', ['a b\t\n"\\ 🚩\ud800'.repeat(40), 1.5, true]];
  ends[0].channel.post(entry);
  run(ends, 40);
  t.deepEqual(ends[1].heard, ['connect', entry]);
  t.deepEqual(
    lines.filter((line) => line.length > 160 || /[^\t -~]/.test(line)),
    [],
  );
});

test('entries keep their order past the wrap of the counter', (t) => {
  const ends = memoryTransports().map((transport, end) => endOn(transport, () => end));
  run(ends, 5);
  for (let count = 0; count < 4200; count++) {
    ends[0].channel.post(['n', count]);
    run(ends, 1);
  }
  t.deepEqual(
    ends[1].heard.slice(1),
    Array.from({ length: 4200 }, (_, count) => ['n', count]),
  );
});

test('two ends that draw the same id draw again, and one becomes the authority', (t) => {
  const draws = [
    [5, 5, 9],
    [5, 5, 3],
  ];
  const ends = memoryTransports().map((transport, end) =>
    endOn(transport, () => draws[end].shift() ?? end + 1),
  );
  for (let ticks = 0; ticks < 20; ticks++) {
    for (const { channel } of ends) channel.speak();
    for (const { channel } of ends) channel.listen(100);
  }
  t.deepEqual(
    ends.map(({ channel }) => channel.rank),
    [2, 1],
  );
});

test('an end that hears its own echo never links with itself', (t) => {
  const echo: string[] = [];
  const end = endOn({ send: (line) => echo.push(line), receive: () => echo.shift() }, () => 7);
  run([end], 100);
  t.deepEqual(end.heard, []);
});

test('version 1 of the protocol is byte for byte its fixture', (t) => {
  let wire = '';
  const transports = ['>', '<'].map((arrow, end) =>
    framed((frame) => {
      wire += `${arrow} ${JSON.stringify(frame)}\n`;
      transports[1 - end].feed(Buffer.from(frame));
    }),
  );
  const ends = transports.map((transport, end) => {
    const channel = new Channel(transport, 123456, () => 900 - end * 500, {
      connect: () => ledger.introduce(),
      take: (entry) => ledger.take(entry),
    });
    const ledger: Ledger = new Ledger(8, channel);
    return { ledger, tick: () => (channel.listen(100), channel.speak()) };
  });
  ends[0].ledger.change(2, Place.Consumed, 0);
  run(ends, 3);
  ends[1].ledger.change(5, Place.Held, 4);
  ends[1].ledger.change('shared.gold', 3, 3);
  run(ends, 3);
  t.is(wire, readFileSync(new URL('../../../fixtures/stored/protocol-v1.txt', import.meta.url), 'utf8'));
});

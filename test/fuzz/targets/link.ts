// The link between two handhelds. The input is both noise on the wire and the choice of what befalls each frame. Each
// entry must still arrive once and in order, and none that was not sent.
import assert from 'node:assert/strict';
import { Channel, type Entry } from '../../../runtime/rea/link/channel.ts';
import { framed } from '../../../runtime/rea/link/framing.ts';
import { inPieces, repoFile, type Target } from '../engine/target.ts';

const TICK_MS = 100;
const SETTLING_TICKS = 400;
/** Not the recording's, whose lines are then another story's. */
const BUILD = 1;

/** What arrives of a frame, as a piece of the input decides. */
function damaged(frame: Buffer, piece: Buffer, earlier: Buffer): Buffer[] {
  const at = (piece[1] ?? 0) % frame.length;
  const [head, tail] = [frame.subarray(0, at), frame.subarray(at)];
  const flipped = Buffer.from(frame);
  flipped[at] ^= 1 << (piece[2] & 7);
  const fates = [
    [frame],
    [],
    [head],
    [tail],
    [flipped],
    [head, piece, tail],
    [piece, frame],
    [earlier, frame],
  ];
  return fates[(piece[0] >> 4) & 7];
}

function deliversThrough(input: Buffer): void {
  const pieces = inPieces(input);
  const entries = pieces.map((piece, index): Entry => [`key${index}`, piece.toString()]);
  const faults: Buffer[] = [];
  const ends = [0, 1].map((side) => {
    let earlier = Buffer.of();
    const wire = framed((text) => {
      const frame = Buffer.from(text, 'latin1');
      for (const bytes of faults.length ? damaged(frame, faults.shift()!, earlier) : [frame])
        ends[1 - side].wire.feed(bytes);
      earlier = frame;
    });
    const taken: Entry[] = [];
    const channel = new Channel(wire, BUILD, () => 100 + side, {
      connect() {},
      take: (one) => taken.push(one),
    });
    return { wire, channel, taken };
  });
  const tickUntil = (done: () => boolean, mostTicks: number): void => {
    for (let tick = 0; tick < mostTicks && !done(); tick++) {
      for (const { channel } of ends) {
        channel.listen(TICK_MS);
        channel.speak();
      }
    }
  };
  tickUntil(() => ends.every(({ channel }) => channel.rank), SETTLING_TICKS);
  faults.push(...pieces);
  for (const { channel } of ends) entries.forEach((entry) => channel.post(entry));
  tickUntil(
    () => ends.every(({ taken }) => taken.length >= entries.length),
    SETTLING_TICKS + 5 * pieces.length,
  );
  for (const { taken } of ends) assert.deepEqual(taken, entries, 'the entries changed on the way');
}

/** The lines in raw bytes. Each must be there whole, as `send` would frame it, and a sound frame must get in after them. */
function linesIn(input: Buffer): string[] {
  let frame = Buffer.of();
  const wire = framed((text) => (frame = Buffer.from(text, 'latin1')));
  const hear = (bytes: Buffer): string[] => {
    const lines: string[] = [];
    wire.feed(bytes);
    for (let line; (line = wire.receive());) lines.push(line);
    return lines;
  };
  const lines = inPieces(input).flatMap(hear);
  for (const line of lines) {
    wire.send(line);
    assert.ok(input.includes(frame.subarray(1)), 'a line that was not sent came in');
  }
  wire.send('after');
  assert.equal(hear(frame).at(-1), 'after', 'noise spoiled the next frame');
  return lines;
}

export default {
  maxBytes: 768,
  corpus() {
    const lines = repoFile('test/fixtures/stored/protocol-v1.txt').toString().trim().split('\n');
    const frames = lines.map((line) => Buffer.from(JSON.parse(line.slice(2))));
    return [...frames, Buffer.concat(frames)];
  },
  run(input) {
    deliversThrough(input);
    return linesIn(input).length > 0;
  },
} satisfies Target;

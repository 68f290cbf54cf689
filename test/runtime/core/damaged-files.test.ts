import test from 'ava';
import { makePack } from '../../../tools/uf2/pack.ts';
import { Device, LOOSE } from '../../fuzz/rigs/device.ts';

const PACK = makePack(new Map([['a.txt', Buffer.from('packed')]]));

/** The text of `a.txt`, or why it was refused. `attempt` fails on a leak, and on an error that is not the runtime's. */
const read = (device: Device) => device.attempt((runtime) => runtime.readText('a.txt')) ?? device.refusal;

function packWith(directory: string): Buffer {
  const pack = Buffer.concat([PACK.bytes.subarray(0, 12), Buffer.from(directory)]);
  pack.writeUInt32LE(directory.length, 8);
  return pack;
}

function withPatch(table: number[], added = ''): Device {
  const patch = Buffer.concat([Buffer.from(Int32Array.from(table).buffer), Buffer.from(added)]);
  return Device.with({ 'a.txt': Buffer.from('packed') }, { 'a.txt': ['a.patch', patch] });
}

test('a pack whose directory is damaged counts as none, and not as a fault in the file', (t) => {
  t.is(read(new Device(PACK.bytes)), 'packed');
  for (const pack of [PACK.bytes.subarray(0, 30), ...['null', '7', '{"hash":""}', ''].map(packWith)]) {
    t.is(read(new Device(pack)), "a.txt: no pack of version 1 is in flash; flash the game's whole UF2");
  }
});

test('a manifest that is not an object is ignored', (t) => {
  for (const text of ['null', '7', '[]']) {
    const device = new Device(PACK.bytes, { [`${LOOSE}/manifest`]: Buffer.from(text) });
    t.deepEqual([read(device), device.console], ['packed', []]);
  }
});

test('a file that the manifest lists as a folder is missing', (t) => {
  for (const stored of ['', '.', '..']) {
    const manifest = JSON.stringify({ version: 1, pack: PACK.hash, files: { 'a.txt': stored } });
    t.regex(read(new Device(PACK.bytes, { [`${LOOSE}/manifest`]: Buffer.from(manifest) })), /is missing/);
  }
});

test('a patch is refused unless its table is whole, and each piece lies in its source', (t) => {
  t.is(read(withPatch([1, 8, 4, 0, 1, 7, 28, 0], 'ing')), 'packing');
  const tables = {
    'an empty file': [],
    'another version': [2, 5, 6, 0, 1],
    'no pieces': [1, 2],
    'half a piece': [1, 6, 6, 0, 1, 7],
    'a table past the end': [1, 8, 6, 0, 1],
    'a table past the arena': [1, 2 + 3e8, 6, 0, 1],
    'pieces out of order': [1, 8, 4, 0, 1, 2, 0, 1],
    'a piece before its source': [1, 5, 6, -1, 1],
    "a piece past the pack's file": [1, 5, 7, 0, 1],
    'a piece past the patch': [1, 5, 1, 20, 0],
  };
  for (const [what, table] of Object.entries(tables)) {
    t.regex(read(withPatch(table)), /^a\.txt: its patch is damaged.*; flash the game again$/, what);
  }
});

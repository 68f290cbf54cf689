// The pack's directory, as the device and `push` read it; and that any name and content come back out of `makePack`.
import assert from 'node:assert/strict';
import type { Agent } from '../../../tools/device/agent.ts';
import { FlashedPack } from '../../../tools/device/flashed-pack.ts';
import { makePack } from '../../../tools/uf2/pack.ts';
import { Device } from '../rigs/device.ts';
import { repoFile, type Target } from '../engine/target.ts';

const NAMES = ['game.json', 'dvůr.txt', 'empty', 'ship.pal8'];
const HEADER_BYTES = 12;

/** What `push` makes of a pack, with erased flash behind it. */
function readOnHost(pack: Buffer): Promise<FlashedPack | undefined> {
  const read = async (at: number, size: number) =>
    Buffer.concat([pack.subarray(at), Buffer.alloc(size, 0xff)], size);
  return FlashedPack.read({ read, key: async () => '', onProgress() {} } as unknown as Agent, 0);
}

async function readsAlike(pack: Buffer): Promise<boolean> {
  const device = new Device(pack);
  const host = await readOnHost(pack);
  const found = NAMES.map((name) => device.attempt((runtime) => runtime.readBytes(name)));
  device.attempt((runtime) => runtime.readJsonFile('game.json'));
  for (const [index, name] of NAMES.entries()) {
    const [offset, size] = host?.entries.get(name) ?? [];
    if (!found[index] || !(offset >= 0 && size >= 0 && offset + size <= pack.length)) continue;
    assert.ok(pack.subarray(offset, offset + size).equals(found[index]), 'the device and the host differ');
  }
  return host !== undefined && found.some(Boolean);
}

export default {
  maxBytes: 1024,
  corpus: () => [
    repoFile('test/fixtures/stored/pack-v1.bin'),
    Buffer.from(makePack(new Map(NAMES.map((name) => [name, Buffer.from(JSON.stringify({ name }))]))).bytes),
  ],
  async run(input) {
    const name = /"([^"]*)"[^"]*$/.exec(input.toString())?.[1] ?? '';
    const back = Device.with({ [name]: input }).attempt((runtime) => runtime.readBytes(name));
    assert.ok(back && input.equals(back), `${JSON.stringify(name)} did not come back`);

    // Most edits change the directory's length, so each input is tried with that put right too.
    const mended = Buffer.from(input);
    const end = input.indexOf('}}', HEADER_BYTES);
    if (end >= 0) mended.writeUInt32LE(end + 2 - HEADER_BYTES, 8);
    await readsAlike(mended);
    return readsAlike(input);
  },
} satisfies Target;

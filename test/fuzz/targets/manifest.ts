// The manifest of loose files, as the device and `push` read it. Whatever it says, a file is the pack's, the one that it
// lists, or missing.
import assert from 'node:assert/strict';
import type { Agent } from '../../../tools/device/agent.ts';
import { LooseFiles } from '../../../tools/device/loose-files.ts';
import { makePack } from '../../../tools/uf2/pack.ts';
import { Device, LOOSE } from '../rigs/device.ts';
import type { Target } from '../engine/target.ts';

const NAMES = ['game.json', 'a.txt', '0'];
const STORED = ['one', 'two'];
const PACK = makePack(new Map(NAMES.map((name) => [name, Buffer.from('packed')])));

function readOnHost(manifest: Buffer): Promise<LooseFiles> {
  const agent = {
    size: async () => manifest.length,
    call: async () => ['manifest', ...STORED],
    read: async () => manifest,
  };
  return LooseFiles.open(agent as unknown as Agent, 'fuzz', PACK.hash);
}

export default {
  maxBytes: 256,
  corpus: () =>
    [{ 'game.json': 'one' }, { 'game.json': 'none', 'a.txt': 'two', 'new.txt': 'one' }].map((files) =>
      Buffer.from(JSON.stringify({ version: 1, pack: PACK.hash, files })),
    ),
  async run(input) {
    const files = Object.fromEntries(STORED.map((name) => [`${LOOSE}/${name}`, Buffer.from(name)]));
    const device = new Device(PACK.bytes, { ...files, [`${LOOSE}/manifest`]: input });
    const { listed } = await readOnHost(input);
    for (const name of NAMES) {
      const found = device.attempt((runtime) => runtime.readText(name));
      const stored = listed.get(name) ?? '';
      if (STORED.includes(stored) && !device.console.length) assert.equal(found, stored, 'push differs');
      if (found === undefined) assert.match(device.refusal, /the file is missing/);
      if (device.console.length) assert.equal(found, 'packed', 'an ignored manifest hid a file');
    }
    for (const line of device.console)
      assert.match(line, /^picogame: ignoring loose files: manifest \(byte|; /);
    return listed.size > 0;
  },
} satisfies Target;

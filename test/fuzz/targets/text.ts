// `readText`, against Node's decoder.
import assert from 'node:assert/strict';
import { isUtf8 } from 'node:buffer';
import { Device } from '../rigs/device.ts';
import { repoFile, type Target } from '../engine/target.ts';

export default {
  maxBytes: 512,
  corpus: () => [repoFile('games/avatar/map.txt'), Buffer.from('\ufeffPříliš\r\n€ 😀\r\ud7ff\n')],
  run(input) {
    const isText = isUtf8(input) && !input.includes(0);
    const expected = isText ? new TextDecoder().decode(input).replace(/\r\n?/g, '\n') : undefined;
    const found = Device.with({ 'a.txt': input }).attempt((runtime) => runtime.readText('a.txt'));
    assert.equal(found, expected, 'the device and Node differ');
    return isText;
  },
} satisfies Target;

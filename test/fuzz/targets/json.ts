// The device's JSON reader, from the pack and from littlefs, against jsonc-parser, `JSON.parse` and the tools' reader.
import assert from 'node:assert/strict';
import { isUtf8 } from 'node:buffer';
import jsonc from 'jsonc-parser';
import { isObject, parseJsonFile } from '../../../tools/base/json-file.ts';
import { Device } from '../rigs/device.ts';
import { repoFile, repoPaths, type Target, unlessFault } from '../engine/target.ts';

/** How much of a loose file is read at once. */
const WINDOW_BYTES = 4096;
/** Where the device may refuse sound JSON. */
const LIMITS = /nested too deeply|a number is over|the (heap|arena) is full/;
const DIALECT = '\ufeff// é\r\n{"a":[-0.5e+3,true,false,null,],/* b */"\\u00e9\\n\\ud83d\\ude00":"€😀",}';

/** The input's value as plain JSON, if it is in the dialect. */
function reference(input: Buffer): string | undefined {
  const errors: jsonc.ParseError[] = [];
  const text = new TextDecoder().decode(input);
  const tree = jsonc.parseTree(text, errors, { allowTrailingComma: true });
  return errors.length || !tree ? undefined : JSON.stringify(jsonc.getNodeValue(tree));
}

function strictly(input: Buffer): string | undefined {
  try {
    return JSON.stringify(JSON.parse(input.toString()));
  } catch {
    return undefined;
  }
}

function read(device: Device): string | undefined {
  return device.attempt((runtime) => JSON.stringify(runtime.readJsonFile('a.json')));
}

export default {
  maxBytes: 1024,
  corpus: () => [
    Buffer.from(DIALECT),
    ...repoPaths(['boards', 'games/caravan', 'test/fixtures/stored'], /\.json$/).map(repoFile),
    repoFile('templates/topdown/game.json'),
  ],
  run(input) {
    const device = Device.with({ 'a.json': input });
    const found = read(device);
    const tools = unlessFault(() => JSON.stringify(parseJsonFile(input, 'a.json').root));
    if (LIMITS.test(device.refusal)) return false;
    const byte = /\(byte (\d+)\)/.exec(device.refusal)?.[1];
    assert.ok(found !== undefined || Number(byte) <= input.length, `no place in "${device.refusal}"`);

    // Only in a comment does the device pass bytes that are not UTF-8, and the tools never do.
    if (isUtf8(input)) {
      assert.equal(found, reference(input), 'the device and jsonc-parser differ');
      assert.equal(found, strictly(input) ?? found, 'the device and JSON.parse differ');
      assert.equal(tools, found && isObject(JSON.parse(found)) ? found : undefined, 'the tools differ');
    } else if (found !== undefined) {
      assert.equal(found, reference(input), 'the device and jsonc-parser differ');
      assert.ok(isUtf8(Buffer.from(jsonc.stripComments(input.toString('latin1')), 'latin1')), 'not UTF-8');
    }

    // Some inputs are moved, so that they straddle two windows. A BOM must stay first.
    const blanks =
      input.length % 16 || input[0] === 0xef ? 0 : Math.max(0, WINDOW_BYTES - (input.length >> 1));
    const loose = Buffer.concat([Buffer.alloc(blanks, ' '), input]);
    assert.equal(read(Device.with({}, { 'a.json': ['a', loose] })), found, 'littlefs and the pack differ');
    return found !== undefined;
  },
} satisfies Target;

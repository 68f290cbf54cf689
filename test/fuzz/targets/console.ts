// What a board prints, as `logs` and the first greeting read it. Where USB cuts it must not matter.
import assert from 'node:assert/strict';
import { isUtf8 } from 'node:buffer';
import { followConsole } from '../../../tools/device/console.ts';
import { consoleDecoder } from '../../../host-sim/console/console-text.ts';
import { ForeignDevice, requireKaluma, SilentDevice } from '../../../tools/device/identify.ts';
import { ScriptedPort } from '../rigs/scripted-port.ts';
import { inPieces, type Target } from '../engine/target.ts';

const portOf = (pieces: Buffer[]): ScriptedPort => new ScriptedPort(pieces.map(consoleDecoder()));

async function linesOf(pieces: Buffer[]): Promise<string[]> {
  const port = portOf(pieces);
  const lines: string[] = [];
  await followConsole(port, { onLine: (line) => lines.push(line), onNotice() {} }, () => !port.pieces.length);
  return lines;
}

/** Text as JerryScript prints it: each half of a surrogate pair is a character of its own. */
function cesu8(text: string): Buffer {
  const unitOf = (code: number) => Buffer.of(0xed, 0x80 | ((code >> 6) & 0x3f), 0x80 | (code & 0x3f));
  return Buffer.concat(
    text
      .split('')
      .map((unit) => (/[\ud800-\udfff]/.test(unit) ? unitOf(unit.charCodeAt(0)) : Buffer.from(unit))),
  );
}

export default {
  maxBytes: 512,
  corpus: () =>
    [
      "\x1b[0m> 'hello '+process.version\r\n\x1b[90m'hello 1.2.1 rp2'\x1b[0m\r\n",
      "'hello 1.2.1 rp2'\r\n> 'pg?'+picogame.fault\r\n'pg?out of heap'\r\n\x1b[2K\rkůň 😀\r\n\x1b7> \x1b8",
      `${'-'.repeat(47)}\r\n> ReferenceError: picogame\r\npicogame: error: no\r\n'hello 1.2.1 rp2'\r\n`,
    ].map(cesu8),
  async run(input) {
    const lines = await linesOf([input]);
    assert.deepEqual(await linesOf(inPieces(input)), lines, 'the cuts changed the lines');
    assert.ok(!lines.some((line) => /[\r\n]/.test(line)), 'a line holds a break');
    if (isUtf8(input)) {
      const text = `.${input}`;
      assert.equal(inPieces(cesu8(text)).map(consoleDecoder()).join(''), text, 'the text changed');
    }
    try {
      await requireKaluma(portOf(inPieces(input)), 3000);
      return true;
    } catch (error) {
      if (error instanceof ForeignDevice || error instanceof SilentDevice) return false;
      throw error;
    }
  },
} satisfies Target;

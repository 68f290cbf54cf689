import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import test from 'ava';
import { serialLines } from '../../host-sim/console/serial-lines.ts';
import { Emulator } from '../../host-sim/emulator/emulator.ts';
import ts from '../../tools/base/typescript.cjs';
import { readBoard } from '../../tools/bundle/board/board-file.ts';
import { BACK_ENDS, boot, testOn } from '../../tools/testing/index.ts';
import { cachedBootRom, requireFirmware } from '../../tools/uf2/firmware.ts';
import { flashImage } from '../../tools/uf2/flash-image.ts';
import { FIXTURES } from '../support/setup.ts';

const program = (name: string) => join(FIXTURES, 'programs', name);

/** Each round tries 19 random numbers and texts. Set the variable for a longer search. */
const ROUNDS = Number(process.env.PICOGAME_NUMBER_ROUNDS ?? 10);
const SCRIPT = `var ROUNDS = ${ROUNDS};${readFileSync(program('number-cases.js'), 'utf8')}`;

function linesOnNode(script: string): string[] {
  const lines: string[] = [];
  runInNewContext(script, { console: { log: (line: string) => lines.push(line) } });
  return lines;
}

function linesOnChip(script: string, bootRom?: Uint8Array): string[] {
  const flash = flashImage({ blob: script, pack: new Uint8Array() }, requireFirmware());
  const emulator = new Emulator({ flash, board: readBoard(), bootRom });
  const lines: string[] = [];
  emulator.onSerial = serialLines((line) => lines.push(line));
  emulator.runUntil(() => lines.at(-1) === 'done', 5000 + 500 * ROUNDS);
  return lines;
}

for (const [rom, isReal] of [
  ['the stand-in ROM', false],
  ['the real ROM', true],
] as const) {
  const bootRom = isReal ? cachedBootRom() : undefined;
  const declare = isReal && !bootRom ? test.skip : testOn('emu', test);
  declare(`arithmetic, conversions and numbers in text are Node's, on ${rom}`, (t) => {
    const results = (lines: string[]) => lines.filter((line) => line.includes(' = '));
    const printed = results(linesOnChip(SCRIPT, bootRom));
    const wrong = results(linesOnNode(SCRIPT)).flatMap((node, i) =>
      node === printed[i] ? [] : { node, chip: printed[i] },
    );
    t.deepEqual(wrong.slice(0, 20), []);
  });
}

/** What a game's `main.ts` prints on Node itself, with a `run` that does nothing. */
function printedByNode(name: string): string[] {
  const source = readFileSync(join(program(name), 'main.ts'), 'utf8').replace(/^import .*/, '');
  const english = `const { toLocaleString } = Number.prototype; Number.prototype.toLocaleString = function () { return toLocaleString.call(this, 'en') };`;
  return linesOnNode(
    `function run() {} class Scene {} ${english}${ts.transpile(source, { target: ts.ScriptTarget.ES2017 })}`,
  );
}

const PRINTED: Record<string, string[] | undefined> = {
  'nan-infinity': ['accuracy 0', 'isNaN guard true', 'kills 1'],
  tofixed: ['0,0,0 0.1,0.1 0.01'],
  numbers: undefined,
  'float-remainder': undefined,
  'sort-order': ['5,6,7,8,4,1,2,3', 'Cy,Ann,Bob', 'adam,bob,Émil,Zoe', '1,234,567'],
  'sort-missing-key': [
    'ties bob,di,ann,cy,ed,flo',
    'all equal ann,bob,cy,di,ed,flo',
    'missing key ann,bob,cy,di,ed,flo',
    'fractions 0.2,0.5,0.8',
    'localeCompare ann,bob,Čeněk,Cy,Dan',
    'one way 1,2,3,4,5',
  ],
};

for (const on of BACK_ENDS) {
  for (const [name, lines] of Object.entries(PRINTED)) {
    testOn(on, test)(`${name} prints what it should`, async (t) => {
      const game = await boot(program(name), { on });
      await game.step();
      t.deepEqual(game.console, lines ?? printedByNode(name));
    });
  }
}

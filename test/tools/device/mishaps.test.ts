// What a maker sees when a compiled game goes wrong, through the real build and on the emulator.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ava from 'ava';
import { serialLines } from '../../../host-sim/console/serial-lines.ts';
import { FlashMap } from '../../../runtime/core/board/flash-map.ts';
import { placeOfLine } from '../../../runtime/core/board/line-table.ts';
import { buildProject } from '../../../tools/build/build.ts';
import { forBoard, uncompiledIn } from '../../../tools/bytecode/program.ts';
import { push } from '../../../tools/device/push.ts';
import { testOn } from '../../../tools/testing/index.ts';
import { requireFirmware } from '../../../tools/uf2/firmware.ts';
import { FIXTURES } from '../../support/setup.ts';
import { Rig } from './rig.ts';

const test = testOn('emu', ava.serial);
const FOLDER = join(FIXTURES, 'programs/mishaps');
const SOURCE = readFileSync(join(FOLDER, 'mishaps.ts'), 'utf8').split('\n');
const LIMIT_MS = 5000;
const ERROR = /picogame: error/;

const lineOf = (name: string): number => SOURCE.findIndex((line) => line.endsWith(`// ${name}`)) + 1;

const rigs = new Map<boolean, Promise<Rig>>();

/** The one board that has this build. */
function rigOf(compile: boolean): Promise<Rig> {
  if (!rigs.has(compile)) rigs.set(compile, buildProject(FOLDER, { compile }).then(Rig.flashed));
  return rigs.get(compile)!;
}

/** Restarts the board, starts a mishap, and gives the lines that are printed up to one that matches. */
function linesOf(rig: Rig, name: string, last: RegExp): string[] {
  const lines: string[] = [];
  let hasEnded = false;
  rig.reboot();
  rig.emulator.onSerial = serialLines((line) => {
    lines.push(...(/(?:picogame:|starting) .*/.exec(line) ?? []));
    hasEnded ||= last.test(line);
  });
  rig.emulator.typeLine(`choose('${name}')`);
  rig.emulator.runUntil(() => hasEnded, LIMIT_MS);
  return lines;
}

test('all of the game but its generator is compiled', async (t) => {
  const { build } = await rigOf(true);
  const own = (await uncompiledIn(build, requireFirmware())).filter(
    ({ lines, why }) =>
      why !== 'it runs once' &&
      /^(main|mishaps)\.ts$/.test(placeOfLine(build.config.lines, lines[1])?.file ?? ''),
  );
  t.deepEqual(
    own.map(({ why }) => why),
    ['it is a generator'],
  );
});

for (const name of 'nested inlined callback comparator getter construct generator builtIn rethrown'.split(
  ' ',
)) {
  test(`the error of "${name}" has the same message, files and lines as with --no-compile`, async (t) => {
    const [compiled, reference] = [await rigOf(true), await rigOf(false)].map((rig) =>
      linesOf(rig, name, ERROR),
    );
    t.deepEqual(compiled, reference);
    t.regex(compiled[1], RegExp(`^picogame: at mishaps.ts:${lineOf(name)}, from `));
  });
}

test('a game that is too long to compile whole has its loops compiled, and runs the same', async (t) => {
  const [rig, reference, firmware] = [await rigOf(true), await rigOf(false), requireFirmware()];
  const sizeOf = async ({ build }: Rig) => (await forBoard(build, firmware)).blob.length;
  const [most, least] = [await sizeOf(rig), await sizeOf(reference)];
  // Text takes up flash as code would, and no time to compile.
  const textBytes = FlashMap.Engine - FlashMap.Program - most + (most - least) / 4;
  const texts = [...'abcdefgh'].map((letter) => `"${letter.repeat(textBytes / 8)}"`);
  const build = { ...rig.build, blob: `${rig.build.blob};global.texts=[${texts}];` };
  const withoutRoom = (await uncompiledIn(build, firmware))
    .filter(({ why }) => /no room/.test(why))
    .map(({ lines: [first, last] }) => build.blob.split('\n', last).slice(first, -1).join('\n'));
  t.true(withoutRoom.some(Boolean));
  t.deepEqual(
    withoutRoom.filter((text) => /\b(for|while)\(/.test(text)),
    [],
  );
  const mixed = await Rig.flashed(build);
  for (const name of ['callback', 'construct'])
    t.deepEqual(linesOf(mixed, name, ERROR), linesOf(reference, name, ERROR));
});

test('endless recursion is a RangeError, which the game reports with its line', async (t) => {
  const rig = await rigOf(true);
  t.deepEqual(linesOf(rig, 'recursion', ERROR), [
    'starting recursion',
    `picogame: at mishaps.ts:${lineOf('recursion')}`,
    'picogame: error: RangeError: Maximum call stack size exceeded',
  ]);
});

for (const name of ['hoard', 'chain']) {
  test(`running out of heap in "${name}" restarts the board, which names the line`, async (t) => {
    t.regex(
      linesOf(await rigOf(true), name, ERROR).at(-1)!,
      RegExp(
        `the game ran out of heap at mishaps.ts:${lineOf(name)} in tick \\d+, and the board restarted; it needed \\d+ bytes`,
      ),
    );
  });
}

for (const name of SOURCE.flatMap((line) => /^ {2}(spin\w*)\(/.exec(line)?.[1] ?? [])) {
  test(`a push stops a game that is stuck in "${name}"`, async (t) => {
    const rig = await rigOf(true);
    t.deepEqual(linesOf(rig, name, /starting /), [`starting ${name}`]);
    const port = rig.port();
    t.like(await push(port, rig.build), { status: { state: 'running' } });
    t.true(port.written.includes('\x03'));
  });
}

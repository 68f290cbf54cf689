import test, { type ExecutionContext } from 'ava';
import { DATA, FUNCTIONS } from '../../firmware/kaluma/addresses.ts';
import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import { buildProject } from '../../tools/build/build.ts';
import { compileProgram } from '../../tools/bytecode/program.ts';
import { testOn } from '../../tools/testing/index.ts';
import { requireFirmware } from '../../tools/uf2/firmware.ts';
import { FLASH_ADDRESS } from '../../tools/uf2/uf2.ts';
import { startEngine, symbols } from './bare-engine.ts';
import { tempFolder } from '../support/setup.ts';

const onChip = testOn('emu', test);

// Names of the engine's, of Kaluma's and of the program's; indexes; and each size at which the form changes.
const TEXTS = [
  ...[
    '',
    'a',
    ' ',
    '\0',
    '\x7f',
    '0',
    '7',
    '00',
    '-1',
    '1.5',
    'len',
    'gth',
    'length',
    'pinMode',
    'my name',
    '1st1',
  ],
  ...['134217727', '134217728', '4294967295', '4294967296', 'ž', 'žluť', '😀', 'twelve bytes'],
  ...[31, 32, 33, 255, 256, 257].map((bytes) => 'abc'.repeat(99).slice(0, bytes)),
];
const INTEGERS = [0, 9, 10, -1, -10, 65535, 65536, 81920, 99999999, 134217727, -134217728];

const ascii = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

// A text that is made in any way must equal its literal, and find the same property.
const SCRIPT = `globalThis.texts = ${ascii(TEXTS)};
globalThis.faults = () => {
  const faults = [], places = {};
  texts.forEach((text, place) => (places[text] = place));
  texts.forEach((text, place) => {
    const made = [text.split('').join(''), JSON.parse(JSON.stringify(text)), ('<' + text + '>').slice(1, -1)];
    for (const cut of [0, 1, 3, 12, text.length - 1]) made.push(text.slice(0, cut) + text.slice(cut));
    let byUnits = '';
    for (let i = 0; i < text.length; i++) byUnits += [text[i], text.charAt(i), String.fromCharCode(text.charCodeAt(i))][i % 3];
    for (const one of [...made, byUnits]) if (one !== text || places[one] !== place) faults.push(place);
  });
  return faults.join();
};`;

/** An engine that has run the script, from flash or else as text. */
async function engineFor(t: ExecutionContext, isInFlash: boolean) {
  const engine = startEngine();
  if (!isInFlash) return (engine.run(SCRIPT), engine);
  const build = await buildProject(tempFolder(t, { 'main.ts': '' }));
  const programAt = await compileProgram({ ...build, blob: SCRIPT }, requireFirmware());
  engine.call(FUNCTIONS.jerry_cleanup);
  engine.chip.flash.set(programAt(FLASH_ADDRESS + FlashMap.Program), FlashMap.Program);
  engine.call(FUNCTIONS.km_runtime_init, 1, 0);
  return engine;
}

for (const isInFlash of [true, false]) {
  const how = isInFlash ? "with a program's names" : "with Kaluma's names";

  onChip(`a text is the same string however it was made, ${how}`, async (t) => {
    const { run, figures, chip } = await engineFor(t, isInFlash);
    t.is(chip.read(DATA.lit_magic_string_ex_array) !== DATA.magic_string_items, isInFlash);
    t.is(run('faults()'), '');
    const before = figures();
    run('faults()');
    t.deepEqual(figures(), before);
    t.is(run('texts.map((text) => text.length).join()'), TEXTS.map(({ length }) => length).join());
    const numbers = [...INTEGERS, 4294967295, 2147483647, -2147483648, -2147483649, -0.5, 1e21];
    t.is(run(`${ascii(numbers)}.map((number) => '' + number + '|').join('')`), `${numbers.join('|')}|`);
    t.is(run(`var half = 'ab'.repeat(16500), whole = half + half; [whole.length, whole[65999]]`), '66000,b');
  });

  onChip(`\`repeat\` needs room for its text only once, ${how}`, async (t) => {
    const { run, figures } = await engineFor(t, isInFlash);
    const compare = `texts.every((text) => [1, 2, 3, 85, 86].every((count) => {
      const repeated = text.repeat(count), joined = Array(count).fill(text).join('');
      return repeated === joined && repeated.length === joined.length && { [joined]: true }[repeated];
    }))`;
    t.is(run(compare), 'true');
    const before = figures();
    run(compare);
    t.deepEqual(figures(), before);
    t.is(run(`((text) => [text.length, text.charCodeAt(79998)])('\\u017ex'.repeat(40000))`), '80000,382');
  });

  onChip(`compiled code's routines for strings agree with the engine, ${how}`, async (t) => {
    const { valueOf, call, chip, figures } = await engineFor(t, isInFlash);
    const scratch = call(symbols.allocateBlock, 400);
    const values = new Map<string | number, number>([
      ...TEXTS.map((text, place) => [text, valueOf(`texts[${place}]`)] as const),
      ...INTEGERS.map((integer) => [integer, integer << 4] as const),
    ]);
    const isText = (made: number, text: string): boolean => {
      const expected = valueOf(ascii(text));
      const isSame = call(FUNCTIONS.ecma_op_same_value, made, expected) !== 0;
      for (const value of [made, expected]) call(FUNCTIONS.ecma_free_value, value);
      return isSame;
    };
    const join = (parts: (string | number)[]): number => {
      parts.forEach((part, index) => chip.write(scratch + 4 * index, values.get(part)!));
      return call(symbols.joinStrings, scratch, parts.length);
    };
    const all = [...values.keys()];
    const lists = [[], ['len', '', 'gth'], ['7', 0, '00'], Array(8).fill(-134217728), all];
    lists.push(...all.flatMap((part, index) => [[part], [part, all[(7 * index + 3) % all.length]]]));
    t.deepEqual(
      lists.filter((parts) => !isText(join(parts), parts.join(''))),
      [],
    );
    const before = figures();
    for (const parts of lists) call(FUNCTIONS.ecma_free_value, join(parts));
    t.deepEqual(figures(), before);

    for (const text of TEXTS) {
      const at = call(symbols.asciiOf, values.get(text)!, scratch);
      const isIndex = String(Number(text) >>> 0) === text;
      t.is(at !== 0, !isIndex && Buffer.byteLength(text) === text.length, text);
      if (at) t.true(isText(call(symbols.asciiString, at, chip.read(scratch)), text), text);
    }
    for (const code of [0, 32, 48, 57, 69, 97, 127, 128, 382])
      t.true(isText(call(symbols.characterString, code), String.fromCharCode(code)), `${code}`);
  });
}

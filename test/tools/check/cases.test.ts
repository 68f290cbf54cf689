import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { boot } from '../../../tools/testing/index.ts';
import { checkProject } from '../../../tools/check/check.ts';
import { formatProblem } from '../../../tools/base/fault.ts';
import { formatGameJson } from '../../../tools/project/write/fmt.ts';
import { readProject } from '../../../tools/project/read/project.ts';
import { FIXTURES } from '../../support/setup.ts';

const pathOf = (name: string) => join(FIXTURES, 'json', `${name}.json`);
const textOf = (name: string) => readFileSync(pathOf(name), 'utf8');
const pictureOf = async (name: string) => (await (await boot(pathOf(name))).screen()).pixels;

const ERRORS: Record<string, RegExp> = {
  cp1250: /json:3:\d+: the text is not UTF-8/,
  'missing-comma': /json:19:\d+: .*syntax error/,
  'merge-conflict': /json:18:1: .*merge conflict/,
  'cut-short': /level 2 .*unexpected end of file/,
  'duplicate-key': / assets\.tiles\.legend.*twice/,
  'ragged-row': / levels\[0\]\.layers\[0\]\.rows\[1\]: .*7, expected 8/,
  'unknown-char': / levels\[0\]\.layers\[0\]\.rows\[1\]: "X"/,
  'goto-missing-level': / levels\[0\]\.zones\[1\]\.data\.goto: /,
  'asset-typo': / levels\[0\]\.layers\[1\]\.asset: /,
  'duplicate-level-name': / levels\[1\]\.name: /,
  'src-wrong-case': / assets\.hero\.src: .*"hero\.png"/,
  'sound-missing': / sounds\.jump\.src: /,
  'colour-hex': / levels\[0\]\.background: .*\[8, 12, 24\]/,
  'colour-out-of-range': / levels\[0\]\.background: /,
  'future-version': /version 3 is newer/,
};
const LIKE_BASE = ['bom', 'comments', 'trailing-commas', 'legend-unicode', 'unknown-keys', 'czech-text'];
const SOUND = ['base', 'legend-orientation', 'flag-never-set', ...LIKE_BASE];

test('every sample game.json passes or fails as its list says', async (t) => {
  const listed = readFileSync(join(FIXTURES, 'json/CASES.tsv'), 'utf8').match(/^[\w-]+(?=\.json\t)/gm)!;
  t.deepEqual([...listed].sort(), [...SOUND, ...Object.keys(ERRORS)].sort());
  for (const name of SOUND)
    t.like(
      await checkProject(pathOf(name)),
      { errors: [], levels: 2, usage: { packLimitBytes: 491_520 } },
      name,
    );
  for (const [name, expected] of Object.entries(ERRORS)) {
    t.regex((await checkProject(pathOf(name))).errors.map(formatProblem).join('\n'), expected);
  }
  const warningsOf = async (name: string) =>
    (await checkProject(pathOf(name))).warnings.map(formatProblem).join();
  t.regex(await warningsOf('flag-never-set'), /"rung" is tested but never set/);
  t.notRegex(await warningsOf('czech-text'), /glyph/);
});

test('the samples that differ only in dialect, and an unknown character, draw like the base', async (t) => {
  const base = await pictureOf('base');
  for (const name of [...LIKE_BASE, 'unknown-char']) t.deepEqual(await pictureOf(name), base, name);
});

test('fmt keeps the rows, comments, unknown keys and text of the samples', (t) => {
  const base = formatGameJson(textOf('base'));
  t.regex(base, /"rows": \[\n +"#\.\.\/\/\.\.\.",\n +"#\.{7}",\n +"#{8}"\n/);
  for (const name of ['bom', 'trailing-commas']) t.is(formatGameJson(textOf(name)), base);
  t.regex(
    formatGameJson(textOf('comments')),
    /"yard", \/\/ first level, "yard"\n.*\/\* two levels\n +so far \*\/\n "levels".*"#\.\.\/\/\.\.\."/s,
  );
  for (const name of ['unknown-keys', 'czech-text', 'legend-orientation']) {
    t.deepEqual(JSON.parse(formatGameJson(textOf(name))), JSON.parse(textOf(name)));
  }
  const { rows } = JSON.parse(textOf('legend-orientation')).levels[0].layers[0];
  t.is(JSON.parse(formatGameJson(textOf('legend-orientation'))).assets.tiles.legend[rows[0][4]], 2 | 256);
  t.deepEqual(readProject(pathOf('czech-text')).files.get('game.json'), readFileSync(pathOf('czech-text')));
});

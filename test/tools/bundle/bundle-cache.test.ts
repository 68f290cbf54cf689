import { readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ava from 'ava';
import { cachedBundle } from '../../../tools/bundle/bundle-cache.ts';
import { tempFolder } from '../../support/setup.ts';
import { standInGame } from './stand-in-runtime.ts';

// Each test moves PICOGAME_CACHE.
const test = ava.serial;

test('a bundle is reused until the content of an input, or what an import means, changes', async (t) => {
  const entries = join((process.env.PICOGAME_CACHE = tempFolder(t)), 'bundles');
  const { folder, sources } = standInGame(t, {
    'main.ts': `import { word } from './word'; console.log(word);`,
    'word/index.ts': `export const word = 'first';`,
  });
  const imported = join(folder, 'word/index.ts');
  t.true((await cachedBundle(sources)).sourcePaths.includes(imported));

  // Marking the entry shows whether the next answer comes from it.
  const entry = join(entries, readdirSync(entries)[0]);
  writeFileSync(entry, readFileSync(entry, 'utf8').replace('first', 'saved'));
  utimesSync(imported, 1, 1);
  t.regex((await cachedBundle(sources)).code, /saved/);

  const { atime, mtime } = statSync(imported);
  writeFileSync(imported, `export const word = 'other';`);
  utimesSync(imported, atime, mtime);
  t.regex((await cachedBundle(sources)).code, /other/);

  writeFileSync(join(folder, 'word.ts'), `export const word = 'nearer';`);
  t.regex((await cachedBundle(sources)).code, /nearer/);

  writeFileSync(entry, '{"cut short');
  t.regex((await cachedBundle(sources)).code, /nearer/);
});

test("a copy of a game takes the original's entry, and names its own files", async (t) => {
  const entries = join((process.env.PICOGAME_CACHE = tempFolder(t)), 'bundles');
  const files = { 'main.ts': `console.log(Date.now());` };
  await cachedBundle(standInGame(t, files).sources);
  const { folder, sources } = standInGame(t, files);
  const { warnings, sourcePaths } = await cachedBundle(sources);
  t.is(readdirSync(entries).length, 1);
  t.is(warnings[0].file, join(folder, 'main.ts'));
  t.true(sourcePaths.includes(join(folder, 'main.ts')));
});

test('a cache that cannot be written does not fail the build', async (t) => {
  process.env.PICOGAME_CACHE = join(tempFolder(t, { file: '' }), 'file');
  const { sources } = standInGame(t, { 'main.ts': `console.log('built');` });
  t.regex((await cachedBundle(sources)).code, /built/);
});

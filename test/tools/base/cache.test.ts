import { readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { convertPng } from '../../../tools/project/read/conversions.ts';
import { Shelf } from '../../../tools/base/cache.ts';
import { pngOf, tempFolder } from '../../support/setup.ts';

test.serial('a full shelf drops the entry that has gone longest unused, and no key is a path', (t) => {
  const folder = join((process.env.PICOGAME_CACHE = tempFolder(t)), 'two');
  const shelf = new Shelf('two', 2);
  for (const [index, key] of ['a', 'b'].entries()) {
    shelf.write(key, key);
    utimesSync(join(folder, key), index, index);
  }
  t.is(String(shelf.read('a')), 'a');
  shelf.write('../c', '{');
  t.deepEqual(readdirSync(folder), ['___c', 'a']);
  t.deepEqual([shelf.readJson('../c'), shelf.readJson('b')], [undefined, undefined]);
});

test.serial('a cache that cannot be written is no error', (t) => {
  process.env.PICOGAME_CACHE = join(tempFolder(t, { file: '' }), 'file');
  new Shelf('any', 1).write('a', 'a');
  t.is(new Shelf('any', 1).read('a'), undefined);
});

test.serial('a picture is converted again if it, its frames or its entry has changed', (t) => {
  const folder = join((process.env.PICOGAME_CACHE = tempFolder(t)), 'conversions');
  const first = convertPng(pngOf('rg'));
  t.deepEqual(convertPng(pngOf('rg')), first);
  t.is(readdirSync(folder).length, 1);
  writeFileSync(join(folder, readdirSync(folder)[0]), '{"base');
  t.deepEqual(convertPng(pngOf('rg')), first);
  t.notDeepEqual(convertPng(pngOf('gr')), first);
  t.notDeepEqual(convertPng(pngOf('rg'), { frameWidth: 1, frameHeight: 1, frames: 2 }), first);
});

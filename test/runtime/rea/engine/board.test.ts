import { readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import test from 'ava';
import { boot, testOn } from '../../../../tools/testing/index.ts';
import { openStory } from '../../../../runtime/rea/engine/index.ts';
import { PACKAGE_ROOT } from '../../../../tools/base/files.ts';
import { bytesSource } from '../../../../tools/rea/compiler/bytes-source.ts';
import { tempFolder } from '../../../support/setup.ts';
import { playOn } from './play-on.ts';
import { compile } from './reader.ts';

testOn('emu', test)('the engine reads a story on the board as it does in Node, across saves', async (t) => {
  const { bytes } = compile(
    readFileSync(new URL('../../../fixtures/stories/busy.rea', import.meta.url), 'utf8'),
  );
  const folder = tempFolder(t, { 'story.bin': bytes });
  const from = (path: string) => relative(folder, join(PACKAGE_ROOT, path));
  writeFileSync(
    join(folder, 'main.ts'),
    `import { run } from 'picogame-ts';
import { openStory } from '${from('runtime/rea/engine/index.ts')}';
import { flashSource } from '${from('runtime/rea/engine/flash-source.ts')}';
import { playOn } from '${from('test/runtime/rea/engine/play-on.ts')}';
declare const global: object;
const story = openStory(flashSource('story.bin'), { seed: 3 });
story.setContext('weather', 'wet');
story.start();
function step(move: number): unknown {
  if (move % 5 === 0) story.load(story.save());
  playOn(story, move);
  return [story.pause, story.resolveCard('ford')];
}
Object.assign(global, { step });
run(() => {});`,
  );
  const game = await boot(folder, { on: 'emu' });
  const story = openStory(bytesSource(bytes), { seed: 3 });
  story.setContext('weather', 'wet');
  story.start();
  for (const move of [0, 8, 3, 11, 3, 5, 4, 11, 3, 1, 20, 3, 12, 15, 3, 1, 11, 3, 3, 35]) {
    playOn(story, move);
    t.deepEqual(
      await game.evaluate(`step(${move})`),
      JSON.parse(JSON.stringify([story.pause, story.resolveCard('ford')])),
    );
  }
});

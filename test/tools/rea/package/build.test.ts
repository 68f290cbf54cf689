import { join } from 'node:path';
import test from 'ava';
import { zipSync } from 'fflate';
import { boot } from '../../../../tools/testing/index.ts';
import { buildCheckedProject } from '../../../../tools/check/checked-build.ts';
import { pngOf, tempFolder } from '../../../support/setup.ts';

const GREEN = 0x07e0;
const LEAF = pngOf(...Array(42).fill('g'.repeat(30)));
const CARD = '{define card leaf deck="tree", image="leaf.png" begin}\nIt falls.\n* [Catch it]\n{end card}\n';
const greenPixels = async (game) => (await game.screen()).pixels.filter((colour) => colour === GREEN).length;

test('an archive alone is a game, which shows its art', async (t) => {
  const archive = zipSync({ 'a.rea': Buffer.from(`${CARD}{play deck="tree"}`), 'leaf.png': LEAF });
  const folder = tempFolder(t, { 'tree.reast': archive, 'story.ts': 'not its own' });
  const game = await boot(join(folder, 'tree.reast'));
  await game.step(2);
  t.is(await greenPixels(game), 0);
  await game.play('a');
  await game.step(30);
  t.true((await greenPixels(game)) > 10_000);
});

test('a game with no code plays a card of its story from a zone', async (t) => {
  const level = {
    layers: [{ kind: 'sprite', name: 'player', asset: 'hero', pos: [16, 16] }],
    zones: [{ x: 40, y: 0, w: 200, h: 64, data: { script: 'card:leaf' } }],
  };
  const game = await boot(
    tempFolder(t, {
      'game.json': { assets: { hero: { type: 'sprite', src: 'hero.png', frame: [1, 1] } }, levels: [level] },
      'hero.png': pngOf('r'),
      'a.rea': CARD,
      'leaf.png': LEAF,
    }),
  );
  await game.step(2);
  t.is(await greenPixels(game), 0);
  await game.play('right*30');
  await game.step(30);
  t.true((await greenPixels(game)) > 10_000);
});

test("build refuses a story's errors", async (t) => {
  await t.throwsAsync(buildCheckedProject(tempFolder(t, { 'a.rea': '{play}' })), {
    message: /a\.rea:1:\d+: .*parse\/missing-deck-subject/,
  });
});

import { readFileSync } from 'node:fs';
import test from 'ava';
import type { BootOptions } from '../../../tools/testing/index.ts';
import { playground, project, testOnBoth } from '../../support/playground.ts';
import { plant, sealed, stored } from '../../support/save-disk.ts';

const FIXTURE = readFileSync(new URL('../../fixtures/stored/story-v1.bin', import.meta.url));

const sprite = (name: string) => ({ kind: 'sprite', asset: 'r', name, pos: [1, 2] });
const LEVELS = project(
  { name: 'town', layers: [sprite('player')] },
  {
    name: 'cave',
    worldSize: [1000, 240],
    camera: { target: 'player' },
    layers: [sprite('player'), sprite('gate')],
    effects: [{ if: 'gate_open', hide: ['gate'] }],
  },
  { name: 'credits', layers: [] },
);

async function start(options?: BootOptions) {
  const game = await playground({ 'game.json': LEVELS }, options);
  await game.evaluate('var game = new Game(), view = game.load(); 0');
  return game;
}

testOnBoth('the committed story restores its level, flags, effects, position and camera', async (t, on) => {
  const game = await start({ on, flags: ['from_before'] });
  await plant(game, 'story', FIXTURE);
  t.deepEqual(
    await game.evaluate(`var saved = readStory(game).data; view = restoreStory(game, saved);
      [view.name, Array.from(game.flags), view.named.gate.visible, view.named.player.x, view.scene.viewX, saved.extra]`),
    ['cave', ['gate_open'], false, 400.5, -240, { coins: 7 }],
  );
  await game.evaluate(`saveStory(game, view, { slot: 'again', extra: saved.extra })`);
  t.deepEqual(await stored(game, 'again'), FIXTURE);
});

test('a story can be saved at another position, or in a level with no player', async (t) => {
  const game = await start();
  const roundTrip = 'view = restoreStory(game, readStory(game).data)';
  t.is(
    await game.evaluate(`saveStory(game, view, { position: [9, 8] }); ${roundTrip}; view.named.player.y`),
    8,
  );
  t.is(await game.evaluate(`saveStory(game, game.load('credits')); ${roundTrip}; view.name`), 'credits');
  await t.throwsAsync(game.evaluate('saveStory(game, view, { position: [1] })'), { message: /two numbers/ });
});

test('a story whose level is gone, or that is newer, says so and is kept', async (t) => {
  const game = await start();
  const cases = [
    [
      '"version":1,"data":{"story":1,"level":"attic","flags":[]}}',
      'level-gone',
      /"attic", which the game no/,
    ],
    ['"version":1,"data":{"story":2}}', 'newer', /newer version/],
    ['"version":2,"data":{"story":1,"level":"town","flags":[]}}', 'newer', /newer version/],
  ] as const;
  for (const [body, problem, message] of cases) {
    await plant(game, 'story', sealed(body));
    t.like(await game.evaluate('[readStory(game), saveStory(game, view)]'), [{ problem }, { problem }]);
    t.regex(await game.evaluate('readStory(game).message'), message);
    t.deepEqual(await stored(game, 'story'), sealed(body));
    t.is(
      await game.evaluate('saveStory(game, view, { overwrite: true }); readStory(game).data.level'),
      'town',
    );
  }
  t.false(await game.evaluate('view.named.player.removed'));
});

test('a slot that holds anything but a story is damaged', async (t) => {
  const game = await start();
  const good = { story: 1, level: 'town', flags: [] };
  const changes = [
    { story: 0 },
    { level: 1 },
    { flags: 'a' },
    { flags: [1] },
    { position: null },
    { position: ['1', 2] },
  ];
  for (const data of [null, 5, {}, ...changes.map((change) => ({ ...good, ...change }))]) {
    t.is(
      await game.evaluate(`writeSave('story', ${JSON.stringify(data)}); readStory(game).problem`),
      'damaged',
    );
  }
  t.true(await game.evaluate('saveStory(game, view).ok'));
});

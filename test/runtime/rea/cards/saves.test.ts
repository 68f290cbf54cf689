import { readFileSync } from 'node:fs';
import test from 'ava';
import { boot, pictureDifference, type RunningGame } from '../../../../tools/testing/index.ts';
import { tempFolder } from '../../../support/setup.ts';
import { plant } from '../../../support/save-disk.ts';
import { read, tap } from './reading.ts';
import { textOf } from './screen-text.ts';

const fixture = (name: string) =>
  readFileSync(new URL(`../../../fixtures/stored/${name}`, import.meta.url), 'utf8');
const STORY = fixture('reading-v1.rea');
/** Turns the first level of hints on, and reads up to the hand. */
const TO_THE_HAND = 'b down down a down a b a';

const folderOf = (game: RunningGame) => `/saves/${game.build.config.id}`;
const savedData = async (game: RunningGame) =>
  JSON.parse(
    await game.evaluate(`new TextDecoder().decode(require('fs').readFile('${folderOf(game)}/reading'))`),
  ).data;

test('a reading saved by version 1 opens whole, and goes on as an unbroken one does', async (t) => {
  const unbroken = await read(t, STORY);
  await tap(unbroken, TO_THE_HAND);
  const resumed = await boot(tempFolder(t, { 'tale.rea': STORY }));
  await plant(resumed, 'reading', fixture('reading-v1.bin'), folderOf(resumed));
  await resumed.reset();
  await tap(resumed, 'a');
  t.regex(textOf(resumed), /Which way out\?/);
  t.falsy(pictureDifference(await resumed.screen(), await unbroken.screen()));

  for (const [buttons, text] of [
    ['a', /on day 2/],
    ['up a', /It is valid/],
    ['b x', /Rope ×2/],
    ['b down a', /Ashore/],
  ] as const) {
    for (const game of [resumed, unbroken]) await tap(game, buttons);
    t.regex(textOf(resumed), text);
    t.falsy(pictureDifference(await resumed.screen(), await unbroken.screen()));
  }
  const [{ hints, story }, whole] = [await savedData(resumed), (await savedData(unbroken)).story];
  t.like(
    { hints, ...story },
    {
      hints: 1,
      cards: whole.cards,
      state: { vars: whole.state.vars, bag: whole.state.bag, seed: whole.state.seed },
    },
  );
});

// What players already have on their boards. A change that fails here needs a new version, and a way to read the old.
import { readFileSync } from 'node:fs';
import test from 'ava';
import { boot, pictureDifference, type RunningGame } from '../../tools/testing/index.ts';
import { textsOf } from '../support/simulated.ts';
import { plant, sealed } from '../support/save-disk.ts';
import { excerpt } from './quest-film.ts';

const fixture = (name: string) =>
  readFileSync(new URL(`../fixtures/stored/${name}`, import.meta.url), 'utf8');
const QUEST = fixture('quest-story-v1.txt');
const CONTINUE = '-*3 a -*2';

async function bootWith(name: string, slot: string, content: string | Buffer): Promise<RunningGame> {
  const game = await boot(new URL(`../../games/${name}`, import.meta.url));
  await plant(game, slot, content, `/saves/${name}`);
  await game.reset();
  return game;
}

async function storedIn(game: RunningGame, path: string) {
  return JSON.parse(
    await game.evaluate(`new TextDecoder().decode(require('fs').readFile('/saves/${path}'))`),
  );
}

test("Quest's version 1 save opens in its language and its level, with its score", async (t) => {
  const game = await bootWith('quest', 'story', QUEST);
  await game.step(3);
  t.true(textsOf(game).includes('Pokračovat'));
  await game.play(CONTINUE);
  t.deepEqual(game.console, ['level cavern, score 700']);
});

test("the place, the flags and the checkpoint in Quest's version 1 save each take effect", async (t) => {
  const { data } = JSON.parse(QUEST);
  const screenOf = async (changes: object) => {
    const body = JSON.stringify({ version: 1, data: { ...data, ...changes } }).slice(1);
    const game = await bootWith('quest', 'story', sealed(body));
    await game.play(CONTINUE);
    return game.screen();
  };
  const whole = await screenOf({});
  t.is(pictureDifference(await screenOf({}), whole), undefined);
  for (const changes of [
    { position: undefined },
    { flags: data.flags.filter((flag: string) => flag !== 'cavern_lantern') },
    // The lantern that he stands at would be lit again, with sparks.
    { extra: { ...data.extra, checkpoint: 'start' } },
  ]) {
    t.truthy(pictureDifference(await screenOf(changes), whole), JSON.stringify(changes));
  }
});

test('Quest still saves in the shape of version 1', async (t) => {
  const shapeOf = (value: unknown): unknown =>
    Array.isArray(value)
      ? [shapeOf(value[0])]
      : typeof value === 'object'
        ? Object.entries(value!).map(([key, member]) => [key, shapeOf(member)])
        : typeof value;
  const game = await boot(new URL('../../games/quest', import.meta.url));
  await game.play(excerpt(0, 171));
  const saved = await storedIn(game, 'quest/story');
  t.deepEqual(shapeOf(saved), shapeOf(JSON.parse(QUEST)));
  t.like(saved, { version: 1, data: { story: 1, extra: { checkpoint: 'lantern' } } });
});

test("Minesweeper's version 1 save shows all three of its times on the title", async (t) => {
  const game = await bootWith('minesweeper', 'best', fixture('minesweeper-best-v1.txt'));
  await game.step(3);
  const times = textsOf(game).filter((text) => text.endsWith(' s'));
  t.deepEqual(times.map((text) => text.replace(/ +/, ' ')).sort(), [
    'Beginner 31 s',
    'Expert 240 s',
    'Intermediate 95 s',
  ]);
});

/** A table of Avatar's save as objects, with its beaten enemies last. */
function entitiesOf({ attributes, rows }: { attributes: string[]; rows: (unknown[] | null)[] }) {
  // Each tick works these out afresh, or has no use for them. A body's own state has its place and its look.
  const unused = ['x', 'y', 'look', 'restUntil'];
  const entityOf = (row: unknown[] | null) =>
    Object.fromEntries(
      [...attributes, 'body']
        .map((name, n) => [name, row![n]])
        .filter(([name]) => !unused.includes(`${name}`)),
    );
  return [...rows.filter(Boolean).map(entityOf), ...rows.filter((row) => !row)];
}

test("all of Avatar's version 1 save is still there when it is loaded and saved again", async (t) => {
  const contentOf = ({ data: { battle, effects } }) => ({
    battle: { ...battle, hero: entitiesOf(battle.hero), enemies: entitiesOf(battle.enemies) },
    effects,
  });
  const text = fixture('avatar-save-v1.txt');
  const game = await bootWith('avatar', 'save.txt', text);
  await game.play('-*2 down - a x - down a -');
  t.deepEqual(game.console, ['loaded: 19 enemies', 'paused', 'saved']);
  t.like(contentOf(await storedIn(game, 'avatar/save.txt')), contentOf(JSON.parse(text)));
});

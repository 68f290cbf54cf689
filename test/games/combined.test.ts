// Games that use much of the runtime at once, each with default settings.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';
import { boot, pictureDifference, testOn } from '../../tools/testing/index.ts';
import { textOf } from '../runtime/rea/cards/screen-text.ts';
import { tempFolder } from '../support/setup.ts';
import { readLinked } from './linked-caravan.ts';

const onEmulator = testOn('emu', test);

/** A copy of a project, with Caravan's story beside it. */
function withCaravan(t: ExecutionContext, project: string): string {
  const folder = tempFolder(t);
  for (const from of [project, 'games/caravan'])
    cpSync(join(PACKAGE_ROOT, from), folder, { recursive: true });
  return folder;
}

function edit(path: string, change: (text: string) => string): void {
  const text = readFileSync(path, 'utf8');
  if (change(text) === text) throw Error(`${path} has not the text to change`);
  writeFileSync(path, change(text));
}

/** Plays on the simulator and on the emulator, which must agree after each script. Gives the text on the screen. */
async function inStep(t: ExecutionContext, folder: string) {
  const games = [await boot(folder), await boot(folder, { on: 'emu' })];
  return {
    games,
    async play(keys: Parameters<(typeof games)[0]['play']>[0]): Promise<string> {
      for (const game of games) await game.play(keys);
      t.is(pictureDifference(await games[1].screen(), await games[0].screen()), undefined);
      t.deepEqual(games[1].console, games[0].console);
      return textOf(games[0]);
    },
  };
}

const TEMPLATE_MAIN = `import { buttons, Game, ListMenu, playMusic, readStory, run, saveStory, stockHero, StockPlayer, Story } from 'picogame-ts';
import { CardDirector } from 'picogame-ts/cards';
import * as scripts from './story.ts';
const game = new Game();
const director = new CardDirector();
const tale = new Story(director, game, scripts);
const player = new StockPlayer(tale, stockHero(game.player));
let menu: ListMenu | undefined;
console.log('saved before: ' + readStory(game).ok);
playMusic('theme.wav');
run(() => {
  if (!menu && buttons.pressed('y')) menu = new ListMenu(tale.view.scene, ['Save', 'Back']);
  if (!menu) return player.tick();
  const choice = menu.tick();
  if (choice === 0) console.log('saved: ' + saveStory(game, tale.view, { extra: director.story.save() }).ok);
  if (choice !== undefined) menu = undefined;
});`;

onEmulator("the top-down template plays with Caravan's story, music, a menu and saves", async (t) => {
  const folder = withCaravan(t, 'templates/topdown');
  cpSync(join(PACKAGE_ROOT, 'games/quest/theme.wav'), join(folder, 'theme.wav'));
  writeFileSync(join(folder, 'main.ts'), TEMPLATE_MAIN);
  edit(join(folder, 'game.json'), (text) =>
    text.replace('"script": "meetKeeper"', '"script": "deck:market"'),
  );
  const { games, play } = await inStep(t, folder);
  t.regex(await play('right*38 -*20'), /Take|Play/);
  await play('a -*20 a -*5 a -*5');
  await play('y -');
  await play('a -*2');
  t.true(new Set((await games[1].sound(100)).samples).size > 10);
  t.deepEqual(games[1].console, ['saved before: false', 'saved: true']);
  await games[1].reset();
  t.deepEqual(games[1].console, ['saved before: true']);
});

onEmulator('Quest plays with a Rea story', async (t) => {
  const folder = withCaravan(t, 'games/quest');
  edit(
    join(folder, 'rules.ts'),
    (text) =>
      `import { CardDirector } from 'picogame-ts/cards';\n${text.replace('new Director(', 'new CardDirector(')}`,
  );
  edit(join(folder, 'game.json'), (text) => {
    const json = JSON.parse(text);
    json.levels.find(({ name }) => name === 'meadow').zones[0].data = { script: 'deck:market' };
    return JSON.stringify(json);
  });
  const { games, play } = await inStep(t, folder);
  t.regex(await play('-*5 a -*30'), /Take|Play/);
  t.notRegex(await play('a -*20 a -*5 a -*5 right*20'), /Take|Play/);
  t.deepEqual(games[1].console, ['level meadow, score 0']);
});

onEmulator('Caravan plays over the link', async (t) => {
  t.like(await readLinked(tempFolder(t), 3), { wasLinked: true, difference: undefined });
});

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import fc from 'fast-check';
import { boot } from '../../../tools/testing/index.ts';
import { buildProject } from '../../../tools/build/build.ts';
import { makePack } from '../../../tools/uf2/pack.ts';
import { checkProject } from '../../../tools/check/check.ts';
import { readProject } from '../../../tools/project/read/project.ts';
import { tempFolder } from '../../support/setup.ts';
import { mutantsOf } from './mutants.ts';
import { SAMPLE_FILES, sampleGame } from './sample-game.ts';

const RUNS = Number(process.env.PICOGAME_RUNS ?? 500);

/** Uses all that a game's JSON says, with no flag set and with all of them. A fault is thrown or printed. */
const MAIN = `
  import { Director, Game, run, stockHero, Story } from 'picogame-ts';
  const game = new Game();
  const director = new Director();
  const story = new Story(director, game);
  stockHero(game.player);
  story.load();
  Object.assign(globalThis, { widthOf: (id: string) => game.asset(id).width });
  for (const flags of [[], ['rang', 'met']]) {
    for (const flag of flags) game.flags.add(flag);
    for (const level of game.levels) {
      const view = story.load(level);
      void [view.points, view.size];
      for (const { data } of view.zones) {
        if (!data || data.script) continue;
        director.start(data);
        director.tick();
        director.stop();
      }
    }
  }
  run(() => story.view.tick());`;

test('whatever passes check loads on the simulator, with its assets, zones and points', async (t) => {
  const folder = tempFolder(t, { ...SAMPLE_FILES, 'game.json': sampleGame() });
  const build = await buildProject(tempFolder(t, { 'main.ts': MAIN }));
  let passed = 0;
  const property = fc.asyncProperty(mutantsOf(sampleGame()), async (text) => {
    writeFileSync(join(folder, 'game.json'), text);
    if ((await checkProject(folder)).errors.length > 0) return;
    passed++;
    const pack = makePack(readProject(folder).files);
    const game = await boot({ ...build, pack: pack.bytes, packHash: pack.hash });
    await game.evaluate(`${JSON.stringify(Object.keys(JSON.parse(text).assets ?? {}))}.map(widthOf)`);
    if (game.console.length > 0) throw Error(game.console.join('\n'));
  });
  await fc.assert(property, { seed: 4, numRuns: RUNS, endOnFailure: true });
  t.true(passed > RUNS / 20 && passed < RUNS / 2, `${passed} of ${RUNS} passed`);
});

test('the fullest arena that passes still plays a dialog', async (t) => {
  const folder = tempFolder(t);
  const write = (capacity: number) => {
    const layers = [
      { kind: 'sprite', asset: 'a', name: 'player', pos: [0, 0] },
      ...Array(4).fill({ kind: 'particles', capacity }),
    ];
    const zones = [{ x: 0, y: 0, w: 9, h: 9, data: { ask: { lines: ['Is there room for this?'] } } }];
    const assets = { a: { type: 'rect', size: [2, 2], color: [9, 9, 9] } };
    writeFileSync(join(folder, 'game.json'), JSON.stringify({ assets, levels: [{ layers, zones }] }));
  };
  /** The value nearest to `failing` that passes. */
  const edge = async (passing: number, failing: number, set: (value: number) => void) => {
    while (Math.abs(passing - failing) > 1) {
      const middle = (passing + failing) >> 1;
      set(middle);
      if ((await checkProject(folder)).errors.length === 0) passing = middle;
      else failing = middle;
    }
    set(passing);
    return passing;
  };
  await edge(1, 4096, write);
  const game = await boot(folder);
  await game.play('-*4');
  t.deepEqual(game.console, []);
  t.true(new Set((await game.screen()).pixels).size > 2, 'the dialog is drawn');
});

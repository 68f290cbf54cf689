import { join } from 'node:path';
import test from 'ava';
import { BACK_ENDS, boot, pictureDifference, testOn } from '../../../tools/testing/index.ts';
import { buildProject } from '../../../tools/build/build.ts';
import { Fault } from '../../../tools/base/fault.ts';
import { PACKAGE_ROOT } from '../../../tools/base/files.ts';
import { DOTS } from '../../support/playground.ts';
import { pngOf, tempFolder } from '../../support/setup.ts';

const GAME = {
  format: 'picogame-project',
  version: 2,
  name: 'Žluťoučký',
  start: 'second',
  assets: {
    ...DOTS,
    hero: {
      type: 'sprite',
      src: 'hero.png',
      frame: [2, 2],
      frames: 2,
      animations: { walk: { frames: [1, 0], fps: 30 } },
    },
  },
  levels: [
    {
      name: 'first',
      title: 'První',
      background: [0, 0, 80],
      layers: [
        { kind: 'tilemap', asset: 'tiles', name: 'front', fg: true, grid: [[2, 259]], pos: [3, 3] },
        { kind: 'tilemap', asset: 'tiles', rows: ['rgb', 'b.r'] },
        { kind: 'sprite', asset: 'hero', name: 'player', pos: [400, 9], anim: 'walk', data: { lives: 3 } },
        { kind: 'group', asset: 'hero', tag: 'foes', anim: 'walk', instances: [[300, 20], [310, 20]] }, // prettier-ignore
        { kind: 'particles', name: 'sparks', size: 2 },
        { kind: 'hudlabel', name: 'score', pos: [20, 20], fg: [255, 255, 0] },
      ],
      camera: { target: 'player' },
      zones: [{ tag: 'door', x: 0, y: 0, w: 600, h: 9, data: { say: ['Ahoj, žluťoučký'] } }],
      points: [{ name: 'in', x: 330, y: 12 }],
      effects: [{ swap: [1, 2] }],
    },
    { name: 'second', layers: [{ kind: 'sprite', asset: 'g', pos: [1, 1] }] },
    {
      name: 'third',
      layers: [
        { kind: 'sprite', asset: 'r', name: 'constructor', pos: [1, 1] },
        { kind: 'sprite', asset: 'r', name: 'gate', tag: 'things', pos: [2, 1], data: { open: false } },
        { kind: 'sprite', asset: 'r', tag: 'things', pos: [3, 1], data: { coins: 2 } },
        { kind: 'tilemap', asset: 'tiles', name: 'ground', rows: ['r'] },
        { kind: 'particles', name: 'dust' },
        { kind: 'hudlabel', name: 'score' },
      ],
      camera: { axis: 'y', bounds: [0, 0, 400.5, 240] },
    },
  ],
};

const MAIN = `import { Game, Label, replayEffects, run, Sprite } from 'picogame-ts';
declare const global: { picogame: { usedArena(): number } };
const game = new Game();
Object.assign(global, { game });
for (const id of ${JSON.stringify(Object.keys(GAME.assets))}) game.asset(id);
let view = game.load();
const used = global.picogame.usedArena();
run((_dt, frame) => {
  if (frame % 3 === 0) return console.log(game.load('second').name, global.picogame.usedArena() - used);
  if (frame % 3 === 1) {
    view = game.load('first', 'in');
    replayEffects(view, game.flags);
    const { data, animation, bitmap } = view.sprite('player');
    const foes = view.group('foes').map((foe) => [foe.x, foe.tag, foe.animation]);
    const camera = Object.entries(view.camera!).sort();
    const map = [view.isSolid(2, 1), view.tileHas(1, 0, 'coin'), view.tilemap('front').turnAt(1, 0)];
    console.log(JSON.stringify([game.name, game.levels, view.title, view.size, camera, data, animation]));
    console.log(JSON.stringify([bitmap === game.asset('hero'), foes, map, view.inZone(1, 1)]));
    data!.lives = 0;
    view.label('score').text = 'frame ' + frame;
    view.particles('sparks').emit(350, 50, 9, 3);
    view.group('foes')[0].remove();
    view.map!.set(0, 1, 3, 4);
    new Sprite(view.scene, game.asset('b'), { x: 340, y: 5 });
    new Label(view.scene, 'mine');
  }
  view.tick();
  view.particles('sparks').tick();
  view.follow();
});
`;
const FILES = { 'game.json': GAME, 'main.ts': MAIN, 'hero.png': pngOf('rg.b', 'b.gr') };

for (const on of BACK_ENDS) {
  testOn(on, test)(
    'a shipped game draws and answers like the unshipped one, and leaks nothing',
    async (t) => {
      const folder = tempFolder(t, FILES);
      const [plain, shipped] = [await boot(folder, { on }), await boot(folder, { on, ship: true })];
      for (let frame = 0; frame < 7; frame++) {
        t.is(pictureDifference(await shipped.screen(), await plain.screen()), undefined, `frame ${frame}`);
        await plain.step();
        await shipped.step();
      }
      t.deepEqual(shipped.console, plain.console);
      t.regex(shipped.console[6], /"lives":3/);
      t.deepEqual(
        shipped.console.filter((line) => line.startsWith('second')),
        ['second 0', 'second 0'],
      );
    },
  );
}

/** Each is asked of a fresh `view` of the third level, so it is the first to want its handles. */
const QUESTIONS: [string, unknown][] = [
  ['Object.keys(view.named)', ['constructor', 'gate', 'ground', 'dust', 'score']],
  ['view.group("things").map((thing) => thing.data)', [{ open: false }, { coins: 2 }]],
  ['[view.sprite("gate") === view.group("things")[0], view.named.gate.data]', [true, { open: false }]],
  ['view.group("things")[0].remove(), view.map.remove(), [view.sprite("gate").removed, view.named.ground.removed]', [true, true]],
  ['view.scene.dispose(), [view.sprite("gate").removed, view.named.gate.data]', [true, { open: false }]],
  ['game.load("second"), Object.keys(view.named)', []],
  ['view.sprite("gate").tag = "new", game.load("third").group("new").length', 0],
  ['view.particles("dust").emit(0, 0, 2), JSON.parse(view.particles("dust").state)[1].length', 10],
  ['view.camera', { axis: 'y', bounds: [0, 0, 400.5, 240], mode: 'follow' }],
]; // prettier-ignore

test('a shipped level gives the same handles, whichever is wanted first', async (t) => {
  const folder = tempFolder(t, FILES);
  for (const ship of [false, true]) {
    const game = await boot(folder, { ship });
    for (const [question, answer] of QUESTIONS) {
      t.deepEqual(await game.evaluate(`var view = game.load('third'); ${question}`), answer, question);
    }
    await t.throwsAsync(game.evaluate('view.map.tileset.dispose()'), { message: /still has/ });
    await t.throwsAsync(game.evaluate('view.sprite("toString")'), {
      message: /use one of: constructor, gate$/,
    });
  }
});

test('a member of data that is called __proto__ is shipped like any other', async (t) => {
  const layers = [
    { kind: 'sprite', asset: 'r', name: 'odd', pos: [0, 0], data: JSON.parse('{"__proto__":7}') },
  ];
  const files = { 'game.json': { ...GAME, start: undefined, levels: [{ layers }] } };
  const main = `import { Game, run } from 'picogame-ts';
    console.log(JSON.stringify(new Game().load().sprite('odd').data));
    run(() => {});`;
  const game = await boot(tempFolder(t, { ...FILES, ...files, 'main.ts': main }), { ship: true });
  t.deepEqual(game.console, ['{"__proto__":7}']);
});

test('a shipped build has a bank in place of game.json, with cells in place of rows', async (t) => {
  const { pack } = await buildProject(tempFolder(t, FILES), { ship: true });
  const text = Buffer.from(pack).toString('latin1');
  t.regex(text, /game\.bank/);
  t.notRegex(text, /game\.json|"rows"|"grid"/);
});

testOn('emu', test)('Quest gives the same frames shipped and unshipped', async (t) => {
  const folder = join(PACKAGE_ROOT, 'games/quest');
  const [plain, shipped] = [await boot(folder, { on: 'emu' }), await boot(folder, { on: 'emu', ship: true })];
  const seen = new Set<string>();
  for (const keys of ['-*3', 'a -*20', 'right*20', 'a -*3', 'right+a*12', 'right*20', 'a -*3', 'right*20']) {
    await plain.play(keys);
    await shipped.play(keys);
    const picture = await shipped.screen();
    t.is(pictureDifference(picture, await plain.screen()), undefined, `frame ${plain.frame}`);
    seen.add(picture.pixels.join());
  }
  t.true(seen.size > 4);
});

test('a level that the device would refuse stops the build', async (t) => {
  const levels = [
    { name: 'second', layers: [{ kind: 'tilemap', asset: 'tiles', rows: Array(400).fill('r'.repeat(400)) }] },
  ];
  const folder = tempFolder(t, { ...FILES, 'game.json': { ...GAME, levels } });
  await t.throwsAsync(buildProject(folder, { ship: true }), { instanceOf: Fault, message: /400x400/ });
});

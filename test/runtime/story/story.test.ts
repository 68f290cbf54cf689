import test from 'ava';
import { look, testOnBoth } from '../../support/playground.ts';
import { flagsOf, level, shown, stage, walkTo, zone } from './story-stage.ts';

const WHERE = '[tale.view.name, tale.player.x]';

testOnBoth('say shows its first matching variant, and sets its flag when the box closes', async (t, on) => {
  const say = [
    { if: ['met', '!rude'], lines: ['Again?'] },
    { lines: ['Elder:', 'Hello.'], set: 'met' },
  ];
  const game = await stage([level('town', { zones: [zone(10, { say })] })], '{}', { on });
  await walkTo(game, 10);
  t.deepEqual(await shown(game), ['Elder:\nHello.', 'A']);
  t.deepEqual(await flagsOf(game), []);
  await game.play('a -*3');
  t.deepEqual(await flagsOf(game), ['met']);
  t.deepEqual(await shown(game), [], 'standing in the zone does not fire it again');
  await walkTo(game, 0);
  await walkTo(game, 10);
  t.deepEqual(await shown(game), ['Again?', 'A']);
});

test('say takes strings as one box, a string as a variant, and shows nothing with no match', async (t) => {
  const never = { if: 'never', lines: ['No.'] };
  const says = [['One', 'Two'], [never, 'Plain', 'Later'], [never], 'Bare'];
  const game = await stage([level('town', { zones: says.map((say, i) => zone(10 + i * 10, { say })) })]);
  const seen = [];
  for (const x of [10, 20, 30, 40]) {
    await walkTo(game, x);
    seen.push((await shown(game))[0]);
    await game.play('a -');
  }
  t.deepEqual(seen, ['One\nTwo', 'Plain', undefined, 'Bare']);
});

testOnBoth('ask sets its flag on A alone, replays effects before yes, and then shows done', async (t, on) => {
  const ask = { lines: ['Pull?'], set: 'open', yes: ['Clunk.'], no: ['Wise.'], done: ['Stuck.'] };
  const town = level('town', {
    layers: [{ kind: 'tilemap', asset: 'tiles', rows: ['.r'] }],
    zones: [zone(10, { ask })],
    effects: [{ if: 'open', swap: [1, 3] }],
  });
  const game = await stage([town], '{}', { on });
  await walkTo(game, 10);
  t.deepEqual(await shown(game), ['Pull?', 'B No', 'A Yes']);
  await game.play('b');
  t.deepEqual([await shown(game), await look(game, 2, 1)], [['Wise.', 'A'], ['gr']]);
  await game.play('a');
  await game.evaluate('tale.leave()');
  await game.play('-*2 a+b');
  t.deepEqual([await shown(game), await look(game, 2, 1)], [['Clunk.', 'A'], ['gb']]);
  await game.play('a');
  await game.evaluate('tale.leave()');
  await game.step(2);
  t.deepEqual(await shown(game), ['Stuck.', 'A']);
});

test('a zone does only the first of script, say, ask and goto, and its if guards only goto', async (t) => {
  const goto = { goto: 'town', if: 'never' };
  const ask = { ...goto, ask: { lines: 'Ask', buttons: ['Ano', 'Ne'] } };
  const say = { ...ask, say: ['Say'] };
  const all = [
    { ...say, script: 'scene' },
    { ...say, script: '' },
    ask,
    goto,
    { ...goto, denied: ['Shut.'] },
  ];
  const zones = all.map((data, i) => zone(10 + i * 10, data));
  const game = await stage([level('town', { zones })], '{ *scene(d) { yield* d.text("Script"); } }');
  const seen = [];
  for (const { x } of zones) {
    await walkTo(game, x);
    seen.push((await shown(game)).join('|'));
    await game.play('a -');
  }
  t.deepEqual(seen, ['Script|A', 'Say|A', 'Ask|B Ne|A Ano', 'The way is barred.|A', 'Shut.|A']);
});

const DOORS = [
  level('town', { zones: [zone(10, { goto: ['cave', 'door'] })] }),
  level('cave', {
    layers: [{ kind: 'sprite', asset: 'r', name: 'bat', pos: [5, 5] }],
    zones: [zone(20, { say: ['Dark.'] })],
    points: [{ name: 'door', x: 22, y: 0 }],
    effects: [{ hide: ['bat'] }],
  }),
];

testOnBoth('goto fades out and in, replays effects, and fires no zone on arrival', async (t, on) => {
  const game = await stage(DOORS, '{}', { on });
  await game.evaluate('tale.player.x = 10');
  const steps: unknown[] = [];
  await game.play(
    '-*12',
    async () => void steps.push(await game.evaluate('tale.view.name[0] + d.fade.level')),
  );
  t.is(steps.join(' '), 't0 t4 t8 t12 t16 c16 c12 c8 c4 c0 c0 c0');
  t.deepEqual(await game.evaluate(`[${WHERE}, busy, tale.view.named.bat.visible]`), [
    ['cave', 22],
    false,
    false,
  ]);
  await walkTo(game, 0);
  await walkTo(game, 22);
  t.deepEqual(await shown(game), ['Dark.', 'A']);
});

test("a game's own loop can serve pending, and calling enter only between scripts fires nothing", async (t) => {
  const game = await stage(DOORS);
  await game.evaluate(`var view = tale.view; run(() => {
    if (!d.tick()) tale.enter(view, view.named.player.x, 0);
    if (d.pending) {
      view = game.load(...d.pending); d.pending = undefined; d.retarget(view.scene); tale.effects(view);
    }
  })`);
  await walkTo(game, 10);
  await game.step(20);
  t.deepEqual(await game.evaluate('[view.name, view.named.player.x, d.active]'), ['cave', 22, false]);
});

test('a zone that the game starts in fires, unless the story is told to settle', async (t) => {
  const levels = [level('town', { zones: [zone(0, { say: ['Once upon a time'] })] })];
  const [fresh, restored] = [await stage(levels), await stage(levels)];
  await restored.evaluate('tale.settle()');
  for (const game of [fresh, restored]) await game.step(3);
  t.deepEqual([await shown(fresh), await shown(restored)], [['Once upon a time', 'A'], []]);
});

test('entering while a script runs uses up the edge, and data of no story takes no tick', async (t) => {
  const game = await stage([level('town', { zones: [zone(10, { say: ['Hi'] }), zone(20, { damage: 2 })] })]);
  await game.evaluate('d.start(d.wait(3))');
  await walkTo(game, 10);
  await game.step(6);
  t.deepEqual(await shown(game), []);
  await game.evaluate('tale.player.x = 20');
  await game.step();
  t.false(await game.evaluate('busy'));
});

testOnBoth('a script starts on the next tick, alone, and is active through its last step', async (t, on) => {
  const scripts = '{ *scene(d) { console.log("in"); yield* d.wait(2); console.log("out"); } }';
  const game = await stage([level('town')], scripts, { on });
  const starts = '[d.has("scene"), d.has("constructor"), d.start("scene"), d.start("scene")]';
  t.deepEqual(await game.evaluate(starts), [true, false, true, false]);
  t.deepEqual(game.console, []);
  const steps: unknown[] = [];
  await game.play('-*4', async () => void steps.push(`${await game.evaluate('busy')} ${game.console}`));
  t.deepEqual(steps, ['true in', 'true in', 'true in,out', 'false in,out']);
});

test('start takes a function, a generator, a registered name and zone data', async (t) => {
  const game = await stage([level('town')]);
  await game.evaluate('d.on("named", function* (d) { d.set("name"); })');
  const kinds = ['(d) => d.set("plain")', '(function* () { d.set("generator"); })()', '"named"'];
  for (const what of [...kinds, '{ say: [{ set: "data" }] }']) {
    await game.evaluate(`d.start(${what})`);
    await game.step();
  }
  t.deepEqual(await flagsOf(game), ['plain', 'generator', 'name', 'data']);
});

test('setting and clearing a flag both replay effects', async (t) => {
  const effects = [
    { if: 'gone', hide: ['player'] },
    { if: '!gone', show: ['player'] },
  ];
  const game = await stage([level('town', { effects })]);
  const state = '[d.ev("gone"), game.flags.has("gone"), tale.player.visible]';
  t.deepEqual(await game.evaluate(`d.evSet("gone"); ${state}`), [true, true, false]);
  t.deepEqual(await game.evaluate(`d.evClear("gone"); ${state}`), [false, false, true]);
});

const FAULTY_SCRIPTS = `{
  *boom(d) { yield* d.fadeOut(16); throw Error("no sword"); },
  *starless(d) { yield d.text("Hi"); },
  async hasty() { throw Error("unseen"); },
  *twice(d) { try { yield* d.fadeOut(16); yield d.wait(1); } finally { throw Error("again"); } },
}`;

const FAULTS: [unknown, string][] = [
  [{ script: 'boom' }, 'no sword'],
  [{ script: 'starless' }, 'write yield*, with its star'],
  [{ script: 'bom' }, 'unknown script "bom"; use one of: boom, starless, hasty, twice'],
  [{ script: 'hasty' }, 'write function*, not async'],
  [{ script: 'twice' }, 'write yield*, with its star'],
  [{ goto: 'moon' }, 'unknown level "moon"; use one of: town, broken'],
  [{ goto: ['broken'] }, 'game.json: level 2 (broken): background must be [r, g, b], each from 0 to 255'],
  [{ say: [7] }, 'a variant of say must be an object'],
  [{ say: [{ lines: [1] }] }, 'lines must be a string or a list of strings'],
  [{ say: [{ text: 'Hi' }] }, 'lines must be given'],
  [{ ask: ['Well?'] }, 'ask must be an object'],
  [{ ask: { set: 'x' } }, 'ask.lines must be given'],
  [{ ask: { lines: ['Well?'], set: true } }, 'ask.set must be a string or a list of strings'],
  [{ goto: 'town', if: [null] }, 'if must be a string or a list of strings'],
  ['hello', 'data must be an object'],
];

testOnBoth('each fault of a zone gives a notice and a console line, and play goes on', async (t, on) => {
  const zones = FAULTS.map(([data], i) => zone(10 + i * 10, data));
  const levels = [level('town', { zones }), level('broken', { background: 'red' })];
  const game = await stage(levels, FAULTY_SCRIPTS, { on });
  for (const [i, { x, tag }] of zones.entries()) {
    const message = `level town, zone ${tag}: ${FAULTS[i][1]}`;
    await walkTo(game, x);
    await game.step(5);
    const place = message.endsWith('no sword') ? ['picogame: at main.ts:6'] : [];
    // Kaluma itself reports the rejected promise.
    const lines = game.console.splice(0).filter((line) => !line.startsWith('Uncaught (in promise)'));
    t.deepEqual(lines, [...place, `picogame: story: ${message}`]);
    t.is((await shown(game))[0].replaceAll('\n', ' '), message);
    await game.play('a -');
    t.deepEqual(await game.evaluate(`[${WHERE}, busy, d.fade.level]`), [['town', x], false, 0]);
  }
});

test("a goto to an unknown point arrives at the level's own start, and says so", async (t) => {
  const town = level('town', { zones: [{ ...zone(10, { goto: ['cave', 'dor'] }), tag: undefined }] });
  const game = await stage([town, DOORS[1]]);
  await walkTo(game, 10);
  await game.play('-*5 a -');
  t.deepEqual(game.console, [
    'picogame: story: level town, zone at 10,0: unknown point of level cave "dor"; use one of: door',
  ]);
  t.deepEqual(await game.evaluate(`[${WHERE}, busy, d.fade.level]`), [['cave', 0], false, 0]);
});

testOnBoth(
  'a script may stop itself and start another, and a plain one may return anything',
  async (t, on) => {
    const scripts = `{
    *first(d) { try { d.stop(); d.start("second"); yield; console.log("late"); } finally { console.log("left"); } },
    second: (d) => (console.log(d.game.levels[0]), 7),
  }`;
    const game = await stage([level('town')], scripts, { on });
    await game.evaluate('d.start("first")');
    await game.step(4);
    t.deepEqual([game.console, await game.evaluate('busy')], [['left', 'town'], false]);
  },
);

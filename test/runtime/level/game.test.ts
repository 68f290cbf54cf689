import test from 'ava';
import { boot } from '../../../tools/testing/index.ts';
import {
  buildWith,
  bytesOf,
  DOTS,
  type Files,
  look,
  pal8,
  playground,
  project,
  testOnBoth,
} from '../../support/playground.ts';

const map = (rows: string[], more = {}) => ({ kind: 'tilemap', asset: 'tiles', rows, ...more });
const sprite = (asset: string, x: number, y = 0, more = {}) => ({
  kind: 'sprite',
  asset,
  pos: [x, y],
  ...more,
});

async function loaded(json: Files[string], { on = 'sim' as 'sim' | 'emu', files = {} } = {}) {
  const game = await playground({ 'game.json': json, ...files }, { on });
  await game.evaluate('var game = new Game(); var view = game.load(); 0');
  return game;
}

testOnBoth(
  'a BOM, CRLF, comments, trailing commas, unknown keys and any key order are read',
  async (t, on) => {
    const text = `\ufeff// A game\r\n{ "levels": [ /* "name": "no" */
    { "layers": [{ "rows": ["r/🌲\\u0067", "}]//",], "legend": { "r": 1, "g": 2, "🌲": 3, "}": 1 }, "x": [{}],
      "asset": "tiles", "kind": "tilemap", },], "name": "dvůr", "editor": { "name": "no" } },
    { "layers": [] },\r\n], "extra": { "levels": [1] }, "assets": ${JSON.stringify(DOTS)}, "size": [64, 48], }\r\n// end`;
    const game = await loaded(text, { on });
    t.deepEqual(await game.evaluate('[game.levels, game.start, game.size]'), [
      ['dvůr', 'level2'],
      'dvůr',
      [64, 48],
    ]);
    t.deepEqual(await look(game, 5, 2), ['r.bg.', 'r....']);
  },
);

test('a version 1 scene is a game of one level', async (t) => {
  const game = await loaded({ format: 'picogame-scene', name: 'yard', layers: [map(['gr'])], assets: DOTS });
  t.deepEqual(await game.evaluate('game.levels'), ['yard']);
  t.deepEqual(await look(game, 3, 1), ['gr.']);
});

test('a grid wins over rows, and its first row sets the width', async (t) => {
  const game = await loaded(
    project({ layers: [map(['bbb'], { grid: [[1, 2], [3], [1, 1, 1]], pos: [1, 0] })] }),
  );
  t.deepEqual(await look(game, 4, 3), ['.rg.', '.b..', '.rr.']);
});

testOnBoth('every asset type is drawn, from the pack and from loose files alike', async (t, on) => {
  const picture = (src: string, more = {}) => ({ type: 'sprite', src, frame: [2, 1], ...more });
  const assets = {
    keyed: picture('a.b.png'),
    unkeyed: { type: 'bitmap', src: 'opaque.png', size: [2, 1] },
    rekeyed: picture('a.b.png', { transparent: 1 }),
    gap: { type: 'tileset_color', tile: [1, 1], colors: { 2: [255, 0, 0] } },
    inline: { type: 'pal8_inline', width: 2, height: 1, data: 'AAE=', palette: [0, 0xe007] },
  };
  const layers = Object.keys(assets).map((id, y) => sprite(id, 0, y, { frame: id === 'gap' ? 1 : 0 }));
  const files = {
    'game.json': { assets, levels: [{ background: [0, 0, 255], layers }] },
    'a.b.pal8': pal8(['01']),
    'opaque.pal8': pal8(['01'], { flags: 0 }),
  };
  for (const game of [await playground(files, { on }), await playground({}, { on, files: bytesOf(files) })]) {
    await game.evaluate('new Game().load(), 0');
    t.deepEqual(await look(game, 2, 5), ['br', '.r', '.b', 'mb', 'bg']);
  }
});

test('layers keep their order, with fg maps above sprites and below labels', async (t) => {
  const label = { kind: 'hudlabel', name: 'hud', pos: [3, 0], bg: [0, 0, 255] };
  const layers = [
    label,
    map(['.ggg'], { fg: true }),
    sprite('b', 0),
    map(['r.r.']),
    sprite('b', 2),
    sprite('r', 4),
  ];
  const game = await loaded(project({ layers }, { layers: [label, sprite('r', 4)] }));
  await game.evaluate(`view.label('hud').text = ' '`);
  t.deepEqual(await look(game, 5, 1), ['rggbb']);
  t.deepEqual(await game.evaluate('[view.isSolid(0, 0), view.tileHas(1, 0, "coin")]'), [true, false]);
  await game.evaluate(`game.load('level2').label('hud').text = ' '`);
  t.deepEqual(await look(game, 5, 1), ['...br']);
});

testOnBoth('a sprite gets its position, anchor, frame, angle, animation, tag and data', async (t, on) => {
  const assets = { ...DOTS, tiles: { ...DOTS.tiles, animations: { spin: { frames: [3, 1], fps: 30 } } } };
  const layers = [
    sprite('tiles', 1.002, -0.002, { name: 'a', anchor: [0.3, 1], frame: 2, angle: -0.5, data: { hp: [3] } }),
    { kind: 'group', asset: 'tiles', tag: 'foes', anim: 'spin', instances: [[5, 6], [7, 8]] }, // prettier-ignore
    sprite('r', 9, 1e-7, { name: 'b', tag: 'foes', anim: null }),
  ];
  const game = await loaded({ assets, levels: [{ layers }] }, { on });
  t.deepEqual(await game.evaluate('var a = view.named.a; [a.x * 256, a.y * 256, a.anchor, a.frame, a.angle, a.data]'), [
    257, -1, [77 / 256, 1], 2, -1, { hp: [3] },
  ]); // prettier-ignore
  const foes = `view.group('foes').map((s) => [s.x, s.y, s.frame, s.tag, s === view.named.b].join())`;
  t.deepEqual(await game.evaluate(foes), ['5,6,3,foes,false', '7,8,3,foes,false', '9,0,0,foes,true']);
  t.deepEqual(await game.evaluate(`view.tick(); view.group('foes').map((s) => s.frame)`), [1, 1, 0]);
});

test('each load starts from the authored state, and puts the player on the point', async (t) => {
  const points = [{ name: 'door', x: 1, y: 1 }, { name: 'door', x: 7, y: 9, data: { side: 'left' } }]; // prettier-ignore
  const game = await loaded(
    project({ layers: [map(['rg']), sprite('b', 3, 0, { name: 'player', data: { hp: 3 } })], points }),
  );
  await game.evaluate(`view.named.player.data.hp = 0; view.swapTiles(1, 3); view.setTileProp(2, 'solid'); 0`);
  const state = `[view.map.get(0, 0), view.isSolid(1, 0), view.named.player.data.hp, view.named.player.x]`;
  t.deepEqual(await game.evaluate(state), [3, true, 0, 3]);
  t.deepEqual(await game.evaluate(`view = game.load('level1', 'door'); ${state}`), [1, false, 3, 7]);
  t.deepEqual(await game.evaluate(`view = game.load('level1', 'nowhere'); ${state}`), [1, false, 3, 3]);
  t.deepEqual(await game.evaluate(`view.point('door').data`), { side: 'left' });
});

testOnBoth('the first zone that holds a place is found, with its data', async (t, on) => {
  const zones = [
    { tag: 'a', x: 0, y: 0, w: 10, h: 10, data: {} },
    { tag: 'b', x: 5, y: 0, w: 10, h: 10, data: { say: ['Jdi dál. }]'] } },
  ];
  const game = await loaded(project({ layers: [], zones }), { on });
  const found = await game.evaluate(
    `[[5, 0], [10, 9], [5, 5, 'b'], [15, 0], [0, 10]].map((p) => (view.inZone(...p) || {}).tag || '')`,
  );
  t.deepEqual(found, ['a', 'b', 'b', '', '']);
  t.deepEqual(await game.evaluate('view.zones.map((zone) => zone.data || 0)'), [0, zones[1].data]);
});

test('tileXY counts from the primary map’s corner, or in 16s with no map', async (t) => {
  const game = await loaded(project({ layers: [map(['r'], { pos: [4, 2] })] }, { layers: [] }));
  t.deepEqual(await game.evaluate(`[view.tileXY(3.5, 7), game.load('level2').tileXY(33, -1)]`), [[-1, 5], [2, -1]]); // prettier-ignore
});

test('the camera follows along its axes, within bounds that default to the world', async (t) => {
  const level = (camera: object, more = {}) => ({
    layers: [sprite('r', 500.5, 700, { name: 'p' })],
    camera,
    ...more,
  });
  const game = await loaded(
    project(
      level({ target: 'p' }, { worldSize: [1000, 1000] }),
      level({ target: 'p', axis: 'xy', bounds: [0, 0, 600, 100] }),
      level({ target: 'p', axis: 'xy' }, { zones: [{ x: 0, y: 0, w: 550, h: 5 }] }),
      level({}),
    ),
  );
  const views =
    'game.levels.map((name) => { const v = game.load(name); v.follow(); return [v.scene.viewX, v.scene.viewY].join(); })';
  t.deepEqual(await game.evaluate(views), ['-340,0', '-280,0', '-230,-468', '0,0']);
});

test('effects apply in order while their conditions hold', async (t) => {
  const effects = [
    { if: 'open', swap: [1, 2], solid: [2], hide: ['gate', 'nobody'] },
    { if: ['open', '!late'], swap: [2, 3] },
    { if: '', swap: [3, 0] },
  ];
  const game = await loaded(project({ layers: [map(['r']), sprite('r', 1, 0, { name: 'gate' })], effects }));
  const after = async (flags: string[]) => {
    await game.evaluate(`replayEffects(view = game.load(), new Set(${JSON.stringify(flags)}))`);
    return [...(await look(game, 2, 1)), await game.evaluate('view.isSolid(0, 0)')];
  };
  t.deepEqual(await after([]), ['rr', true]);
  t.deepEqual(await after(['open']), ['b.', false]);
  t.deepEqual(await after(['open', 'late']), ['g.', true]);
});

testOnBoth('a loose game.json longer than the reader’s window plays after a reset', async (t, on) => {
  const game = await boot(await buildWith({ 'game.json': project({ layers: [map(['r'])] }) }, true), { on });
  t.deepEqual(await look(game, 2, 1), ['r.']);
  const rows = [...Array(59).fill('g'.repeat(100)), 'b'.repeat(100)];
  await game.reset({ files: bytesOf({ 'game.json': project({ layers: [map(rows)] }) }) });
  t.deepEqual(await look(game, 2, 3, 99, 58), ['g.', 'b.', '..']);
});

test('loose files made for another pack, or under a damaged manifest, are ignored', async (t) => {
  const packed = await buildWith({ 'game.json': project({ layers: [map(['r'])] }) }, true);
  const files = bytesOf({ 'game.json': project({ layers: [map(['g'])] }) });
  t.deepEqual(await look(await boot({ ...packed, packHash: 'older' }, { files }), 1, 1), ['r']);
  const game = await boot(packed, { files });
  await game.evaluate(
    `require('fs').writeFile('/games/playground/manifest', new TextEncoder().encode('{"ver'))`,
  );
  await game.reset();
  t.deepEqual(await look(game, 1, 1), ['r']);
  t.regex(game.console[0], /ignoring loose files: manifest \(byte 5\)/);
});

testOnBoth('the stock player walks up to solid tiles, and the camera follows', async (t, on) => {
  const wall = map(['r', 'r'], { pos: [404, 0] });
  const level = {
    layers: [wall, sprite('b', 396, 0, { name: 'player' })],
    worldSize: [1000, 240],
    camera: { target: 'player' },
  };
  const game = await boot(await buildWith({ 'game.json': project(level) }, true), { on });
  t.deepEqual(await look(game, 9, 1, 160), ['b.......r']);
  await game.play('right*9 up*2');
  t.deepEqual(await look(game, 9, 1, 160), ['br.......']);
});

const crowded = (sprites: number, zones: number) => ({
  layers: Array.from({ length: sprites }, (_, i) =>
    sprite('r', i, 0, { name: `npc${i}`, data: { hp: 3, dir: i } }),
  ),
  zones: Array.from({ length: zones }, (_, x) => ({
    x,
    y: 0,
    w: 1,
    h: 1,
    data: { say: [{ lines: [`${x}`.padEnd(200, '.')] }] },
  })),
});

testOnBoth('a crowded level loads again and again, and all its zones can be visited', async (t, on) => {
  const game = await loaded(project(crowded(40, 60)), { on });
  const visit =
    'view = game.load(); Array.from({ length: 120 }, (_, i) => parseInt(view.inZone(i % 60, 0).data.say[0].lines[0]))';
  for (let round = 0; round < 3; round++) {
    t.deepEqual(
      await game.evaluate(visit),
      Array.from({ length: 120 }, (_, i) => i % 60),
    );
  }
});

testOnBoth("all of a crowded level's zones can be had at once", async (t, on) => {
  t.is(await (await loaded(project(crowded(50, 70)), { on })).evaluate('view.zones.length'), 70);
});

import { join } from 'node:path';
import test from 'ava';
import fc from 'fast-check';
import { freeBytesOf } from '../../../host-sim/reference-kernel/heap.ts';
import { sample } from '../../../host-sim/reference-kernel/bitmap.ts';
import { boot, pictureDifference } from '../../../tools/testing/index.ts';
import { renameAsset } from '../../../tools/editor/model/assets.ts';
import { lineBetween } from '../../../tools/editor/model/grid.ts';
import { levelNames } from '../../../tools/editor/model/levels.ts';
import { paint } from '../../../tools/editor/model/maps.ts';
import { flipAcross, flipDown, turn } from '../../../tools/editor/model/stamp.ts';
import { moveThing } from '../../../tools/editor/model/things.ts';
import { setAt } from '../../../tools/editor/model/tree.ts';
import { artOf } from '../../../tools/editor/render/bitmaps.ts';
import { dialogPages } from '../../../tools/editor/render/dialog-box.ts';
import { arena } from '../../../tools/editor/render/kernel-drawing.ts';
import { changesBetween, lookOf, renderLevel } from '../../../tools/editor/render/level-look.ts';
import { PACKAGE_ROOT } from '../../../tools/base/files.ts';
import { FIXTURES, tempFolder, THIRD_PARTY_DATA, testWithThirdPartyData } from '../../support/setup.ts';
import { documentOf, MAP, rootOf, yardFolder } from './rig.ts';

const drawsAsTheRuntime = (folder: string) => async (t) => {
  const { now } = documentOf(folder);
  for (const [index, level] of levelNames(now.root).entries()) {
    const world = await (await boot(folder, { stock: true, level })).world();
    // A label shows its name in the editor, and nothing in a game that has not begun.
    const look = lookOf(now, index, (layer) => !now.root.levels[index].layers[layer].kind.startsWith('hud'));
    t.is(pictureDifference(renderLevel(look, look.world), world), undefined, level);
  }
};

test(
  "the canvas shows the runtime's pixels for the template",
  drawsAsTheRuntime(join(PACKAGE_ROOT, 'templates/platformer')),
);
test("the canvas shows the runtime's pixels for probe", drawsAsTheRuntime(join(FIXTURES, 'probe')));
for (const name of ['ext_orient_scene', 'demo_platformer_scene']) {
  testWithThirdPartyData(
    `the canvas shows the runtime's pixels for ${name}`,
    drawsAsTheRuntime(join(THIRD_PARTY_DATA, 'projects', name)),
  );
}

test("a dialog's preview is the foot of the panel, page by page", async (t) => {
  const [lines, buttons] = [
    ['Příliš žluťoučký kůň '.repeat(7), '<b>Sure?</b>'],
    ['Ano', 'Ne'],
  ];
  const layers = [{ kind: 'sprite', asset: 'dot', name: 'player', pos: [4, 4] }];
  const level = {
    background: [0, 128, 0],
    layers,
    zones: [{ x: 0, y: 0, w: 20, h: 20, data: { ask: { lines, buttons } } }],
  };
  const game = await boot(
    tempFolder(t, {
      'game.json': { assets: { dot: { type: 'rect', size: [2, 2], color: [9, 9, 9] } }, levels: [level] },
    }),
  );
  const pages = dialogPages(lines, 320, 0x008000, buttons);
  t.is(pages.length, 2);
  for (const page of pages) {
    await game.play('-*4');
    t.deepEqual((await game.screen()).pixels.slice(-page.pixels.length), page.pixels);
    await game.play('a');
  }
});

test('a stamp flips and turns as its picture does, whatever its cells were', (t) => {
  const { bitmap } = artOf(documentOf(yardFolder(t)).now, 'hero')!;
  const pixelsOf = (stamp) =>
    [0, 1].flatMap((row) =>
      stamp[row]
        ? [0, 1].map((y) =>
            stamp[row].flatMap((cell) => [0, 1].map((x) => sample(bitmap, 1, cell >> 8, x, y))),
          )
        : [],
    );
  for (let turns = 0; turns < 8; turns++) {
    const stamp = [[1 + (turns << 8), 1]];
    const pixels = pixelsOf(stamp);
    t.deepEqual(
      pixelsOf(flipAcross(stamp)),
      pixels.map((row) => row.toReversed()),
    );
    t.deepEqual(pixelsOf(flipDown(stamp)), pixels.toReversed());
    t.deepEqual(
      pixelsOf(turn(stamp)),
      pixels[0].map((_, x) => pixels.map((row) => row[x]).reverse()),
    );
  }
  t.deepEqual(turn(flipDown([[0]])), [[0]]);
});

test('every pixel that an edit changes is drawn again, and a stroke redraws little', (t) => {
  const { now } = documentOf(yardFolder(t));
  const [old, box, hero] = [
    lookOf(now, 0),
    { x: 0, y: 0, width: 96, height: 64 },
    ['levels', 0, 'layers', 1],
  ];
  const before = renderLevel(old, box).pixels;
  const edits = fc.property(fc.nat(5), fc.nat(3), fc.nat(359), (x, y, n) => {
    const root = setAt(
      moveThing(
        paint(now.root, MAP, lineBetween([x, y], [2, 2]), () => n % 4),
        hero,
        [n % 90, x * y],
      ),
      [...hero, 'angle'],
      n % 2 && n,
    );
    const look = lookOf({ ...now, root }, 0);
    const [after, changes] = [renderLevel(look, box).pixels, changesBetween(old, look)];
    const isCovered = (at) =>
      changes.some(
        ({ x, y, width, height }) =>
          at % 96 >= x && at % 96 < x + width && at / 96 >= y && at / 96 < y + height,
      );
    t.true(after.every((color, at) => color === before[at] || isCovered(at)));
  });
  fc.assert(edits, { seed: 8, numRuns: 40 });
  t.deepEqual(changesBetween(old, lookOf({ ...now, root: paint(now.root, MAP, [[2, 1]], () => 3) }, 0)), [
    { x: 32, y: 16, width: 16, height: 16 },
  ]);
});

const rect = (color: number[]) => ({ type: 'rect', size: [1, 1], color });
const DOTS = { r: rect([255, 0, 0]), g: rect([0, 255, 0]) };
const dot = (asset: string, x: unknown, more = {}) => ({ kind: 'sprite', asset, pos: [x, 0], ...more });
const gameOf = (assets: object, level: object) => ({
  root: rootOf(JSON.stringify({ version: 2, assets, levels: [level] })),
  files: new Map(),
});
const LETTERS = { 0: '.', 0xf800: 'r', 0x07e0: 'g', 0xffff: 'w' };
const rowOf = (look, width: number, x = 0, y = 0) =>
  Array.from(renderLevel(look, { x, y, width, height: 1 }).pixels, (color) => LETTERS[color]).join('');

test('what is sound of a level is drawn, and an unsound sprite can still be selected', (t) => {
  const assets = { ...DOTS, torn: { type: 'rect' }, g: { ...DOTS.g, animations: { walk: { frames: [] } } } };
  const layers = [
    null,
    { kind: 'fog' },
    { kind: 'tilemap', asset: 'gone', rows: ['..'] },
    dot('gone', 0),
    dot('torn', 1),
    dot('r', 'left'),
    { kind: 'group', asset: 'r', instances: [[2, 0], 'here', [4, 0]] },
    dot('g', 5, { anim: 'walk', name: {} }),
  ];
  const zones = [
    { x: {}, y: 0 },
    { x: 400, y: 0, w: 10, h: 10 },
  ];
  const look = lookOf(gameOf(assets, { layers, zones, points: [7] }), 0);
  t.is(rowOf(look, 7), '..r.rg.');
  t.deepEqual(look.world, { x: 0, y: 0, width: 410, height: 240 });
  const unsound = look.items.filter(({ offset }) => !offset).map(({ path }) => path.slice(3).join());
  t.deepEqual(unsound, ['3', '4', '5', '6,instances,1']);
});

test('a hidden layer is not drawn, and still counts toward the world', (t) => {
  const layers = [
    dot('r', 0),
    {
      kind: 'group',
      asset: 'g',
      instances: [
        [0, 0],
        [500, 0],
      ],
    },
  ];
  t.is(rowOf(lookOf(gameOf(DOTS, { layers }), 0), 2), 'g.');
  const look = lookOf(gameOf(DOTS, { layers }), 0, (layer) => layer === 0);
  t.is(rowOf(look, 2), 'r.');
  t.is(look.world.width, 508);
});

test('a label shows its name', (t) => {
  const look = lookOf(gameOf({}, { layers: [{ kind: 'hudlabel', name: '-_-', pos: [10, 20] }] }), 0);
  t.deepEqual(look.items[0].box, { x: 9, y: 19, width: 20, height: 14 });
  t.is(rowOf(look, 18, 10, 26), 'wwwww.......wwwww.');
});

test('the largest map is drawn to its last cell, beside hundreds of assets', (t) => {
  const ids = Array.from({ length: 500 }, (_, index) => `dot${index}`);
  const tiles = { type: 'tileset_color', tile: [1, 1], colors: { 1: [0, 255, 0] }, legend: { g: 257 } };
  const assets = { tiles, ...Object.fromEntries(ids.map((id) => [id, DOTS.r])) };
  const map = { kind: 'tilemap', asset: 'tiles', rows: Array(1024).fill('g'.repeat(1024)) };
  const look = lookOf(gameOf(assets, { layers: [map, ...ids.map((id, x) => dot(id, x))] }), 0);
  t.is(rowOf(look, 501), `${'r'.repeat(500)}g`);
  t.is(rowOf(look, 2, 1023, 1023), 'g.');
});

test('thousands of edits to levels, assets and dialogs leave the arena as it was', (t) => {
  const { now } = documentOf(yardFolder(t));
  const freeAfter = (edit: number) => {
    let root = paint(now.root, MAP, [[2, 1]], () => edit % 4);
    root = setAt(root, ['assets', 'tiles', 'colors', '1'], [edit % 300, 0, 0]);
    root = setAt(root, ['assets', 'hero', 'animations', 'idle', 'frames'], edit % 2 ? [] : [1]);
    lookOf({ ...now, root: renameAsset(root, 'hero', `hero${edit}`) }, edit % 3 ? 1 : 0);
    if (edit % 50 === 0) dialogPages([`Edit ${edit}`], 320, 0);
    return freeBytesOf(arena);
  };
  const free = Array.from({ length: 2401 }, (_, edit) => freeAfter(edit));
  t.is(free[2400], free[0]);
});

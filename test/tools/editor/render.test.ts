import { join } from 'node:path';
import test from 'ava';
import fc from 'fast-check';
import { sample } from '../../../host-sim/reference-kernel/bitmap.ts';
import { boot, pictureDifference } from '../../../tools/testing/index.ts';
import { lineBetween } from '../../../tools/editor/model/grid.ts';
import { levelNames } from '../../../tools/editor/model/levels.ts';
import { paint } from '../../../tools/editor/model/maps.ts';
import { flipAcross, flipDown, turn } from '../../../tools/editor/model/stamp.ts';
import { moveThing } from '../../../tools/editor/model/things.ts';
import { setAt } from '../../../tools/editor/model/tree.ts';
import { artOf } from '../../../tools/editor/render/bitmaps.ts';
import { dialogPages } from '../../../tools/editor/render/dialog-box.ts';
import { changesBetween, lookOf, renderLevel } from '../../../tools/editor/render/level-look.ts';
import { PACKAGE_ROOT } from '../../../tools/base/files.ts';
import { FIXTURES, tempFolder, THIRD_PARTY_DATA, testWithThirdPartyData } from '../../support/setup.ts';
import { documentOf, MAP, yardFolder } from './rig.ts';

const drawsAsTheRuntime = (folder: string) => async (t) => {
  const { now } = documentOf(folder);
  for (const [index, level] of levelNames(now.root).entries()) {
    // A label shows its name in the editor, and nothing in a game that has not begun.
    const look = lookOf(now, index, (layer) => !now.root.levels[index].layers[layer].kind.startsWith('hud'));
    const game = await boot(folder, { stock: true, level });
    t.is(pictureDifference(renderLevel(look, look.world), await game.world()), undefined, level);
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
    const [before, after, changes] = [
      renderLevel(old, box).pixels,
      renderLevel(look, box).pixels,
      changesBetween(old, look),
    ];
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

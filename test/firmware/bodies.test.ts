import test from 'ava';
import fc from 'fast-check';
import {
  Flag,
  ItemField,
  Kind,
  Op,
  SceneField,
  SpriteField,
  TilemapField,
} from '../../runtime/core/kernel/layout.ts';
import type { Fields } from '../host-sim/reference-kernel/driver.ts';
import { art, int, mostly, noiseBytes, runs, usually } from './scenes.ts';
import { Twins } from './twins.ts';

const twins = new Twins(65536);

/** Often a whole number of pixels, so that edges meet exactly. */
const place = fc.oneof(
  usually(-20 * 256, 100 * 256),
  int(-2, 12).map((eighths) => eighths * 8 * 256),
);
const speed = fc.oneof(fc.constantFrom(0, 256, -256, 1, -1), usually(-6000, 6000));
const body = fc.record({
  [ItemField.X]: place,
  [ItemField.Y]: place,
  [ItemField.Flags]: fc
    .subarray([Flag.Transpose, Flag.Hidden, Flag.Stop, Flag.Bounce])
    .map((flags) => flags.reduce((all, flag) => all | flag, 0)),
  [SpriteField.AnchorX]: fc.oneof(fc.constant(0), usually(0, 256)),
  [SpriteField.AnchorY]: fc.oneof(fc.constant(0), usually(0, 256)),
  [SpriteField.Scale]: mostly(fc.constant(0), usually(1, 900), 2),
  [SpriteField.VelocityX]: speed,
  [SpriteField.VelocityY]: speed,
  [SpriteField.Gravity]: fc.oneof(fc.constant(0), usually(-300, 300)),
  [SpriteField.LastStep]: int(0, 15),
  [SpriteField.BoxX]: usually(-8, 8),
  [SpriteField.BoxY]: usually(-8, 8),
  [SpriteField.BoxWidth]: fc.oneof(fc.constant(0), usually(0, 24)),
  [SpriteField.BoxHeight]: usually(0, 24),
  [SpriteField.Tag]: int(0, 2),
}) as fc.Arbitrary<Fields>;

test('sprites move, stop and bounce as in the reference', (t) => {
  const bounds = fc.record({
    [SceneField.BoundsX]: usually(-20, 20),
    [SceneField.BoundsY]: usually(-20, 20),
    [SceneField.BoundsWidth]: fc.oneof(fc.constant(0), usually(1, 150)),
    [SceneField.BoundsHeight]: usually(0, 150),
  }) as fc.Arbitrary<Fields>;
  const map = fc.tuple(art, int(1, 12), int(1, 12), usually(-3000, 3000), usually(-3000, 3000), fc.nat());
  const bodies = fc.array(fc.tuple(body, mostly(fc.constant(true), fc.boolean())), { minLength: 4 });
  fc.assert(
    fc.property(bounds, fc.option(map), art, bodies, (walls, tiles, picture, list) => {
      twins.attach();
      const scene = twins.scene(walls);
      if (tiles) {
        const [tileArt, columns, rows, x, y, seed] = tiles;
        const solids = twins.item(scene, Kind.Tilemap, {
          [ItemField.X]: x,
          [ItemField.Y]: y,
          [TilemapField.Bitmap]: twins.bitmap(tileArt),
          [TilemapField.Columns]: columns,
          [TilemapField.Rows]: rows,
          [TilemapField.Cells]: twins.store(noiseBytes(seed, columns * rows, 4)),
          [TilemapField.Solid]: 0x100,
        });
        twins.set(scene, { [SceneField.Solids]: solids });
      }
      const bitmap = twins.bitmap(picture);
      for (const [fields, drawn] of list) {
        twins.item(scene, Kind.Sprite, { ...fields, [SpriteField.Bitmap]: drawn ? bitmap : 0 });
      }
      for (let tick = 0; tick < 8; tick++) twins.call(Op.Step, scene, 600);
    }),
    runs(250),
  );
  t.pass();
});

test('sprites animate as in the reference', (t) => {
  const frames = fc.array(fc.integer(), { maxLength: 6 });
  const times = fc.array(usually(0, 3000), { minLength: 5 });
  fc.assert(
    fc.property(
      usually(0, 9000),
      int(0, 1),
      frames,
      usually(0, 6),
      times,
      (rate, loop, list, index, ticks) => {
        twins.attach();
        const scene = twins.scene();
        twins.item(scene, Kind.Sprite, {
          [SpriteField.Animation]: twins.storeWords([rate, loop, list.length, ...list]),
          [SpriteField.AnimationIndex]: index,
        });
        for (const time of ticks) twins.call(Op.Step, scene, time);
      },
    ),
    runs(100),
  );
  t.pass();
});

const overlapAlike = test.macro((t, least: number, count: number) => {
  const bodies = fc.array(body, { minLength: least, maxLength: least + 20 });
  fc.assert(
    fc.property(
      art,
      bodies,
      fc.option(int(0, 200)),
      mostly(fc.constant(true), fc.boolean()),
      (picture, list, roomBytes, isMoved) => {
        twins.attach();
        const scene = twins.scene();
        const bitmap = twins.bitmap(picture);
        const sprites = list.map((fields) =>
          twins.item(scene, Kind.Sprite, { ...fields, [SpriteField.Bitmap]: bitmap }),
        );
        if (least > 100) for (const sprite of sprites.slice(30)) twins.set(sprite, { [SpriteField.Tag]: 1 });
        if (roomBytes !== null) {
          twins.call(Op.Allocate, twins.arenaBytes, 1);
          twins.allocate(twins.out[0] - 8 - roomBytes);
        }
        const choices = [-1, -2, -3, 0, sprites[0], sprites[1]];
        if (isMoved) twins.call(Op.Step, scene, 600);
        twins.set(sprites[1], { [ItemField.X]: list[0][ItemField.X] });
        for (const a of choices) for (const b of choices) twins.call(Op.Overlaps, scene, a, b);
      },
    ),
    runs(count),
  );
  t.pass();
});

test('overlapping pairs are listed as in the reference', overlapAlike, 2, 60);
test('overlapping pairs of large groups are listed as in the reference', overlapAlike, 230, 3);

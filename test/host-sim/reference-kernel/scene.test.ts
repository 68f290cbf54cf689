import test from 'ava';
import {
  Block,
  Blocked,
  Flag,
  Header,
  ItemField,
  Kind,
  LastStep,
  Limit,
  Op,
  SceneField,
  SpriteField,
  TilemapField,
} from '../../../runtime/core/kernel/layout.ts';
import { at, Driver, type Fields } from './driver.ts';

function stage() {
  const driver = new Driver();
  driver.attach();
  const scene = driver.scene();
  const box = { [SpriteField.BoxWidth]: 4, [SpriteField.BoxHeight]: 4 };
  const body = (fields: Fields): number => driver.item(scene, Kind.Sprite, { ...box, ...fields });
  return { driver, scene, body };
}

test('a fast sprite stops flush against a solid tile, or bounces off it', (t) => {
  const { driver, scene, body } = stage();
  const solids = driver.item(scene, Kind.Tilemap, {
    [TilemapField.Bitmap]: driver.bitmap({
      width: 8,
      height: 8,
      stride: 0,
      pixels: Array(8).fill(0),
      palette: [0],
    }),
    [TilemapField.Columns]: 4,
    [TilemapField.Rows]: 1,
    [TilemapField.Cells]: driver.store([0, 0, 1, 0]),
    [TilemapField.Solid]: 0x100,
  });
  driver.set(scene, { [SceneField.Solids]: solids });
  const stopper = body({ ...at(0.5, 0), [ItemField.Flags]: Flag.Stop, [SpriteField.VelocityX]: 9999 });
  const bouncer = body({ ...at(30, 7), [ItemField.Flags]: Flag.Bounce, [SpriteField.VelocityX]: -9999 });
  driver.call(Op.Step, scene, 0);
  const state = (sprite: number): number[] => [
    driver.get(sprite, ItemField.X),
    driver.get(sprite, SpriteField.VelocityX),
    driver.get(sprite, SpriteField.LastStep) & LastStep.Sides,
  ];
  t.deepEqual(state(stopper), [12 * 256, 0, Blocked.Right]);
  t.deepEqual(state(bouncer), [24 * 256, 9999, Blocked.Left]);
});

test('at 30 ticks a second, an animation of 10 frames a second moves on every third tick', (t) => {
  const { driver, scene, body } = stage();
  const sprites = [1, 0].map((loop) =>
    body({ [SpriteField.Animation]: driver.storeWords([2560, loop, 2, 0, 7]) }),
  );
  const frames = Array.from({ length: 7 }, () => {
    driver.call(Op.Step, scene, Limit.Second / 30);
    return sprites.map((sprite) => driver.get(sprite, SpriteField.Frame)).join('');
  });
  t.is(frames.join(' '), '00 00 77 77 77 07 07');
});

test('boxes that touch overlap, and a pair within one tag is listed once', (t) => {
  const { driver, scene, body } = stage();
  const [first, second] = [0, 4, 9].map((x) => body({ ...at(x, 0), [SpriteField.Tag]: 1 }));
  t.is(driver.call(Op.Overlaps, scene, -1, -1), 1);
  t.deepEqual([driver.get(driver.out[0], 0), driver.get(driver.out[0], 1)], [first, second]);
});

test('freeing a scene frees its items and what they own', (t) => {
  const { driver, scene, body } = stage();
  driver.allocate(100, body({}));
  driver.call(Op.Free, scene);
  t.is(driver.call(Op.Allocate, driver.arenaBytes, Block.Unowned), 0);
  t.is(driver.out[0], driver.arenaBytes - Header.Words * 4);
});

test('a frame that has not changed sends nothing', (t) => {
  const { driver, scene } = stage();
  driver.call(Op.Present, scene);
  const sent = driver.sentBytes;
  driver.call(Op.Present, scene);
  t.true(sent >= 320 * 240 * 2);
  t.is(driver.sentBytes, sent);
});

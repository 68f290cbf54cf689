import test from 'ava';
import { pictureDifference } from '../../../tools/testing/index.ts';
import { playground, testOnBoth } from '../../support/playground.ts';

testOnBoth('setDirection gives the same speed every way, and (0, 0) stops', async (t, on) => {
  const game = await playground({}, { on });
  const speeds = await game.evaluate(`var s = new Sprite(new Scene(), rectBitmap(1, 1, 0));
    [[-7, 0], [0, 0.5], [30, -40], [1, 1], [0, 0]].map((way) => (s.setDirection(way[0], way[1], 5), [s.vx, s.vy]))`);
  const diagonal = Math.floor(5 * Math.SQRT1_2 * 256) / 256;
  t.deepEqual(speeds, [
    [-5, 0],
    [0, 5],
    [3, -4],
    [diagonal, diagonal],
    [0, 0],
  ]);
});

testOnBoth('particles given a saved state go on, and scatter, as they did', async (t, on) => {
  const game = await playground({}, { on });
  await game.evaluate(`var sparks = new Particles(new Scene(), { capacity: 30, gravity: 0.1 });
    run(() => { sparks.emit(50, 50, 2, 3, 9, 0xff8000); sparks.tick(); }); 0`);
  await game.step(6);
  await game.evaluate('var saved = sparks.state; 0');
  await game.step(4);
  const expected = await game.screen();
  await game.step(4);
  t.truthy(pictureDifference(await game.screen(), expected));
  await game.evaluate('sparks.state = saved; 0');
  await game.step(4);
  t.is(pictureDifference(await game.screen(), expected), undefined);
});

test('overlaps may be asked for again inside its own callback', async (t) => {
  const game = await playground();
  const pairs = await game.evaluate(`var scene = new Scene(), dot = rectBitmap(4, 4, 0), seen = [];
    ['a', 'b', 'b', 'c'].forEach((tag, x) => new Sprite(scene, dot, { tag, x }));
    scene.overlaps('a', 'b', () => {});
    scene.overlaps('a', 'b', (a, b) => scene.overlaps('c', 'b', (c, other) => seen.push([a.x, b.x, c.x, other.x].join(''))));
    seen`);
  t.deepEqual(pairs, ['0131', '0132', '0231', '0232']);
});

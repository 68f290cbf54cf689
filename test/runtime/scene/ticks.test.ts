// Animations and particles, against values that are worked out from the scene format's formulas.
import test from 'ava';
import { bareRuntime } from '../bare-runtime.ts';

test('at 30 ticks a second, an animation of 10 frames a second moves on every third tick', (t) => {
  const { colorTileset, Scene, Sprite } = bareRuntime();
  const scene = new Scene();
  const art = colorTileset(1, 1, [1])
    .addAnimation('loop', [0, 7], 10)
    .addAnimation('once', [0, 7], 10, false);
  const sprites = ['loop', 'once'].map((animation) => new Sprite(scene, art, { animation }));
  const frames = Array.from({ length: 7 }, () => {
    scene.tick(1 / 30);
    return sprites.map((sprite) => sprite.frame).join('');
  });
  t.is(frames.join(' '), '00 00 77 77 77 07 07');
});

test('an animation skips frames to keep its rate, and a tick counts for no more than a second', (t) => {
  const { colorTileset, Scene, Sprite } = bareRuntime();
  for (const fps of [0, 0.5, 7.25, 60, 255]) {
    const scene = new Scene();
    const art = colorTileset(1, 1, [1]).addAnimation('a', [0, 1, 2, 3, 4, 5, 6], fps);
    const sprite = new Sprite(scene, art, { animation: 'a' });
    let seconds = 0;
    for (const dt of [0.125, 0, 0.25, 1, 0.0625, 30, -1, 0.5]) {
      scene.tick(dt);
      seconds += Math.min(Math.max(dt, 0), 1);
      t.is(sprite.frame, Math.floor(seconds * fps) % 7);
    }
  }
});

test('a particle takes its velocity from xorshift32, falls, and goes a tick after its life is spent', (t) => {
  const { Particles, Scene } = bareRuntime();
  const layer = new Particles(new Scene(), { capacity: 1, gravity: 10 / 256 });
  let state = 0x1234abcdn;
  const [x, y] = [0, 1].map(() => {
    state = BigInt.asUintN(32, state ^ (state << 13n));
    state ^= state >> 17n;
    state = BigInt.asUintN(32, state ^ (state << 5n));
    return Number(state % 513n) - 256;
  });
  layer.emit(0, 0, 5, 1, 2);
  for (let tick = 0; tick < 2; tick++) layer.tick();
  const [scatter, words] = JSON.parse(layer.state);
  t.is(scatter, Number(BigInt.asIntN(32, state)), 'those that do not fit draw no numbers');
  t.deepEqual(words.slice(0, 2), [2 * x, 2 * y + 10]);
  t.is(layer.count, 1);
  layer.tick();
  t.is(layer.count, 0);
});

test('particles that go leave the others to move once a tick, at no more than 128 pixels', (t) => {
  const { Particles, Scene } = bareRuntime();
  const layer = new Particles(new Scene(), { gravity: 100 });
  [1, 5, 0, 5, 1].forEach((life, x) => layer.emit(x, 0, 1, 0, life));
  for (let tick = 0; tick < 4; tick++) layer.tick();
  const [, words] = JSON.parse(layer.state);
  const fallen = 100 * 256 + 2 * 0x7fff;
  t.is(layer.count, 2);
  t.deepEqual([words[0] + words[5], words[1], words[6]], [(1 + 3) * 256, fallen, fallen]);
});

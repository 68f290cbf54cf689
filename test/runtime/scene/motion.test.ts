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

testOnBoth('a shot of any speed hits a thin sprite, and only while it passes', async (t, on) => {
  const game = await playground({}, { on });
  const hits = await game.evaluate(`var scene = new Scene(), dot = rectBitmap(2, 2, 0), hits = [];
    var foe = new Sprite(scene, rectBitmap(8, 120, 0), { x: 200 });
    for (var i = 0; i < 20; i++) new Sprite(scene, dot, { x: i, y: 4 * i, vx: i ? 20 : 4096, tag: 'shot' });
    for (i = 0; i < 14; i++) scene.tick(), scene.overlaps('shot', foe, (shot) => hits.push(shot.y / 4));
    hits.sort((a, b) => a - b)`);
  t.deepEqual(hits, [...Array(20).keys()]);
});

test('sprites meet only if they are at one place at one moment of a tick', async (t) => {
  const game = await playground();
  await game.evaluate(`var dot = rectBitmap(2, 2, 0);
    var meet = (first, second, after) => {
      var scene = new Scene(), a = new Sprite(scene, dot, first), b = new Sprite(scene, dot, second);
      scene.tick();
      if (after) after(a, scene);
      return a.overlaps(b) + b.overlaps(a);
    }; 0`);
  const cases = {
    'head on': ['{ vx: 30 }, { x: 40, vx: -30 }', 2],
    'crossing together': ['{ y: 20, vx: 40 }, { x: 20, y: 40, vy: -40 }', 2],
    'crossing in turn': ['{ y: 20, vx: 40 }, { x: 10, y: 55, vy: -40 }', 0],
    'one behind the other': ['{ vx: 40 }, { x: 10, vx: 40 }', 0],
    'on a diagonal': ['{ vx: -40, vy: 40 }, { x: -20, y: 20 }', 2],
    'beside a diagonal': ['{ vx: -40, vy: 40 }, { x: -30, y: 10 }', 0],
    'parting after a bounce': ['{ vx: -5 }, { x: 1 }', 0],
    'behind a wall': [
      "{ vx: 40, collide: 'stop' }, { x: 50 }, (a, scene) => (scene.setBounds(0, 0, 45, 9), scene.tick())",
      0,
    ],
    'given the place that it has': ['{ vx: 40 }, { x: 20 }, (a) => (a.x %= 320)', 2],
    'put somewhere else': ['{ vx: 40 }, { x: 80 }, (a) => (a.x = 100)', 0],
    'given its saved state': [
      '{ vx: 40 }, { x: 20 }, (a, scene) => { var { state } = a; scene.tick(); a.state = state; }',
      2,
    ],
  };
  for (const [name, [call, expected]] of Object.entries(cases))
    t.is(await game.evaluate(`meet(${call})`), expected, name);
});

testOnBoth('a sprite that goes on for ever does not come round from the other side', async (t, on) => {
  const game = await playground({}, { on });
  const places = await game.evaluate(`var scene = new Scene(), dot = rectBitmap(1, 1, 0);
    var moved = new Sprite(scene, dot, { y: 8388000, vy: 4000 }), put = new Sprite(scene, dot, { x: -1e9, y: Infinity });
    scene.tick(); [moved.y, put.x, put.y]`);
  t.deepEqual(places, [8388000, -8388607, 8388607]);
});

testOnBoth('steps that are finer than what is drawn add up', async (t, on) => {
  const game = await playground({}, { on });
  const sums = await game.evaluate(`var scene = new Scene(), s = new Sprite(scene, rectBitmap(1, 1, 0));
    var bar = new Rectangle(scene, 50, 0, 0), label = new Label(scene);
    for (var i = 0; i < 10; i++) {
      s.angle += 0.4; s.frame += 0.3; s.scale += 0.001; s.gravity += 0.001; s.z += 0.5;
      s.anchor = [s.anchor[0] + 0.001, 0];
      bar.width -= 0.1; bar.height += 0.4; label.scale += 0.2; label.align += 0.001;
      scene.setView(scene.viewX - 0.4, scene.viewY + 0.4);
    }
    [s.angle, s.frame, s.scale, s.gravity, s.z, s.anchor[0], bar.width, bar.height, label.scale, label.align,
      scene.viewX, scene.viewY].map((sum) => +sum.toFixed(6))`);
  t.deepEqual(sums, [4, 3, 1.01, 0.01, 5, 0.01, 49, 4, 3, 0.01, -4, 4]);
});

test('a sprite that is turned in small steps is drawn as one that is turned at once', async (t) => {
  const screenAfter = async (code: string) => {
    const game = await playground();
    await game.evaluate(
      `var s = new Sprite(new Scene(), rectBitmap(40, 4, 0xff0000), { x: 50, y: 50 }); ${code}`,
    );
    await game.step();
    return game.screen();
  };
  const stepped = await screenAfter('for (var i = 0; i < 100; i++) s.angle += 0.4');
  t.is(pictureDifference(stepped, await screenAfter('s.angle = 40')), undefined);
  t.truthy(pictureDifference(stepped, await screenAfter('s.angle = 0')));
});

test('a fraction is saved with a sprite, and goes when a pool or an animation replaces its value', async (t) => {
  const game = await playground();
  const values =
    await game.evaluate(`var scene = new Scene(), art = colorTileset(1, 1, [1, 2]).addAnimation('a', [0, 1], 30);
    var pool = new SpritePool(scene, art, 1, { scale: 1.1 }), s = pool.spawn(0, 0), copy = new Sprite(scene, art);
    s.angle = 0.4; s.scale = 2; copy.state = JSON.parse(JSON.stringify(s.state));
    pool.release(s); pool.spawn(0, 0);
    copy.animation = 'a'; copy.frame = 0.5; scene.tick();
    [copy.angle, s.angle, s.scale, copy.frame]`);
  t.deepEqual(values, [0.4, 0, 1.1, 1]);
});

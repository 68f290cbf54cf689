import assert from 'node:assert/strict';
import test from 'ava';
import fc from 'fast-check';
import type { Sprite } from '../../../runtime/index.ts';
import { bareRuntime } from '../bare-runtime.ts';
import { addSprite, type Body, body, spanOf } from './bodies.ts';

/** A sprite, with the pixels at which its last tick began and ended. */
interface Mover {
  body: Body;
  sprite: Sprite;
  from: number[];
  to: number[];
}

const pixelOf = ({ x, y }: Sprite): number[] => [Math.floor(x), Math.floor(y)];

/** Whether two boxes touch after a tick, or began it apart and touched at one of the moments at which edges can meet. */
function meet(a: Mover, b: Mover): boolean {
  const axes = [0, 1].map((axis) => {
    const [ofA, ofB] = [spanOf(a.body, axis), spanOf(b.body, axis)];
    const lead = a.from[axis] + ofA.start - b.from[axis] - ofB.start;
    const gain = a.to[axis] - a.from[axis] - (b.to[axis] - b.from[axis]);
    return { lead, gain, least: -ofA.length, most: ofB.length };
  });
  const moments = Math.abs((axes[0].gain || 1) * (axes[1].gain || 1));
  const touchAt = (moment: number): boolean =>
    axes.every(({ lead, gain, least, most }) => {
      const scaled = lead * moments + gain * moment;
      return scaled >= least * moments && scaled <= most * moments;
    });
  if (touchAt(moments) || touchAt(0)) return touchAt(moments);
  for (let moment = 1; moment < moments; moment++) if (touchAt(moment)) return true;
  return false;
}

const listsPairs = test.macro((t, spriteCount: number, numRuns: number) => {
  let total = 0;
  fc.assert(
    fc.property(fc.array(body, { minLength: spriteCount, maxLength: spriteCount }), (bodies) => {
      const runtime = bareRuntime();
      const scene = new runtime.Scene();
      const sprites = bodies.map((body) => addSprite(runtime, scene, body));
      const starts = sprites.map(pixelOf);
      scene.tick();
      // One that is put somewhere has passed through nothing.
      sprites[1].x += 3;
      starts[1] = pixelOf(sprites[1]);
      const movers = sprites.map((sprite, n) => ({
        body: bodies[n],
        sprite,
        from: starts[n],
        to: pixelOf(sprite),
      }));
      const indexesOf = (side: Sprite | string): number[] =>
        sprites.flatMap((sprite, n) => (sprite === side || (sprite.tag === side && sprite.visible) ? n : []));
      const sides = ['a', 'b', 'none', sprites[0], sprites[1]];
      for (const first of sides) {
        for (const second of sides) {
          const expected = indexesOf(first)
            .flatMap((a) => indexesOf(second).map((b) => [a, b]))
            .filter(([a, b]) => (first === second ? a < b : a !== b) && meet(movers[a], movers[b]));
          const pairs: number[][] = [];
          const count = scene.overlaps(first, second, (...pair) =>
            pairs.push(pair.map((one) => sprites.indexOf(one))),
          );
          assert.deepEqual(pairs, expected);
          assert.deepEqual([count, scene.overlaps(first, second)], [pairs.length, pairs.length]);
          total += count;
        }
      }
    }),
    { seed: 1, numRuns },
  );
  t.true(total > 200, `only ${total} pairs met`);
});

test("the pairs that meet in a tick are listed in the scene's order", listsPairs, 14, 100);
test('so are those of a crowd', listsPairs, 150, 2);

test('boxes that touch overlap, and a pair within one tag is listed once', (t) => {
  const { rectBitmap, Scene, Sprite } = bareRuntime();
  const scene = new Scene();
  for (const x of [0, 4, 9]) new Sprite(scene, rectBitmap(4, 4, 0), { x, tag: 'a' });
  const places: number[] = [];
  scene.overlaps('a', 'a', (a, b) => places.push(a.x, b.x));
  t.deepEqual(places, [0, 4]);
});

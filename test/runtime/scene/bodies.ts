// Generators of moving sprites, with the box that each should have.
import fc from 'fast-check';
import type { Scene, Sprite, SpriteOptions } from '../../../runtime/index.ts';
import type { BareRuntime } from '../bare-runtime.ts';

/** A sprite's options, and the size of its bitmap. */
export interface Body {
  size: number[];
  options: SpriteOptions;
}

export const int = (min: number, max: number) => fc.noBias(fc.integer({ min, max }));

/** A number in quarters of a pixel. It is often whole, so that edges meet exactly. */
export const quarters = (min: number, max: number) =>
  fc.oneof(
    int(min, max),
    int(min * 4, max * 4).map((count) => count / 4),
  );

const speed = fc.oneof(fc.constant(0), quarters(-3, 3), quarters(-30, 30));
const side = fc.constantFrom(0, 0, 0.25, 0.5, 1);

export const body: fc.Arbitrary<Body> = fc.record({
  size: fc.tuple(int(1, 12), int(1, 12)),
  options: fc.record({
    x: quarters(-10, 50),
    y: quarters(-10, 50),
    vx: speed,
    vy: speed,
    gravity: fc.constantFrom(0, 0, 0.25, -1),
    collide: fc.constantFrom('none', 'stop', 'bounce'),
    anchor: fc.tuple(side, side),
    scale: fc.constantFrom(1, 1, 1.5, 2),
    transpose: fc.boolean(),
    box: fc.option(fc.tuple(int(-5, 5), int(-5, 5), int(1, 12), int(1, 12)), { nil: undefined, freq: 2 }),
    tag: fc.constantFrom('a', 'a', 'b', undefined),
    visible: fc.constantFrom(true, true, true, false),
  }),
});

export function addSprite(runtime: BareRuntime, scene: Scene, { size, options }: Body): Sprite {
  return new runtime.Sprite(scene, runtime.rectBitmap(size[0], size[1], 0), options);
}

/** Where a body's box starts along an axis (0 is x, 1 is y), from its position, and its length. */
export function spanOf({ size, options }: Body, axis: number): { start: number; length: number } {
  const { box, anchor, scale, transpose } = options as Required<SpriteOptions>;
  if (box) return { start: box[axis], length: box[2 + axis] };
  const length = size[transpose ? 1 - axis : axis];
  return {
    start: -Math.floor(Math.floor(length * anchor[axis]) * scale),
    length: Math.floor(length * scale),
  };
}

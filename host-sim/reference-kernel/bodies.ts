import {
  AnimationField,
  Blocked,
  Flag,
  Header,
  ItemField,
  Kind,
  LastStep,
  Limit,
  SceneField,
  SpriteField,
} from '../../runtime/core/kernel/layout.ts';
import type { Arena } from './arena.ts';
import { clamp } from './clamp.ts';
import { scratchSpace } from './heap.ts';
import { type Box, hitBox } from './sprite.ts';
import { type CheckedTilemap, readTilemap } from './tilemap.ts';

/** Each sprite of a scene, with its offset. */
function spritesOf(arena: Arena, scene: Int32Array): [Int32Array, number][] {
  return arena.items(scene).flatMap((offset): [Int32Array, number][] => {
    const sprite = arena.record(offset, SpriteField.Words);
    return sprite?.[ItemField.Kind] === Kind.Sprite ? [[sprite, offset]] : [];
  });
}

/** Where a sprite's box starts and ends on an axis (0 is x, 1 is y), in 1/256 pixel. */
function extent(sprite: Int32Array, box: Box, axis: number): [number, number] {
  const start = sprite[ItemField.X + axis] + (axis ? box.y : box.x) * 256;
  return [start, start + (axis ? box.height : box.width) * 256];
}

/** How far a box can go toward `distance` before a solid tile. Tiles that it already touches do not hold it. */
function sweep(map: CheckedTilemap, sprite: Int32Array, box: Box, axis: number, distance: number): number {
  const pitch = [map.bitmap.width * 256, map.bitmap.height * 256];
  const cells = [map.columns, map.rows];
  const origin = (on: number): number => map.record[ItemField.X + on] & ~255;
  const cellAt = (on: number, place: number): number => Math.floor((place - origin(on)) / pitch[on]);
  const side = 1 - axis;
  const [sideStart, sideEnd] = extent(sprite, box, side);
  const lastLane = Math.min(cells[side] - 1, cellAt(side, sideEnd - 1));
  const [start, end] = extent(sprite, box, axis);
  const direction = Math.sign(distance);
  const front = direction > 0 ? end - 1 : start;
  const last = cellAt(axis, front + distance);
  for (let cell = cellAt(axis, front); cell !== last;) {
    cell += direction;
    if (cell < 0 || cell >= cells[axis]) continue;
    for (let lane = Math.max(0, cellAt(side, sideStart)); lane <= lastLane; lane++) {
      if (!map.solid[map.cells[axis ? cell * map.columns + lane : lane * map.columns + cell]]) continue;
      const wall = origin(axis) + cell * pitch[axis];
      return direction > 0 ? wall - end : wall + pitch[axis] - start;
    }
  }
  return distance;
}

/** A sprite's position in whole pixels. */
function pixelOf(sprite: Int32Array): number[] {
  return [sprite[ItemField.X] >> 8, sprite[ItemField.Y] >> 8];
}

/** A sprite's position, as `SpriteField.Arrival` holds one. */
function arrivalOf(sprite: Int32Array): number {
  const [x, y] = pixelOf(sprite);
  return (x & 0xffff) | (y << 16);
}

function noteMove(sprite: Int32Array, from: number[]): void {
  const [x, y] = pixelOf(sprite).map((pixel, axis) => (pixel - from[axis]) & (2 ** LastStep.Bits - 1));
  if (!x && !y) return;
  sprite[SpriteField.LastStep] |= (x << LastStep.ShiftX) | (y << LastStep.ShiftY);
  sprite[SpriteField.Arrival] = arrivalOf(sprite);
}

/** The whole pixels that the last step moved a sprite each way, unless it has since been put elsewhere. */
function lastMove(sprite: Int32Array): number[] {
  const step = sprite[SpriteField.Arrival] === arrivalOf(sprite) ? sprite[SpriteField.LastStep] : 0;
  return [(step << LastStep.Bits) >> LastStep.ShiftY, step >> LastStep.ShiftY];
}

function move(arena: Arena, scene: Int32Array, map: CheckedTilemap | undefined, sprite: Int32Array): void {
  const limited = (value: number): number => clamp(value, -Limit.Speed, Limit.Speed);
  sprite[SpriteField.VelocityX] = limited(sprite[SpriteField.VelocityX]);
  sprite[SpriteField.VelocityY] = limited(
    limited(sprite[SpriteField.VelocityY]) + limited(sprite[SpriteField.Gravity]),
  );
  sprite[SpriteField.LastStep] = 0;
  const flags = sprite[ItemField.Flags];
  const box = flags & (Flag.Stop | Flag.Bounce) ? hitBox(arena, sprite) : undefined;
  for (const axis of [0, 1]) {
    const velocity = sprite[SpriteField.VelocityX + axis];
    let distance = velocity;
    if (box && distance && scene[SceneField.BoundsWidth] > 0) {
      const [start, end] = extent(sprite, box, axis);
      const low = scene[SceneField.BoundsX + axis] * 256;
      const high = low + scene[SceneField.BoundsWidth + axis] * 256;
      distance = clamp(distance, Math.min(0, low - start), Math.max(0, high - end));
    }
    if (box && distance && map) distance = sweep(map, sprite, box, axis, distance);
    // A sprite that has fallen for minutes stays at the end of the range, and does not come round from the other.
    const position = sprite[ItemField.X + axis] + distance;
    if (position === (position | 0)) sprite[ItemField.X + axis] = position;
    if (distance === velocity) continue;
    sprite[SpriteField.LastStep] |= (velocity < 0 ? Blocked.Left : Blocked.Right) << (axis * 2);
    sprite[SpriteField.VelocityX + axis] = flags & Flag.Bounce ? -velocity : 0;
  }
}

function animate(arena: Arena, sprite: Int32Array, time: number): void {
  const offset = sprite[SpriteField.Animation];
  const count = arena.record(offset, AnimationField.Words)?.[AnimationField.Count] ?? 0;
  const animation = count > 0 ? arena.record(offset, AnimationField.Words + count) : undefined;
  if (!animation) return;
  const period = Limit.Second * 256;
  const phase =
    clamp(sprite[SpriteField.AnimationPhase], 0, period) +
    time * clamp(animation[AnimationField.Rate], 0, 0xffff);
  sprite[SpriteField.AnimationPhase] = phase % period;
  if (phase < period) return;
  const reached = clamp(sprite[SpriteField.AnimationIndex], 0, count) + Math.floor(phase / period);
  const index = animation[AnimationField.Loop] ? reached % count : Math.min(reached, count - 1);
  sprite[SpriteField.AnimationIndex] = index;
  sprite[SpriteField.Frame] = animation[AnimationField.Words + index];
}

/** `Op.Step`. Time is clamped to a second. */
export function step(arena: Arena, scene: Int32Array, time: number): void {
  const map = readTilemap(arena, scene[SceneField.Solids]);
  for (const [sprite] of spritesOf(arena, scene)) {
    const from = pixelOf(sprite);
    move(arena, scene, map, sprite);
    noteMove(sprite, from);
    animate(arena, sprite, clamp(time, 0, Limit.Second));
  }
}

/** A sprite's box in the world, and the move that brought it there. */
interface Body {
  offset: number;
  start: number[];
  size: number[];
  moved: number[];
}

/** Whether two bodies touch now, or began their moves apart and touched on the way. */
function meet(a: Body, b: Body): boolean {
  // They touch between these two times, which run back from 0, now, to 1, the start of the moves.
  let [first, last] = [0, 1];
  for (const axis of [0, 1]) {
    const low = a.start[axis] - b.start[axis] - b.size[axis];
    const high = low + a.size[axis] + b.size[axis];
    const moved = a.moved[axis] - b.moved[axis];
    if (moved) {
      first = Math.max(first, Math.min(low / moved, high / moved));
      last = Math.min(last, Math.max(low / moved, high / moved));
    } else if (low > 0 || high < 0) {
      return false;
    }
  }
  return first <= last && (first === 0 || last < 1);
}

/** `Op.Overlaps`. Within one tag each pair is listed once. */
export function overlaps(arena: Arena, scene: Int32Array, first: number, second: number): number {
  const choose = (choice: number): Body[] =>
    spritesOf(arena, scene).flatMap(([sprite, offset]) => {
      const tagged = sprite[SpriteField.Tag] === -choice && !(sprite[ItemField.Flags] & Flag.Hidden);
      const box = (choice < 0 ? tagged : offset === choice) && hitBox(arena, sprite);
      if (!box) return [];
      const [x, y] = pixelOf(sprite);
      return [
        { offset, start: [x + box.x, y + box.y], size: [box.width, box.height], moved: lastMove(sprite) },
      ];
    });
  const others = choose(second);
  const pairs: number[] = [];
  choose(first).forEach((body, index) => {
    for (const other of first === second ? others.slice(index + 1) : others) {
      if (other.offset !== body.offset && meet(body, other)) pairs.push(body.offset, other.offset);
    }
  });
  if (!pairs.length) return 0;
  const space = scratchSpace(arena);
  arena.words.set(pairs.slice(0, space.bytes / 4), space.offset / 4);
  if (pairs.length * 4 > space.bytes) return -1;
  arena.words[Header.Out0] = space.offset;
  return pairs.length / 2;
}

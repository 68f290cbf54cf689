import {
  AnimationField,
  Blocked,
  Flag,
  Header,
  ItemField,
  Kind,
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

function move(arena: Arena, scene: Int32Array, map: CheckedTilemap | undefined, sprite: Int32Array): void {
  const limited = (value: number): number => clamp(value, -Limit.Speed, Limit.Speed);
  sprite[SpriteField.VelocityX] = limited(sprite[SpriteField.VelocityX]);
  sprite[SpriteField.VelocityY] = limited(
    limited(sprite[SpriteField.VelocityY]) + limited(sprite[SpriteField.Gravity]),
  );
  sprite[SpriteField.Blocked] = 0;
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
    sprite[ItemField.X + axis] += distance;
    if (distance === velocity) continue;
    sprite[SpriteField.Blocked] |= (velocity < 0 ? Blocked.Left : Blocked.Right) << (axis * 2);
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
    move(arena, scene, map, sprite);
    animate(arena, sprite, clamp(time, 0, Limit.Second));
  }
}

/** `Op.Overlaps`. Boxes that touch overlap. Within one tag each pair is listed once. */
export function overlaps(arena: Arena, scene: Int32Array, first: number, second: number): number {
  const choose = (choice: number): { offset: number; box: Box }[] =>
    spritesOf(arena, scene).flatMap(([sprite, offset]) => {
      const tagged = sprite[SpriteField.Tag] === -choice && !(sprite[ItemField.Flags] & Flag.Hidden);
      const box = (choice < 0 ? tagged : offset === choice) && hitBox(arena, sprite);
      if (!box) return [];
      box.x += sprite[ItemField.X] >> 8;
      box.y += sprite[ItemField.Y] >> 8;
      return [{ offset, box }];
    });
  const others = choose(second);
  const pairs: number[] = [];
  choose(first).forEach(({ offset, box: a }, index) => {
    for (const other of first === second ? others.slice(index + 1) : others) {
      const b = other.box;
      const apart =
        a.x > b.x + b.width || b.x > a.x + a.width || a.y > b.y + b.height || b.y > a.y + a.height;
      if (!apart && other.offset !== offset) pairs.push(offset, other.offset);
    }
  });
  if (!pairs.length) return 0;
  const space = scratchSpace(arena);
  arena.words.set(pairs.slice(0, space.bytes / 4), space.offset / 4);
  if (pairs.length * 4 > space.bytes) return -1;
  arena.words[Header.Out0] = space.offset;
  return pairs.length / 2;
}

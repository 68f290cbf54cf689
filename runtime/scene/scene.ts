import { clock } from '../core/clock.ts';
import { screen } from '../core/board/wrapper.ts';
import { bytesAt, words, kernel, recordAt } from '../core/kernel/arena.ts';
import { allocate, free } from '../core/kernel/heap.ts';
import { Header, ItemField, Kind, Limit, Op, SceneField, SpriteField } from '../core/kernel/layout.ts';
import { arenaFull, hasRoom, heapFull } from '../core/kernel/pool.ts';
import { checkColor, type Color } from './color.ts';
import { dictionary } from '../core/dictionary.ts';
import { getExact, putExact } from './exact.ts';
import { Handles, type Item } from './item.ts';
import { liveScenes } from './live-scenes.ts';
import { held } from './ranges.ts';
import { Sprite } from './sprite.ts';
import type { Tilemap } from './tilemap.ts';

let shown: Scene | undefined;
let sendEverything = 0;
/** The list that `overlaps` last used. Using it again makes no garbage, so a hit brings no collection nearer. */
let spareList: Sprite[] | undefined;

/** The record of all that has been disposed of. */
const nowhere = new Int32Array(SpriteField.Words);

/** Things drawn bottom to top over a background. A new scene is the one on the panel. */
export class Scene {
  /** @internal 0 once disposed. */
  offset: number;
  /** @internal */
  record: Int32Array;
  /** @internal */
  declare exact?: Record<number, number>;
  /** @internal The handles by offset. A level's sprite gets one only when it is first asked for. */
  items: Record<number, Item> = {};
  /** @internal The same handles, as a list. */
  handles: Item[] = [];
  /** @internal A sprite's record holds its tag's index here, and 0 for none. Shipped levels share one list, so it is replaced when it grows. */
  tags: unknown[] = [0];
  /** @internal Those asked for so far. Each is replaced when it changes, so a loop over it may add and remove sprites. */
  groups = dictionary<Sprite[]>();

  /** @internal A shipped level's way to give a sprite's new handle what was authored for it. */
  declare onSprite?: (sprite: Sprite) => void;

  constructor(background: Color = 0) {
    checkColor(background);
    this.offset = allocate(SceneField.Words * 4, 'a scene');
    (this.record = recordAt(this.offset, SceneField.Words))[SceneField.Background] = background;
    liveScenes[this.offset] = true;
    this.show();
  }

  /** Puts this scene on the panel in place of any other, from the end of this tick. */
  show(): void {
    if (!this.offset) throw Error('cannot show a scene that was disposed; make a new one');
    // eslint-disable-next-line @typescript-eslint/no-this-alias
    shown = this;
  }

  /** Frees the scene and all that is in it. Their handles do nothing from then on. */
  dispose(): void {
    const { handles } = this;
    free(this.offset);
    // A shipped level's scene is not among them.
    if (!this.onSprite) delete liveScenes[this.offset];
    for (const handle of handles) handle.leave(nowhere);
    this.offset = 0;
    this.record = nowhere.fill(0);
    this.handles = [];
    this.tags = [0];
    // No handle is ever entered again, so one empty table serves for both.
    this.items = this.groups = dictionary<never>();
    // It may hold some of this scene's sprites, and through them the scene.
    spareList = undefined;
  }

  /** Sends the whole of the next frame, not only what changed. */
  invalidate(): void {
    sendEverything = 1;
  }

  get background(): Color {
    return this.record[SceneField.Background];
  }
  set background(color: Color) {
    this.record[SceneField.Background] = checkColor(color);
  }

  /** The map whose solid tiles stop sprites: the first one made, unless set. */
  get solids(): Tilemap | undefined {
    return this.items[this.record[SceneField.Solids]] as Tilemap | undefined;
  }
  set solids(map: Tilemap | undefined) {
    if (map && map.scene !== this) throw Error("a scene's solids must be one of its own tilemaps");
    this.record[SceneField.Solids] = map ? map.offset : 0;
  }

  /** Walls in the sprites that stop or bounce at solid tiles. A width of 0 takes the walls away. */
  setBounds(x: number, y: number, width: number, height: number): void {
    this.record.set([x, y, width, height], SceneField.BoundsX);
  }

  /** @internal Throws unless there is heap for some more handles. `what` names the next. */
  expectHandles(what: string): void {
    // The list of them may have to move as it grows.
    if (!hasRoom(Handles.Batch * Handles.BytesEach, this.handles.length * 4 + 64)) heapFull(what);
  }

  /** @internal Enters a new handle. */
  keep(item: Item): void {
    this.handles.push((this.items[item.offset] = item));
  }

  /** @internal The handle of the sprite whose record is at an offset. */
  spriteAt(offset: number): Sprite {
    let sprite = this.items[offset] as Sprite;
    if (!sprite) {
      if (this.handles.length % Handles.Batch === Handles.Batch - 1) this.expectHandles('a sprite');
      // A literal takes a third of the time, since assigning a new member searches each prototype for a setter.
      const record = recordAt(offset, SpriteField.Words);
      sprite = { __proto__: Sprite.prototype, scene: this, offset, record } as object as Sprite;
      this.keep(sprite);
      if (this.onSprite) this.onSprite(sprite);
    }
    return sprite;
  }

  /** @internal */
  tagIndex(tag: string): number {
    const index = this.tags.indexOf(tag);
    return index < 0 ? (this.tags = this.tags.concat(tag)).length - 1 : index;
  }

  /** The sprites with a tag: a level's in layer order, and after them those that get it later. */
  group(tag: string): readonly Sprite[] {
    let group = this.groups[tag];
    if (!group) {
      group = [];
      const index = this.tagIndex(tag);
      const arena = words;
      for (
        let at = this.offset && this.record[SceneField.First] >> 2;
        at;
        at = arena[at + ItemField.Next] >> 2
      ) {
        if (arena[at + SpriteField.Tag] === index && arena[at + ItemField.Kind] === Kind.Sprite) {
          group.push(this.spriteAt(at * 4));
        }
      }
      this.groups[tag] = group;
    }
    return group;
  }

  /**
   * Finds the pairs whose boxes overlap or touch, and those that passed through each other in the last `tick`.
   * Each side is a sprite, or a tag for its visible sprites.
   * `each` may remove sprites, and their other pairs are then left out. Returns how many pairs were found.
   */
  overlaps(a: Sprite | string, b: Sprite | string, each?: (a: Sprite, b: Sprite) => void): number {
    // A tag that nothing has had gives 1, which is no sprite's offset.
    const first = typeof a === 'string' ? -this.tags.indexOf(a) : a.offset;
    const second = typeof b === 'string' ? -this.tags.indexOf(b) : b.offset;
    let count;
    while ((count = kernel(Op.Overlaps, this.offset, first, second)) < 0)
      if (!kernel(Op.Grow, 0)) arenaFull('no room to list overlaps');
    if (count && each) {
      // The list lies in free space, which `each` may use.
      const list = words[Header.Out0] >> 2;
      const found = spareList || [];
      spareList = undefined;
      const arena = words;
      for (let i = 0; i < count * 2; i++) {
        // Finding a handle is slow, and one side is often a sprite that was given.
        const offset = arena[list + i];
        found[i] = offset === first ? (a as Sprite) : this.spriteAt(offset);
      }
      for (let i = 0; i < count * 2; i += 2)
        if (found[i].offset && found[i + 1].offset) each(found[i], found[i + 1]);
      spareList = found;
    }
    return count;
  }

  /** The view's offset. The world is moved by its whole part. */
  get viewX(): number {
    return getExact(this, SceneField.ViewX);
  }
  get viewY(): number {
    return getExact(this, SceneField.ViewY);
  }

  /** Centres the view on a place, as far as it can without showing past a world of that size. */
  lookAt(x: number, y: number, worldWidth: number, worldHeight: number): void {
    const { width, height } = screen;
    const { min, max } = Math;
    this.setView(
      min(0, max(width - worldWidth, width / 2 - x)) | 0,
      min(0, max(height - worldHeight, height / 2 - y)) | 0,
    );
  }

  /** Sets the view's offset: screen = world + view, so `setView(-100, 0)` looks 100 pixels to the right. */
  setView(x: number, y: number): void {
    if (x === (x | 0) && y === (y | 0) && !this.exact) {
      const { record } = this;
      record[SceneField.ViewX] = x;
      record[SceneField.ViewY] = y;
    } else {
      putExact(this, SceneField.ViewX, held("the view's x", x));
      putExact(this, SceneField.ViewY, held("the view's y", y));
    }
  }

  /** Moves every sprite by its velocity, once, and advances animations by `dt` seconds. */
  tick(dt = clock.dt): void {
    kernel(Op.Step, this.offset, dt * Limit.Second + 0.5);
  }
}

/** Starts sending the current scene. With none, the panel keeps its picture, which at first is black. */
export function presentScene(): void {
  kernel(Op.Present, (shown || new Scene()).offset, sendEverything);
  sendEverything = 0;
}

/** `Hook.compose`. */
export function composeWorld(x: number, y: number, width: number, height: number): string {
  const scene = shown || new Scene();
  const { viewX, viewY } = scene;
  const size = width * height * 2;
  const target = allocate(size, 'a picture');
  scene.setView(0, 0);
  words[Header.E] = height;
  words[Header.F] = target;
  kernel(Op.Compose, scene.offset, x, y, width);
  scene.setView(viewX, viewY);
  const text = btoa(bytesAt(target, size));
  free(target);
  return text;
}

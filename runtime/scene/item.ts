import { kernel, recordAt } from '../core/kernel/arena.ts';
import { allocate } from '../core/kernel/heap.ts';
import { Flag, ItemField, type Kind, Op } from '../core/kernel/layout.ts';
import { getExact, keepExact } from './exact.ts';
import { held } from './ranges.ts';
import type { Scene } from './scene.ts';

/** Where things lie in a scene's order. */
export const enum Z {
  World = 0,
  /** Tilemaps marked `fg`. */
  Foreground = 100,
  /** Labels. */
  Hud = 200,
}

/** Too many handles are an error, and not a restart. Asking whether they fit takes time, so it is done for several. */
export const enum Handles {
  Batch = 8,
  /** With its view of the record, and a small object of the game's to go with it. */
  BytesEach = 320,
}

/** What any item can be given when it is made. */
export type ItemOptions = Partial<Pick<Item, 'x' | 'y' | 'z' | 'visible' | 'fixed'>>;

/** Anything in a scene: a handle to a record that the kernel draws. */
export abstract class Item {
  declare scene: Scene;
  /** @internal 0 once removed. */
  declare offset: number;
  /** @internal */
  declare record: Int32Array;
  /** @internal */
  declare exact?: Record<number, number>;

  protected constructor(scene: Scene, kind: Kind, length: number, what: string, z: number) {
    if (!scene.offset) throw Error(`cannot add ${what} to a scene that was disposed`);
    // Asked first, so that a refusal leaves no record behind.
    if (scene.handles.length % Handles.Batch === Handles.Batch - 1) scene.expectHandles(what);
    const offset = allocate(length * 4, what, scene.offset, kind, z);
    // JerryScript searches an object from its last member to its first, so the busiest come last.
    this.scene = scene;
    this.offset = offset;
    this.record = recordAt(offset, length);
    scene.keep(this);
  }

  /** Takes it out of its scene for good. It can still be read, and changing it does nothing. */
  remove(): void {
    const { scene, offset } = this;
    if (!offset) return;
    if (scene.solids === (this as Item)) scene.solids = undefined;
    // Something else will get the record's memory, so the handle keeps a copy.
    this.leave(this.record.slice(0, 32));
    kernel(Op.Free, offset, scene.offset);
    delete scene.items[offset];
    scene.handles.splice(scene.handles.indexOf(this), 1);
  }

  /** @internal Lets go of the arena's memory, and keeps `record` in its place. */
  leave(record: Int32Array): void {
    this.offset = 0;
    this.record = record;
  }

  /** Whether it was removed, or its scene disposed. */
  get removed(): boolean {
    return !this.offset;
  }

  /** Higher is drawn later, going by its whole part. Setting it puts the item above its equals. */
  get z(): number {
    return getExact(this, ItemField.Z);
  }
  set z(z: number) {
    if (!this.offset) return;
    if (z !== (z | 0)) z = held('z', z);
    kernel(Op.Order, this.offset, this.scene.offset, z);
    keepExact(this, ItemField.Z, z);
  }

  /** Whether it is fixed to the screen, so that the view does not move it. */
  get fixed(): boolean {
    return !!(this.record[ItemField.Flags] & Flag.Fixed);
  }
  set fixed(fixed: boolean) {
    this.putFlag(Flag.Fixed, fixed);
  }

  protected putFlag(flag: Flag, on: boolean): void {
    if (on) this.record[ItemField.Flags] |= flag;
    else this.record[ItemField.Flags] &= ~flag;
  }

  get visible(): boolean {
    return !(this.record[ItemField.Flags] & Flag.Hidden);
  }
  set visible(visible: boolean) {
    if (visible) this.record[ItemField.Flags] &= ~Flag.Hidden;
    else this.record[ItemField.Flags] |= Flag.Hidden;
  }

  /** In pixels, kept to 1/256. */
  get x(): number {
    return this.record[ItemField.X] / 256;
  }
  set x(x: number) {
    this.record[ItemField.X] = held('x', x) * 256;
  }

  get y(): number {
    return this.record[ItemField.Y] / 256;
  }
  set y(y: number) {
    this.record[ItemField.Y] = held('y', y) * 256;
  }

  /** Sets the position. */
  moveTo(x: number, y: number): void {
    const record = this.record;
    record[ItemField.X] = held('x', x) * 256;
    record[ItemField.Y] = held('y', y) * 256;
  }
}

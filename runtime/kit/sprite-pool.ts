import { Flag, ItemField, LastStep, SpriteField } from '../core/kernel/layout.ts';
import type { Bitmap } from '../scene/bitmap.ts';
import type { Scene } from '../scene/scene.ts';
import { Sprite, type SpriteOptions, type SpriteState } from '../scene/sprite.ts';

/** A sprite in use, as a pool saves it. `ticks` is what is left of its life, if that has an end. */
export type PooledState = SpriteState & { ticks?: number };

/** Sprites that are made once and used again and again, such as shots. Using one allocates nothing. */
export class SpritePool {
  /** Every sprite, in use or not. A sprite's place here, its slot, never changes. */
  readonly sprites: readonly Sprite[] = [];
  /** For each slot, 1 while it is in use. Only the pool may change it. */
  readonly live: Uint8Array;
  /** How many are in use. Only the pool may change it. */
  count = 0;
  /** For each slot, the ticks left of its life: 0 if it is free, and negative if its life has no end. */
  private readonly lives: number[];
  /** A new sprite's words, from its flags up to its tag. */
  private readonly fresh: Int32Array;
  /** What a new sprite has of `exact`. */
  private readonly freshExact?: Record<number, number>;
  /** No slot below this is free, so a burst of shots searches for none. */
  private firstFree = 0;

  /** Makes `capacity` hidden sprites. `options` is what each is like when it is spawned. */
  constructor(
    scene: Scene,
    private readonly bitmap: Bitmap,
    capacity: number,
    options?: SpriteOptions,
  ) {
    if (!(capacity >= 1 && capacity >>> 0 === capacity)) {
      throw Error(`a pool's capacity must be a whole number from 1, not ${capacity}`);
    }
    const sprites = this.sprites as Sprite[];
    try {
      while (sprites.length < capacity) sprites.push(new Sprite(scene, bitmap, options));
    } catch (error) {
      sprites.forEach((sprite) => sprite.remove());
      throw error;
    }
    this.live = new Uint8Array(capacity);
    this.lives = sprites.map(() => 0);
    this.fresh = sprites[0].record.slice(ItemField.Flags, SpriteField.Tag);
    this.freshExact = sprites[0].exact && sprites[0].state.exact;
    this.count = capacity;
    sprites.forEach((_, slot) => this.free(slot));
  }

  /** Removes its sprites from the scene for good. Disposing of the scene does that too. */
  dispose(): void {
    this.releaseAll();
    this.sprites.forEach((sprite) => sprite.remove());
  }

  /** For saves: a pool of the same kind, given this, goes on exactly as this one would. */
  get state(): (PooledState | null)[] {
    return this.lives.map((ticks, slot) =>
      ticks ? Object.assign(this.sprites[slot].state, ticks > 0 ? { ticks } : {}) : null,
    );
  }
  set state(states: (PooledState | null)[]) {
    this.releaseAll();
    this.sprites.forEach((sprite, slot) => {
      const state = states[slot];
      if (!state) return;
      this.renew(sprite);
      sprite.state = state;
      this.live[slot] = 1;
      this.lives[slot] = state.ticks || -1;
      this.count++;
    });
  }

  /** Puts every sprite back. */
  releaseAll(): void {
    const { sprites } = this;
    for (let slot = 0; this.count && slot < sprites.length; slot++) this.release(sprites[slot]);
  }

  /** A sprite's slot, for the game's own arrays, or -1 if it is not of this pool. */
  slotOf(sprite: Sprite): number {
    return this.sprites.indexOf(sprite);
  }

  /** Hides and stops a sprite, for later use. False if it was not in use, as when one shot meets two enemies. */
  release(sprite: Sprite): boolean {
    const slot = this.sprites.indexOf(sprite);
    if (slot < 0 || !this.live[slot]) return false;
    this.free(slot);
    return true;
  }

  /** The kernel moves and animates hidden sprites too, so it is stopped. */
  private free(slot: number): void {
    const { record } = this.sprites[slot];
    this.live[slot] = this.lives[slot] = 0;
    this.count--;
    if (slot < this.firstFree) this.firstFree = slot;
    record[ItemField.Flags] = Flag.Hidden;
    record[SpriteField.VelocityX] = record[SpriteField.VelocityY] = 0;
    record[SpriteField.Gravity] = record[SpriteField.Animation] = 0;
  }

  /** Makes a sprite as good as new. */
  private renew(sprite: Sprite): void {
    if (!this.bitmap.offset) this.bitmap.refuseUse();
    sprite.record.set(this.fresh, ItemField.Flags);
    if (sprite.exact || this.freshExact) sprite.replaceExact(this.freshExact);
  }

  /**
   * The free sprite with the lowest slot, as good as new and at a place, or `undefined` if all are in use.
   * With `ticks` it is a shot, which `tick` releases after that many, or when it meets a wall.
   */
  spawn(x: number, y: number, ticks?: number): Sprite | undefined {
    const { lives } = this;
    let slot = this.firstFree;
    while (lives[slot]) slot++;
    const sprite = this.sprites[slot];
    if (!sprite) return;
    this.renew(sprite);
    sprite.moveTo(x, y);
    this.firstFree = slot + 1;
    lives[slot] =
      ticks === undefined ? -1 : ticks > 1 ? (ticks === (ticks | 0) ? ticks : Math.ceil(ticks)) : 1;
    this.live[slot] = 1;
    this.count++;
    return sprite;
  }

  /** Call it after `scene.tick`. It releases the shots that have run out or met a wall, each after `onEnd`. */
  tick(onEnd?: (sprite: Sprite, slot: number) => void): void {
    const { lives, sprites } = this;
    // The lowest slots are used first, so this seldom goes far.
    for (let slot = 0, unseen = this.count, end = lives.length; unseen && slot < end; slot++) {
      const ticks = lives[slot];
      if (!ticks) continue;
      unseen--;
      if (ticks > 1 && !(sprites[slot].record[SpriteField.LastStep] & LastStep.Sides)) {
        lives[slot] = ticks - 1;
      } else if (ticks > 0) {
        if (onEnd) onEnd(sprites[slot], slot);
        if (lives[slot]) this.free(slot);
      }
    }
  }
}

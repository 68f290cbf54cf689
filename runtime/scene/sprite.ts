import { words } from '../core/kernel/arena.ts';
import { AnimationField, Flag, ItemField, Kind, SpriteField } from '../core/kernel/layout.ts';
import { roundAway } from '../core/math/round.ts';
import { type Bitmap, bitmaps } from './bitmap.ts';
import { configure } from './configure.ts';
import { type EffectName, effectWord } from './effect.ts';
import { Item, type ItemOptions, Z } from './item.ts';
import type { Scene } from './scene.ts';

/** What a moving sprite does at a solid tile or at the scene's bounds. */
export type Collision = 'none' | 'stop' | 'bounce';

type Settable = 'frame' | 'anchor' | 'angle' | 'scale' | 'flipX' | 'flipY' | 'transpose' | 'tag' | 'data';
type Motion = 'vx' | 'vy' | 'gravity' | 'collide' | 'box';

/** What a sprite can be given when it is made. */
export type SpriteOptions = ItemOptions & Partial<Pick<Sprite, Settable | Motion | 'animation'>>;

/** All of a sprite but its bitmap, tag, z and data, as plain JSON. */
export interface SpriteState {
  /** Its record, with zeros left blank. As one text it takes half the memory that a list would. */
  words: string;
  animation?: string;
}

const enum Fixed {
  /** A record's unit of length. Multiplying by it is 8 µs quicker than dividing by 256. */
  Step = 1 / 256,
}

// JerryScript searches a prototype from its last member to its first, so the busiest come last.

/** One frame of a bitmap, which the kernel can move and animate. */
export class Sprite extends Item {
  /** The game's own values. A level's sprite starts with the `data` that it was authored with. */
  declare data?: Record<string, unknown>;

  constructor(scene: Scene, bitmap: Bitmap, options?: SpriteOptions) {
    super(scene, Kind.Sprite, SpriteField.Words, 'a sprite', Z.World);
    this.record[SpriteField.Bitmap] = bitmap.offset;
    if (options) configure(this, options);
  }

  /** For saves: a sprite with the same bitmap, given this, goes on exactly as this one would. */
  get state(): SpriteState {
    const fields = this.record.slice(ItemField.Flags, SpriteField.Animation);
    fields[SpriteField.Bitmap - ItemField.Flags] = 0;
    return { words: Array.from(fields, (word) => word || '').join(), animation: this.animation };
  }
  set state(state: SpriteState) {
    const { record } = this;
    const bitmap = record[SpriteField.Bitmap];
    this.animation = state.animation;
    record.set(state.words.split(',', SpriteField.Animation - ItemField.Flags).map(Number), ItemField.Flags);
    record[SpriteField.Bitmap] = bitmap;
  }

  override remove(): void {
    this.leaveGroup();
    super.remove();
  }

  private leaveGroup(): void {
    const { tag, scene } = this;
    if (tag && this.offset && scene.groups[tag]) {
      const group = (scene.groups[tag] = scene.groups[tag].slice());
      group.splice(group.indexOf(this), 1);
    }
  }

  /** Names the group that it is in, for `scene.group` and `scene.overlaps`. */
  get tag(): string | undefined {
    return (this.scene.tags[this.record[SpriteField.Tag]] as string) || undefined;
  }
  set tag(tag: string | undefined) {
    const { scene } = this;
    this.leaveGroup();
    this.record[SpriteField.Tag] = tag ? scene.tagIndex(tag) : 0;
    if (tag && this.offset && scene.groups[tag]) scene.groups[tag] = scene.groups[tag].concat(this);
  }

  /** Another bitmap stops the animation. */
  get bitmap(): Bitmap {
    return bitmaps[this.record[SpriteField.Bitmap]];
  }
  set bitmap(bitmap: Bitmap) {
    const { record } = this;
    if (record[SpriteField.Bitmap] !== bitmap.offset) record[SpriteField.Animation] = 0;
    record[SpriteField.Bitmap] = bitmap.offset;
  }

  /** The point of the frame that lies on the position and that it turns about: `[0.5, 1]` is its feet. */
  get anchor(): readonly number[] {
    return [this.record[SpriteField.AnchorX] / 256, this.record[SpriteField.AnchorY] / 256];
  }
  set anchor(anchor: readonly number[]) {
    const record = this.record;
    record[SpriteField.AnchorX] = anchor[0] * 256 + 0.5;
    record[SpriteField.AnchorY] = anchor[1] * 256 + 0.5;
  }

  /** Sets the box for overlaps and solid tiles, in pixels from the position. It starts as the upright frame. */
  setBox(x: number, y: number, width: number, height: number): void {
    this.record.set([x, y, width, height], SpriteField.BoxX);
  }

  /** What `setBox` was given, or zeros. As an option, it gives a pool's sprites their box. */
  get box(): readonly number[] {
    return Array.from(this.record.subarray(SpriteField.BoxX, SpriteField.BoxHeight + 1));
  }
  set box(box: readonly number[]) {
    this.record.set(box.slice(0, 4), SpriteField.BoxX);
  }

  get collide(): Collision {
    const flags = this.record[ItemField.Flags];
    return flags & Flag.Bounce ? 'bounce' : flags & Flag.Stop ? 'stop' : 'none';
  }
  set collide(collision: Collision) {
    this.putFlag(Flag.Stop, collision === 'stop');
    this.putFlag(Flag.Bounce, collision === 'bounce');
  }

  /** Added to `vy` on every tick. */
  get gravity(): number {
    return this.record[SpriteField.Gravity] / 256;
  }
  set gravity(gravity: number) {
    this.record[SpriteField.Gravity] = gravity * 256;
  }

  /** From 1/16 to 64, about the anchor. */
  get scale(): number {
    return this.record[SpriteField.Scale] / 256 || 1;
  }
  set scale(scale: number) {
    this.record[SpriteField.Scale] = Math.max(1, scale * 256 + 0.5);
  }

  /** Whole degrees, clockwise. */
  get angle(): number {
    return this.record[SpriteField.Angle];
  }
  set angle(degrees: number) {
    this.record[SpriteField.Angle] = roundAway(degrees);
  }

  /** Swaps rows and columns, after the flips. */
  get transpose(): boolean {
    return !!(this.record[ItemField.Flags] & Flag.Transpose);
  }
  set transpose(on: boolean) {
    this.putFlag(Flag.Transpose, on);
  }

  get flipY(): boolean {
    return !!(this.record[ItemField.Flags] & Flag.FlipY);
  }
  set flipY(on: boolean) {
    this.putFlag(Flag.FlipY, on);
  }

  get flipX(): boolean {
    return !!(this.record[ItemField.Flags] & Flag.FlipX);
  }
  set flipX(on: boolean) {
    if (on) this.record[ItemField.Flags] |= Flag.FlipX;
    else this.record[ItemField.Flags] &= ~Flag.FlipX;
  }

  /** One at a time. `value` is the colour of a flash or a tint, or the level of a dither. */
  setEffect(effect: EffectName, value = 0xffffff): void {
    this.record[SpriteField.Effect] = effectWord(effect, value);
  }

  /** Whether its position is less than `radius` from the other's. */
  near(other: { x: number; y: number }, radius: number): boolean {
    const dx = other.x - this.x;
    const dy = other.y - this.y;
    return dx * dx + dy * dy < radius * radius;
  }

  /** Whether its box overlaps or touches that of a sprite, or of any visible one with a tag. */
  overlaps(other: Sprite | string): boolean {
    return this.scene.overlaps(this, other) > 0;
  }

  /** The bitmap's animation that is playing. A new one shows its first frame at once; the same one plays on. */
  get animation(): string | undefined {
    const offset = this.record[SpriteField.Animation];
    const animations = offset ? this.bitmap.animations : {};
    return Object.keys(animations).find((name) => animations[name] === offset);
  }
  set animation(name: string | undefined) {
    const { record } = this;
    const offset = name && this.offset ? bitmaps[record[SpriteField.Bitmap]].animationAt(name) : 0;
    if (offset === record[SpriteField.Animation]) return;
    record[SpriteField.Animation] = offset;
    record[SpriteField.AnimationIndex] = record[SpriteField.AnimationPhase] = 0;
    if (offset) record[SpriteField.Frame] = words[(offset >> 2) + AnimationField.Words];
  }

  /** Wraps past the bitmap's last. */
  get frame(): number {
    return this.record[SpriteField.Frame];
  }
  set frame(frame: number) {
    this.record[SpriteField.Frame] = frame;
  }

  /** The sides that met a wall in the last `scene.tick`, as a mask of `Blocked`. */
  get blocked(): number {
    return this.record[SpriteField.Blocked];
  }

  /** In pixels a tick. `scene.tick` applies it. */
  get vx(): number {
    return this.record[SpriteField.VelocityX] * Fixed.Step;
  }
  set vx(speed: number) {
    this.record[SpriteField.VelocityX] = speed * 256;
  }

  get vy(): number {
    return this.record[SpriteField.VelocityY] * Fixed.Step;
  }
  set vy(speed: number) {
    this.record[SpriteField.VelocityY] = speed * 256;
  }

  /** Sets `vx` and `vy` so that it goes the way of (dx, dy) at `speed`, diagonally too. (0, 0) stops it. */
  setDirection(dx: number, dy: number, speed: number): void {
    const record = this.record;
    if (dx && dy) {
      const length = Math.sqrt(dx * dx + dy * dy);
      record[SpriteField.VelocityX] = (dx * speed * 256) / length;
      record[SpriteField.VelocityY] = (dy * speed * 256) / length;
    } else {
      // A division takes as long as a store, and along an axis none is needed.
      record[SpriteField.VelocityX] = dx && (dx < 0 ? -speed : speed) * 256;
      record[SpriteField.VelocityY] = dy && (dy < 0 ? -speed : speed) * 256;
    }
  }

  /** Sets `vx` and `vy`. */
  setVelocity(vx: number, vy: number): void {
    const record = this.record;
    record[SpriteField.VelocityX] = vx * 256;
    record[SpriteField.VelocityY] = vy * 256;
  }

  // The rest repeat `Item`'s, so that the search for them ends here.

  /** In pixels, kept to 1/256. `moveTo` is faster than setting both. */
  override get x(): number {
    return this.record[ItemField.X] * Fixed.Step;
  }
  override set x(x: number) {
    this.record[ItemField.X] = x * 256;
  }

  override get y(): number {
    return this.record[ItemField.Y] * Fixed.Step;
  }
  override set y(y: number) {
    this.record[ItemField.Y] = y * 256;
  }

  /** Sets the position. */
  override moveTo(x: number, y: number): void {
    const record = this.record;
    record[ItemField.X] = x * 256;
    record[ItemField.Y] = y * 256;
  }
}

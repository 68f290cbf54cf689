import { words, kernel } from '../core/kernel/arena.ts';
import { Header, Kind, Op, ParticleField, ParticlesField } from '../core/kernel/layout.ts';
import { checkColor, type Color } from './color.ts';
import { configure } from './configure.ts';
import { Item, type ItemOptions, Z } from './item.ts';
import { inRange } from './ranges.ts';
import type { Scene } from './scene.ts';

/** How a particle layer behaves. */
export interface ParticlesOptions extends ItemOptions {
  /** How many can live at once, 1 to 4,096: 64 by default. */
  capacity?: number;
  /** The side of each square, 1 to 8: 1 by default. */
  size?: number;
  /** Added to the downward speed on every tick. */
  gravity?: number;
  /** Whether they darken as they age. */
  fade?: boolean;
}

/** Sparks, dust and the like: squares that the kernel scatters and moves. */
export class Particles extends Item {
  constructor(scene: Scene, options: ParticlesOptions = {}) {
    const capacity = options.capacity ?? 64;
    if (!(capacity >= 1 && capacity <= 4096) || capacity % 1) throw Error('capacity must be from 1 to 4096');
    const size = inRange('size', options.size || 1, 1, 8);
    const length = ParticlesField.Words + capacity * ParticleField.Words;
    super(scene, Kind.Particles, length, `a layer of ${capacity} particles`, Z.World);
    const settings = [capacity, 0, size, (options.gravity || 0) * 256, options.fade ? 1 : 0];
    this.record.set(settings, ParticlesField.Capacity);
    configure(this, options);
  }

  /** For saves: a layer of the same kind, given this, goes on exactly as this one would, and scatters alike. */
  get state(): string {
    const end = ParticlesField.Words + this.count * ParticleField.Words;
    return `[${words[Header.Random]},[${this.record.subarray(ParticlesField.Words, end).join()}]]`;
  }
  set state(state: string) {
    if (!this.offset) return;
    const { record } = this;
    const saved: [number, number[]] = JSON.parse(state);
    const kept = saved[1].slice(0, record.length - ParticlesField.Words);
    words[Header.Random] = saved[0];
    record.set(kept, ParticlesField.Words);
    record[ParticlesField.Count] = kept.length / ParticleField.Words;
  }

  /** How many are alive. */
  get count(): number {
    return this.offset && this.record[ParticlesField.Count];
  }

  /** Scatters some from a place, at up to `speed` pixels a tick each way, for `life` ticks. What does not fit is dropped. */
  emit(x: number, y: number, count: number, speed = 1, life = 30, color: Color = 0xffffff): void {
    const header = words;
    header[Header.E] = inRange('speed', speed, 0, 127) * 256;
    header[Header.F] = inRange('life', life, 0, 0xffff);
    header[Header.G] = checkColor(color);
    if (count > 0) kernel(Op.Particles, this.offset, count, x * 256, y * 256);
  }

  /** Moves and ages them by a tick. `scene.tick` leaves particles alone. */
  tick(): void {
    kernel(Op.Particles, this.offset, -1);
  }
}

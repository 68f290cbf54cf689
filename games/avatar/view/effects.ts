import { Particles, type PooledState, type Scene, SpritePool } from 'picogame-ts';
import { Layer } from '../core/stage.ts';
import { art } from './art.ts';

/** The effects that are on the screen, for a save. */
export interface SavedEffects {
  sparks: string;
  numbers: (PooledState | null)[];
  puffs: (PooledState | null)[];
}

const enum Life {
  Spark = 10,
  Number = 16,
  Puff = 12,
}

/** Sparks, rising numbers and puffs of smoke. When too many are wanted at once, the latest are left out. */
export class Effects {
  private readonly sparks: Particles;
  private readonly numbers: SpritePool;
  private readonly puffs: SpritePool;

  constructor(scene: Scene) {
    const z = Layer.Shots + 1;
    const anchor = [0.5, 0.5];
    this.puffs = new SpritePool(scene, art.puff, 2, { anchor, z, animation: 'burst' });
    this.sparks = new Particles(scene, { capacity: 32, size: 2, gravity: 0.15, z });
    this.numbers = new SpritePool(scene, art.numbers, 4, { anchor, z, vy: -1 });
  }

  get state(): SavedEffects {
    return { sparks: this.sparks.state, numbers: this.numbers.state, puffs: this.puffs.state };
  }
  set state(saved: SavedEffects) {
    this.sparks.state = saved.sparks;
    this.numbers.state = saved.numbers;
    this.puffs.state = saved.puffs;
  }

  spray(x: number, y: number, count: number, speed: number, color: number): void {
    this.sparks.emit(x, y, count, speed, Life.Spark, color);
  }

  /** Sends a number up from the head of whoever stands at a place. */
  count(x: number, y: number, value: number, color: number): void {
    const number = this.numbers.spawn(x, y - 20, Life.Number);
    if (!number) return;
    number.frame = value;
    number.setEffect('tint', color);
  }

  puff(x: number, y: number): void {
    this.puffs.spawn(x, y - 4, Life.Puff);
  }

  /** Call it after the scene's tick. */
  tick(): void {
    this.sparks.tick();
    this.numbers.tick();
    this.puffs.tick();
  }
}

import { randomInt, Sprite, SpritePool } from 'picogame-ts';
import type { Battle } from './battle.ts';
import { Element, ELEMENTS, HeroRule, StarRule } from './rules.ts';
import { Layer } from './stage.ts';

/** What the player wants on one tick, however it was asked for. */
export interface Orders {
  /** The way to walk: any length will do, and (0, 0) stands. */
  moveX: number;
  moveY: number;
  /** The way to aim. (0, 0) keeps the last. */
  aimX: number;
  aimY: number;
  attack: boolean;
  changeElement: boolean;
}

/** More shots than can be in flight at once. */
const MOST_SHOTS = 4;

/** The player's character, and the shots that he has in flight. */
export class Hero {
  readonly body: Sprite;
  readonly shots: SpritePool;
  readonly shotElements = new Map<Sprite, Element>();
  ammunition = ELEMENTS.map((): number => HeroRule.Shots);
  element = Element.Fire;
  health: number = HeroRule.Health;
  aimX = 0;
  aimY = 1;
  /** The tick from which he can attack again. */
  readyAt = 0;
  /** The ticks on which a star last struck him, and on which one last did damage. */
  struckAt = -99;
  hurtAt = -99;

  constructor(private readonly battle: Battle) {
    const { scene, skins } = battle.stage;
    this.body = new Sprite(scene, skins.hero, {
      anchor: [0.5, 0.7],
      box: [-6, -6, 12, 12],
      collide: 'stop',
      z: Layer.Hero,
    });
    this.shots = new SpritePool(scene, skins.shots, MOST_SHOTS, {
      anchor: [0.5, 0.5],
      box: [-5, -5, 10, 10],
      collide: 'stop',
      tag: 'shot',
      z: Layer.Shots,
    });
  }

  /** Strikes him with a star, and says whether it hit. Only one can on each tick, or a ring would be deadly. */
  strike(): boolean {
    const { ticks, listener } = this.battle;
    if (this.struckAt === ticks) return false;
    const damage = randomInt(0, StarRule.MostDamage);
    this.health = Math.max(0, this.health - damage);
    this.struckAt = ticks;
    if (damage) this.hurtAt = ticks;
    listener.heroHurt(damage);
    return true;
  }

  private attack(): void {
    const { battle, body, element } = this;
    this.readyAt = battle.ticks + HeroRule.ReloadTicks;
    if (!this.ammunition[element]) return battle.listener.outOfShots();
    const { speed, range } = ELEMENTS[element];
    const shot = this.shots.spawn(body.x, body.y, range / speed)!;
    shot.setDirection(this.aimX, this.aimY, speed);
    this.shotElements.set(shot, element);
    this.ammunition[element]--;
    battle.listener.shotFired(shot, element);
  }

  /** Does as the player says, for one tick. */
  obey(orders: Orders): void {
    this.body.setDirection(orders.moveX, orders.moveY, HeroRule.Speed);
    if (orders.aimX || orders.aimY) {
      this.aimX = orders.aimX;
      this.aimY = orders.aimY;
    }
    if (orders.changeElement) {
      this.element = (this.element + 1) % ELEMENTS.length;
      this.battle.listener.elementChanged();
    }
    if (orders.attack && this.battle.ticks >= this.readyAt) this.attack();
  }
}

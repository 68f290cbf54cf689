import { Blocked, random, randomChoice, randomInt, Sprite } from 'picogame-ts';
import type { Battle } from './battle.ts';
import {
  COMPASS,
  Effect,
  Element,
  ELEMENTS,
  ENEMY_KINDS,
  type EnemyKind,
  EnemyRule,
  StarRule,
  Stroll,
} from './rules.ts';
import { Layer } from './stage.ts';

/** What an enemy is up to. */
export const enum Behaviour {
  Wander = 'wander',
  Chase = 'chase',
  Attack = 'attack',
}

const randomSign = (): number => (random() < 0.5 ? -1 : 1);

/** A RangeEnemy or a CloseEnemy. Fields that end in `At` and `Until` are ticks of the battle. */
export class Enemy {
  readonly body: Sprite;
  private readonly rules: (typeof ENEMY_KINDS)[EnemyKind];
  health: number = EnemyRule.Health;
  behaviour = Behaviour.Wander;
  /** Damage that fire has yet to do. */
  burn = 0;
  frozenUntil = 0;
  slowUntil = 0;
  pushedUntil = 0;
  /** A hit leaves it reeling for a moment, which only shows. */
  reelUntil = 0;
  /** When it can wind up again, and when it lets go: 0 unless it is winding up. */
  readyAt: number = EnemyRule.TruceTicks;
  throwAt = 0;
  /** The way that it last chose to go, and how long it keeps to that. */
  courseX = 0;
  courseY = 0;
  courseUntil = 0;
  /** The way to the hero, in whole pixels. */
  toHeroX = 0;
  toHeroY = 0;

  constructor(
    private readonly battle: Battle,
    readonly kind: EnemyKind,
  ) {
    const { scene, skins } = battle.stage;
    this.rules = ENEMY_KINDS[kind];
    this.body = new Sprite(scene, skins[kind], {
      anchor: [0.5, 0.7],
      box: [-7, -7, 14, 14],
      collide: 'stop',
      tag: 'enemy',
      z: Layer.Enemies,
    });
  }

  /** Takes a shot's damage and its element's effect. */
  hit(element: Element, shot: Sprite): void {
    const { ticks, listener } = this.battle;
    this.reelUntil = ticks + Effect.ReelTicks;
    if (element === Element.Fire) {
      this.burn += Effect.BurnDamage;
    } else if (element === Element.Water) {
      this.frozenUntil = ticks + Effect.FreezeTicks;
      this.throwAt = this.pushedUntil = 0;
    } else if (element === Element.Earth) {
      this.slowUntil = ticks + Effect.SlowTicks;
    } else {
      this.pushedUntil = ticks + Effect.PushTicks;
      this.throwAt = 0;
      this.body.setDirection(shot.vx, shot.vy, Effect.PushSpeed);
    }
    this.lose(ELEMENTS[element].damage);
    listener.enemyHit(this, element);
  }

  /** Decides what to do on this tick. */
  think(now: number): void {
    const { body } = this;
    const hero = this.battle.hero.body;
    this.toHeroX = Math.trunc(hero.x - body.x);
    this.toHeroY = Math.trunc(hero.y - body.y);
    if (this.burn && now % Effect.BurnEveryTicks === 0) this.smoulder();
    if (!this.health || now < this.pushedUntil) return;
    if (now < this.frozenUntil) return body.setVelocity(0, 0);

    const behaviour = this.chooseBehaviour(now);
    if (behaviour !== this.behaviour) this.steer(0, 0, now);
    this.behaviour = behaviour;
    if (behaviour === Behaviour.Attack) this.attack(now);
    else if (behaviour === Behaviour.Chase) this.chase(now);
    else this.wander(now);

    const { speed } = this.rules;
    body.setDirection(this.courseX, this.courseY, now < this.slowUntil ? speed / Effect.Slowness : speed);
  }

  /** The square of its distance from the hero. */
  get distanceSquared(): number {
    return this.toHeroX * this.toHeroX + this.toHeroY * this.toHeroY;
  }

  /** Whether the hero is nearer than a distance. */
  isWithin(distance: number): boolean {
    return this.distanceSquared < distance * distance;
  }

  private chooseBehaviour(now: number): Behaviour {
    const { reach } = this.rules;
    const attacks =
      this.behaviour === Behaviour.Attack
        ? this.throwAt > 0 || now < this.courseUntil || this.isWithin(reach)
        : this.isWithin(reach - EnemyRule.ReachMargin);
    if (attacks) return Behaviour.Attack;
    const sight = this.behaviour === Behaviour.Wander ? EnemyRule.Sight : EnemyRule.ChaseSight;
    return this.isWithin(sight) ? Behaviour.Chase : Behaviour.Wander;
  }

  private steer(x: number, y: number, until: number): void {
    this.courseX = x;
    this.courseY = y;
    this.courseUntil = until;
  }

  private wander(now: number): void {
    if (now < this.courseUntil) return;
    const until = now + randomInt(Stroll.LeastTicks, Stroll.MostTicks);
    if (random() < Stroll.ChanceToStand) return this.steer(0, 0, until);
    const { x, y } = randomChoice(COMPASS);
    this.steer(x, y, until);
  }

  /** Heads for the hero. If it meets a wall, it follows that for a while. */
  private chase(now: number): void {
    const { body, courseX, courseY } = this;
    const until = now + EnemyRule.DetourTicks;
    if (courseX && body.blocked & (Blocked.Left | Blocked.Right))
      this.steer(0, courseY || randomSign(), until);
    else if (courseY && body.blocked & (Blocked.Up | Blocked.Down))
      this.steer(courseX || randomSign(), 0, until);
    else if (now >= this.courseUntil) this.steer(this.toHeroX, this.toHeroY, now);
  }

  /** Winds up and throws. While it waits it steps aside, so that a crowd spreads around the hero. */
  private attack(now: number): void {
    const { battle } = this;
    if (this.throwAt) {
      if (now >= this.throwAt) this.throwStars(now);
    } else if (now >= this.readyAt && now >= battle.nextWindUpAt) {
      battle.nextWindUpAt = now + EnemyRule.WindUpGapTicks;
      this.throwAt = now + EnemyRule.WindUpTicks;
      this.steer(0, 0, now);
    } else if (now >= this.courseUntil) {
      const side = randomSign();
      this.steer(side * this.toHeroY, -side * this.toHeroX, now + EnemyRule.SidestepTicks);
    }
  }

  private throwStars(now: number): void {
    const { stars, listener } = this.battle;
    const { throwsRing, reloadTicks } = this.rules;
    const count = throwsRing ? COMPASS.length : 1;
    if (stars.count + count > StarRule.MostInFlight) return;
    if (throwsRing) for (const { x, y } of COMPASS) this.throwStar(x, y);
    else this.throwStar(this.toHeroX, this.toHeroY);
    this.throwAt = 0;
    this.readyAt = now + reloadTicks;
    this.steer(0, 0, now + EnemyRule.RecoveryTicks);
    listener.starsThrown();
  }

  private throwStar(wayX: number, wayY: number): void {
    const star = this.battle.stars.spawn(this.body.x, this.body.y, this.rules.starTicks)!;
    star.setDirection(wayX, wayY, StarRule.Speed);
  }

  /** Loses a point for each fireball that still burns. */
  private smoulder(): void {
    const damage = Math.ceil(this.burn / Effect.BurnDamage);
    this.burn -= damage;
    this.lose(damage);
  }

  private lose(health: number): void {
    this.health = Math.max(0, this.health - health);
    if (!this.health) this.battle.beat(this);
  }
}

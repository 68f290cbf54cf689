// How the hero and the enemies look on a tick, by what they are doing.
import type { Enemy } from '../core/enemy.ts';
import type { Hero, Orders } from '../core/hero.ts';
import { HeroRule } from '../core/rules.ts';
import { Colors, HeroFrame } from './art.ts';

const STEP_TICKS = 4;
const STEP_FRAMES = 4;
const HURT_FLASH_TICKS = 2;

/** He faces the way that he aims. */
export function poseHero({ body, aimX, aimY, readyAt, hurtAt }: Hero, orders: Orders, now: number): void {
  const sideways = Math.abs(aimX) >= Math.abs(aimY);
  const facing = sideways ? HeroFrame.Side : aimY < 0 ? HeroFrame.Up : HeroFrame.Down;
  const throwing = now < readyAt - HeroRule.ReloadTicks / 2;
  const step = orders.moveX || orders.moveY ? Math.floor(now / STEP_TICKS) % STEP_FRAMES : 0;
  body.frame = facing + (throwing ? HeroFrame.Throwing : step);
  body.flipX = aimX < 0;
  body.setEffect(now < hurtAt + HURT_FLASH_TICKS ? 'flash' : 'none', Colors.Blood);
}

/** It faces the way that it goes, or else the hero. A frozen one does not turn. */
export function poseEnemy(enemy: Enemy, now: number): void {
  const { body } = enemy;
  body.animation = animationOf(enemy, now);
  if (now >= enemy.frozenUntil) body.flipX = (enemy.courseX || enemy.toHeroX) < 0;
  body.setEffect(now < enemy.reelUntil ? 'flash' : 'none');
}

/** Stops an enemy where it is, once the battle is over. */
export function haltEnemy({ body }: Enemy): void {
  body.setVelocity(0, 0);
  body.setEffect('none');
  body.animation = 'stand';
}

function animationOf(enemy: Enemy, now: number): string {
  if (now < enemy.frozenUntil) return 'frozen';
  if (enemy.throwAt) return 'windUp';
  if (enemy.burn) return 'burning';
  if (now < enemy.slowUntil) return 'slowed';
  return enemy.courseX || enemy.courseY ? 'walk' : 'stand';
}

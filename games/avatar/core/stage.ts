// All that the rules know of the world outside them: where to put their bodies, and whom to tell what happens.
import type { Bitmap, Scene, Sprite } from 'picogame-ts';
import type { Enemy } from './enemy.ts';
import type { ItemKind } from './items.ts';
import type { Element, EnemyKind } from './rules.ts';

/** What a body's bitmap is called. */
export type Skin = EnemyKind | 'hero' | 'shots' | 'star' | 'items' | 'walls';

/** Hears of all that a player should see or hear. It changes how bodies look, and nothing else. */
export interface Listener {
  elementChanged(): void;
  shotFired(shot: Sprite, element: Element): void;
  outOfShots(): void;
  /** It met a wall, or its range ran out. */
  shotSpent(shot: Sprite, element: Element): void;
  enemyHit(enemy: Enemy, element: Element): void;
  enemyBeaten(enemy: Enemy): void;
  starsThrown(): void;
  heroHurt(damage: number): void;
  itemAppeared(item: Sprite, kind: ItemKind): void;
  /** `amount` is the shots or the health gained. */
  itemTaken(kind: ItemKind, amount: number): void;
}

/** Where a battle takes place. */
export interface Stage {
  scene: Scene;
  skins: Record<Skin, Bitmap>;
  listener: Listener;
}

/** What lies above what. */
export const enum Layer {
  Items = 1,
  Enemies,
  Hero,
  Shots,
}

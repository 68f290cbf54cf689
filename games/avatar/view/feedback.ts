import { atan2, playEffect, playSound, type Sprite } from 'picogame-ts';
import type { Battle } from '../core/battle.ts';
import type { Enemy } from '../core/enemy.ts';
import { Item, type ItemKind } from '../core/items.ts';
import { Element, ELEMENTS } from '../core/rules.ts';
import type { Listener } from '../core/stage.ts';
import { Colors, ITEM_NAMES, SPARK_COLORS } from './art.ts';
import type { Effects } from './effects.ts';
import type { Hud } from './hud.ts';

const SHOT_SOUNDS = ELEMENTS.map(({ name }) => `${name}.wav`);
const THROW_SOUND = 'throw.wav';

/** The picture and the sound for each thing that happens in a battle. */
export class Feedback implements Listener {
  /** Set before the battle's first tick. */
  battle!: Battle;

  constructor(
    private readonly effects: Effects,
    private readonly hud: Hud,
  ) {
    // A file is looked up when it is first played, which is better done before the fight than in it.
    for (const file of SHOT_SOUNDS.concat(THROW_SOUND)) playSound(file, 0);
  }

  elementChanged(): void {
    const { hero } = this.battle;
    this.hud.showElement(hero);
    this.effects.spray(hero.body.x, hero.body.y - 6, 8, 2, SPARK_COLORS[hero.element]);
    playEffect('blip', 0.6);
  }

  outOfShots(): void {
    const { hero } = this.battle;
    this.effects.count(hero.body.x, hero.body.y, 0, SPARK_COLORS[hero.element]);
    playEffect('error', 0.3);
  }

  itemAppeared(item: Sprite, kind: ItemKind): void {
    item.animation = ITEM_NAMES[kind];
    this.effects.spray(item.x, item.y, 6, 1.5, SPARK_COLORS[kind]);
  }

  itemTaken(kind: ItemKind, amount: number): void {
    const { hero } = this.battle;
    if (kind === Item.Heart) this.hud.showHealth(hero);
    else this.hud.showShots(hero, kind);
    this.effects.spray(hero.body.x, hero.body.y - 6, 10, 2, SPARK_COLORS[kind]);
    this.effects.count(
      hero.body.x,
      hero.body.y,
      amount,
      kind === Item.Heart ? Colors.Leaf : SPARK_COLORS[kind],
    );
    playEffect(kind === Item.Heart ? 'powerUp' : 'coin', 0.6);
  }

  enemyBeaten({ body }: Enemy): void {
    this.effects.puff(body.x, body.y);
    this.hud.showEnemies(this.battle.enemies.length);
    playEffect('explosion', 0.5);
  }

  heroHurt(damage: number): void {
    const { hero } = this.battle;
    this.effects.count(hero.body.x, hero.body.y, damage, damage ? Colors.Blood : Colors.White);
    this.hud.showHealth(hero);
    playEffect(damage ? 'hit' : 'blip', 0.8);
  }

  shotFired(shot: Sprite, element: Element): void {
    const { hero } = this.battle;
    shot.animation = ITEM_NAMES[element];
    if (element === Element.Fire || element === Element.Air) shot.angle = atan2(hero.aimY, hero.aimX);
    this.hud.showShots(hero, element);
    playSound(SHOT_SOUNDS[element], 0.7);
  }

  shotSpent(shot: Sprite, element: Element): void {
    this.effects.spray(shot.x, shot.y, 5, 1.2, SPARK_COLORS[element]);
  }

  starsThrown(): void {
    playSound(THROW_SOUND);
  }

  enemyHit(enemy: Enemy, element: Element): void {
    // A beaten one has its puff and its bang instead.
    if (!enemy.health) return;
    const { x, y } = enemy.body;
    this.effects.spray(x, y - 4, 9, 2.5, SPARK_COLORS[element]);
    this.effects.count(x, y, ELEMENTS[element].damage, Colors.White);
    playEffect('hit', 0.4);
  }
}

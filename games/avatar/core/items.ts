import { randomChoice, randomInt, type Sprite, SpritePool } from 'picogame-ts';
import type { Battle } from './battle.ts';
import { tileX, tileY } from './map.ts';
import { type Element, ELEMENTS, HeroRule, ItemRule } from './rules.ts';
import { Layer } from './stage.ts';

/** An element for its crystal, or `Item.Heart`. */
export type ItemKind = Element | Item.Heart;

/** The one item that is no crystal. */
export const enum Item {
  Heart = 4,
}

/** The crystals and hearts that lie about. */
export class Items {
  readonly pool: SpritePool;
  readonly kinds = new Map<Sprite, ItemKind>();

  constructor(private readonly battle: Battle) {
    const { scene, skins } = battle.stage;
    const options = { anchor: [0.5, 0.6], box: [-7, -7, 14, 14], tag: 'item', z: Layer.Items };
    this.pool = new SpritePool(scene, skins.items, ItemRule.MostWithDrops, options);
  }

  /** Lays one down, if there is room. */
  drop(kind: ItemKind, x: number, y: number): void {
    const item = this.pool.spawn(x, y);
    if (!item) return;
    this.kinds.set(item, kind);
    this.battle.listener.itemAppeared(item, kind);
  }

  /** Lays a random one on a random tile, unless enough lie about. */
  scatter(): void {
    if (this.pool.count >= ItemRule.MostLying) return;
    const tile = randomChoice(this.battle.map.floor);
    const kind = randomInt(1, ItemRule.HeartOneIn) === 1 ? Item.Heart : randomInt(0, ELEMENTS.length - 1);
    this.drop(kind, tileX(tile), tileY(tile));
  }

  /** Gives one to the hero. */
  take(item: Sprite): void {
    const { hero, listener } = this.battle;
    const kind = this.kinds.get(item)!;
    let amount;
    if (kind === Item.Heart) {
      amount = Math.min(randomInt(0, ItemRule.MostHealing), HeroRule.Health - hero.health);
      hero.health += amount;
    } else {
      amount = HeroRule.Shots - hero.ammunition[kind];
      hero.ammunition[kind] = HeroRule.Shots;
    }
    this.pool.release(item);
    listener.itemTaken(kind, amount);
  }
}

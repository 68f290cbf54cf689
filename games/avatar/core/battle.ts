import { randomChoice, randomInt, type Sprite, SpritePool, tilemapFromRows } from 'picogame-ts';
import { Enemy } from './enemy.ts';
import { Hero, type Orders } from './hero.ts';
import { Item, Items } from './items.ts';
import { type ArenaMap, Cell, tileX, tileY } from './map.ts';
import { Arena, type EnemyKind, ItemRule, StarRule } from './rules.ts';
import { Layer, type Listener, type Stage } from './stage.ts';

/** How a battle stands. */
export const enum Outcome {
  Playing = 'playing',
  Won = 'won',
  Lost = 'lost',
}

/** One fight, from the first tick to a win or a loss. */
export class Battle {
  readonly listener: Listener;
  readonly hero: Hero;
  readonly stars: SpritePool;
  readonly items: Items;
  /** Those that are still in the fight. */
  enemies: Enemy[] = [];
  beatenCount = 0;
  outcome = Outcome.Playing;
  ticks = 0;
  /** The tick from which any enemy may wind up. */
  nextWindUpAt = 0;

  /** Makes an arena with nobody placed. `deploy` or a save fills it. */
  constructor(
    readonly stage: Stage,
    readonly map: ArenaMap,
  ) {
    const { scene, skins } = stage;
    const walls = { [Cell.VerticalWall]: 1, [Cell.HorizontalWall]: 1 };
    scene.solids = tilemapFromRows(scene, skins.walls, map.rows, walls, { solid: [1], visible: false });
    scene.setBounds(0, 0, Arena.Width, Arena.Height);
    this.listener = stage.listener;
    this.hero = new Hero(this);
    this.items = new Items(this);
    this.stars = new SpritePool(scene, skins.star, StarRule.MostInFlight, {
      anchor: [0.5, 0.5],
      box: [-2, -2, 4, 4],
      animation: 'spin',
      collide: 'stop',
      tag: 'star',
      z: Layer.Shots,
    });
  }

  /** Puts the hero and so many enemies of random kinds on random free tiles. */
  deploy(count: number): void {
    const { floor } = this.map;
    const hero = this.hero.body;
    const taken = [randomChoice(floor)];
    hero.moveTo(tileX(taken[0]), tileY(taken[0]));
    let misses = 0;
    while (this.enemies.length < count) {
      const tile = randomChoice(floor);
      const x = tileX(tile);
      const y = tileY(tile);
      // On a cramped map the head start shrinks until there is room.
      const gap = Math.max(2, Arena.HeadStartTiles - Math.floor(misses / 32)) * Arena.Tile;
      if (taken.includes(tile) || Math.max(Math.abs(x - hero.x), Math.abs(y - hero.y)) < gap) {
        misses++;
      } else {
        taken.push(tile);
        this.addEnemy(randomInt(0, 1) ? 'RangeEnemy' : 'CloseEnemy').body.moveTo(x, y);
      }
    }
  }

  /** Adds an enemy, which is yet to be placed. */
  addEnemy(kind: EnemyKind): Enemy {
    const enemy = new Enemy(this, kind);
    this.enemies.push(enemy);
    return enemy;
  }

  /** Takes an enemy with no health out of the fight. */
  beat(enemy: Enemy): void {
    const { body } = enemy;
    body.remove();
    this.enemies = this.enemies.filter((other) => other !== enemy);
    this.beatenCount++;
    this.listener.enemyBeaten(enemy);
    if (randomInt(1, ItemRule.DropOneIn) === 1) this.items.drop(Item.Heart, body.x, body.y);
  }

  /** Plays one tick. */
  tick(orders: Orders): void {
    if (this.outcome !== Outcome.Playing) return;
    const { hero } = this;
    const { scene } = this.stage;
    const now = ++this.ticks;

    hero.obey(orders);
    scene.tick();
    scene.overlaps('shot', 'enemy', this.onShotHit);
    scene.overlaps(hero.body, 'item', this.onItemTouched);
    scene.overlaps(hero.body, 'star', this.onStarHit);
    hero.shots.tick(this.onShotSpent);
    this.stars.tick();
    if (now % ItemRule.CrystalEveryTicks === 0) this.items.scatter();
    for (const enemy of this.enemies) enemy.think(now);

    if (!hero.health) this.outcome = Outcome.Lost;
    else if (!this.enemies.length) this.outcome = Outcome.Won;
  }

  private readonly onShotHit = (shot: Sprite, body: Sprite): void => {
    // A shot that meets two enemies is spent on the first.
    if (!shot.visible) return;
    this.enemies.find((enemy) => enemy.body === body)?.hit(this.hero.shotElements.get(shot)!, shot);
    this.hero.shots.release(shot);
  };

  private readonly onShotSpent = (shot: Sprite): void => {
    this.listener.shotSpent(shot, this.hero.shotElements.get(shot)!);
  };

  private readonly onStarHit = (_hero: Sprite, star: Sprite): void => {
    if (this.hero.strike()) this.stars.release(star);
  };

  private readonly onItemTouched = (_hero: Sprite, item: Sprite): void => {
    this.items.take(item);
  };
}

// A battle as plain JSON, from which it goes on exactly as it would have.
import { getSeed, type PooledState, setSeed, type SpriteState } from 'picogame-ts';
import { Battle } from './battle.ts';
import type { Enemy } from './enemy.ts';
import type { Hero } from './hero.ts';
import { Item, type ItemKind } from './items.ts';
import { mapOf } from './map.ts';
import { Element, type EnemyKind } from './rules.ts';
import type { Stage } from './stage.ts';

type Pool = (PooledState | null)[];

/** Entities of one kind: the names of their attributes, and a row for each with those and then its body. */
interface Table {
  attributes: string[];
  rows: (unknown[] | null)[];
}

/** All that a battle is. */
export interface SavedBattle {
  map: string[];
  seed: number;
  ticks: number;
  nextWindUpAt?: number;
  hero: Table;
  ammunition: number[];
  shots: Pool;
  /** For each of the pool's slots, as `itemKinds` is. */
  shotElements: Element[];
  /** It has a `null` row for each beaten one. */
  enemies: Table;
  stars: Pool;
  items: Pool;
  itemKinds: ItemKind[];
}

type Entity = Hero | Enemy;

/**
 * Every number and text is taken, so that a new field cannot be forgotten. Naming each only once keeps a crowded
 * battle within the size limit of a save.
 */
function tableOf(entities: Entity[]): Table {
  const [first] = entities;
  const attributes = Object.keys(first).filter((name) => typeof Reflect.get(first, name) !== 'object');
  const rows = entities.map((entity) => [
    ...attributes.map((name) => Reflect.get(entity, name)),
    entity.body.state,
  ]);
  return { attributes, rows };
}

/** A field that the row lacks keeps its first value, and an attribute that is no field is passed over. */
function fill(entity: Entity, { attributes }: Table, row: unknown[]): void {
  attributes.forEach((name, column) => {
    if (name in entity) Reflect.set(entity, name, row[column]);
  });
  entity.body.state = row[attributes.length] as SpriteState;
}

/** Describes a battle that is still being played, between two ticks. */
export function saveBattle(battle: Battle): SavedBattle {
  const { map, ticks, nextWindUpAt, hero, enemies, beatenCount, stars, items } = battle;
  const { attributes, rows } = tableOf(enemies);
  return {
    map: map.rows,
    seed: getSeed(),
    ticks,
    nextWindUpAt,
    hero: tableOf([hero]),
    ammunition: hero.ammunition,
    shots: hero.shots.state,
    shotElements: hero.shots.sprites.map((shot) => hero.shotElements.get(shot) ?? Element.Fire),
    enemies: { attributes, rows: [...rows, ...Array(beatenCount).fill(null)] },
    stars: stars.state,
    items: items.pool.state,
    itemKinds: items.pool.sprites.map((item) => items.kinds.get(item) ?? Item.Heart),
  };
}

/** The battle that `saveBattle` described, on its own map whatever `map.txt` says now. */
export function restoreBattle(stage: Stage, saved: SavedBattle): Battle {
  const battle = new Battle(stage, mapOf(saved.map));
  const { hero, items } = battle;
  battle.ticks = saved.ticks;
  battle.nextWindUpAt = saved.nextWindUpAt ?? 0;
  fill(hero, saved.hero, saved.hero.rows[0]!);
  hero.ammunition = saved.ammunition;
  hero.shots.state = saved.shots;
  hero.shots.sprites.forEach((shot, slot) => hero.shotElements.set(shot, saved.shotElements[slot]));
  battle.stars.state = saved.stars;
  items.pool.state = saved.items;
  items.pool.sprites.forEach((item, slot) => items.kinds.set(item, saved.itemKinds[slot]));
  const kindColumn = saved.enemies.attributes.indexOf('kind');
  for (const row of saved.enemies.rows) {
    if (row) fill(battle.addEnemy(row[kindColumn] as EnemyKind), saved.enemies, row);
    else battle.beatenCount++;
  }
  setSeed(saved.seed);
  return battle;
}

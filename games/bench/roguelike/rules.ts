import { Dice } from '../dice.ts';
import { distance, Dungeon, type Point } from './dungeon.ts';
import { findPath } from './path.ts';
import { fieldOfView } from './sight.ts';

/** The hero or a monster. */
export interface Creature extends Point {
  name: 'hero' | 'rat' | 'orc';
  health: number;
  strength: number;
  isAwake?: boolean;
}

const MONSTERS = [
  { name: 'rat', health: 3, strength: 1 },
  { name: 'orc', health: 8, strength: 3 },
] as const;
const EARSHOT = 12;

/** One hero's way down. */
export class Adventure {
  readonly hero: Creature = { name: 'hero', x: 0, y: 0, health: 50, strength: 5 };
  depth = 0;
  monsters: Creature[] = [];
  visible = new Set<number>();
  explored = new Set<number>();
  messages = ['Find the stairs.'];
  private readonly dice = new Dice(11);
  dungeon = this.nextDungeon();

  constructor() {
    this.look();
  }

  /** The hero steps or strikes, and then each monster does. */
  takeTurn(dx: number, dy: number): void {
    const { hero } = this;
    const target = { x: hero.x + dx, y: hero.y + dy };
    const foe = this.monsterAt(target);
    if (foe) this.strike(hero, foe);
    else if (this.dungeon.isFloor(target)) Object.assign(hero, target);
    this.monsters = this.monsters.filter(({ health }) => health > 0);
    if (distance(hero, this.dungeon.stairs) === 0) this.dungeon = this.nextDungeon();
    this.look();
    for (const monster of this.monsters) this.act(monster);
  }

  private nextDungeon(): Dungeon {
    const dungeon = new Dungeon(this.dice);
    const [start, ...lairs] = dungeon.centres;
    Object.assign(this.hero, start);
    this.monsters = lairs.map((lair) => ({ ...MONSTERS[this.dice.below(MONSTERS.length)], ...lair }));
    this.explored.clear();
    this.depth++;
    return dungeon;
  }

  private look(): void {
    this.visible = fieldOfView(this.dungeon, this.hero);
    for (const key of this.visible) this.explored.add(key);
  }

  private monsterAt(cell: Point): Creature | undefined {
    return this.monsters.find(({ x, y }) => x === cell.x && y === cell.y);
  }

  private act(monster: Creature): void {
    const away = distance(monster, this.hero);
    monster.isAwake ||= away <= EARSHOT;
    if (away === 1) return this.strike(monster, this.hero);
    if (!monster.isAwake) return;
    const [step] = findPath(monster, this.hero, (cell) => this.dungeon.isFloor(cell));
    if (step && !this.monsterAt(step)) Object.assign(monster, step);
  }

  private strike(attacker: Creature, victim: Creature): void {
    const damage = 1 + this.dice.below(attacker.strength);
    victim.health -= damage;
    const message = `The ${attacker.name} ${victim.health > 0 ? `hits the ${victim.name} for ${damage}` : `kills the ${victim.name}`}.`;
    this.messages = [...this.messages, message].slice(-2);
  }
}

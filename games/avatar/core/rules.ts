// Every number of the game. Distances are in pixels, times in ticks (30 a second), and speeds in pixels a tick.

/** The arena's size. */
export const enum Arena {
  Columns = 30,
  Rows = 20,
  Tile = 20,
  Width = Columns * Tile,
  Height = Rows * Tile,
  MostEnemies = 20,
  /** Enemies start at least this many tiles from the hero if there is room, and never next to him. */
  HeadStartTiles = 7,
}

/** The hero. */
export const enum HeroRule {
  Health = 100,
  Speed = 3,
  /** Of each element, at the start and after a crystal. */
  Shots = 15,
  ReloadTicks = 8,
}

/** In the order in which the hero changes them. */
export const enum Element {
  Fire,
  Water,
  Earth,
  Air,
}

/** Each element's shot, which flies for `range / speed` ticks. */
export const ELEMENTS = [
  { name: 'fire', damage: 5, speed: 7, range: 112 },
  { name: 'water', damage: 10, speed: 6, range: 132 },
  { name: 'earth', damage: 20, speed: 6, range: 84 },
  { name: 'air', damage: 5, speed: 10, range: 200 },
];

/** What a hit does besides its damage. */
export const enum Effect {
  /** Any hit makes an enemy flash for this long. */
  ReelTicks = 4,
  /** A fireball's, dealt a point at a time. */
  BurnDamage = 10,
  BurnEveryTicks = 5,
  FreezeTicks = 45,
  SlowTicks = 120,
  /** A slowed enemy's speed is divided by this. */
  Slowness = 3,
  PushTicks = 8,
  PushSpeed = 6,
}

/** What both kinds of enemy share. */
export const enum EnemyRule {
  Health = 40,
  /** It begins to chase a hero who is nearer than this, and gives up beyond `ChaseSight`. */
  Sight = 140,
  ChaseSight = 150,
  /** A chaser comes this much nearer than its reach, so that the hero's next step does not undo its attack. */
  ReachMargin = 10,
  /** How long a chaser follows a wall before it heads for the hero again. */
  DetourTicks = 15,
  /** It stands and shows its star for this long before it throws. */
  WindUpTicks = 10,
  /** No two begin to wind up closer together than this, so that a crowd can be dodged. */
  WindUpGapTicks = 6,
  /** After a throw it stands for this long, and then takes steps aside until it can wind up again. */
  RecoveryTicks = 10,
  SidestepTicks = 5,
  /** Nobody attacks in the first moments of a battle. */
  TruceTicks = 45,
}

/** A wanderer walks one way, or stands, for a random time. */
export const enum Stroll {
  ChanceToStand = 0.5,
  LeastTicks = 15,
  MostTicks = 40,
}

/** The two kinds of enemy. They attack while the hero is within `reach`, with one star or with a ring of eight. */
export const ENEMY_KINDS = {
  RangeEnemy: { speed: 3, reach: 96, reloadTicks: 15, throwsRing: false, starTicks: 30 },
  CloseEnemy: { speed: 4, reach: 48, reloadTicks: 20, throwsRing: true, starTicks: 12 },
};

/** The name of a kind of enemy. */
export type EnemyKind = keyof typeof ENEMY_KINDS;

/** A thrown star. */
export const enum StarRule {
  Speed = 5,
  MostDamage = 10,
  /** An enemy holds its throw while there is no room for it. */
  MostInFlight = 16,
}

/** Crystals and hearts. */
export const enum ItemRule {
  CrystalEveryTicks = 90,
  /** One in this many of those is a heart instead. */
  HeartOneIn = 5,
  /** One in this many beaten enemies drops a heart. */
  DropOneIn = 3,
  MostHealing = 25,
  /** No more appear while so many lie about. Dropped hearts have more room. */
  MostLying = 6,
  MostWithDrops = 8,
}

/** The eight directions, clockwise from the right. */
export const COMPASS = [
  { x: 1, y: 0 },
  { x: 1, y: 1 },
  { x: 0, y: 1 },
  { x: -1, y: 1 },
  { x: -1, y: 0 },
  { x: -1, y: -1 },
  { x: 0, y: -1 },
  { x: 1, y: -1 },
];

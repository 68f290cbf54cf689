// An entity-component system for a shooter: a Map for each kind of component, and queries that join them.
type Entity = number;
interface Components {
  position: { x: number; y: number };
  velocity: { dx: number; dy: number };
  health: { points: number };
  damage: { points: number };
  lifetime: { ticks: number };
}
type Kind = keyof Components;

class World {
  private nextEntity = 1;
  private readonly stores = new Map<Kind, Map<Entity, unknown>>();

  spawn(components: Partial<Components>): Entity {
    const entity = this.nextEntity++;
    for (const [kind, component] of Object.entries(components))
      this.store(kind as Kind).set(entity, component);
    return entity;
  }

  destroy(entity: Entity): void {
    for (const store of this.stores.values()) store.delete(entity);
  }

  get<K extends Kind>(entity: Entity, kind: K): Components[K] {
    return this.store(kind).get(entity) as Components[K];
  }

  query(first: Kind, ...others: Kind[]): Entity[] {
    return Array.from(this.store(first).keys()).filter((entity) =>
      others.every((kind) => this.store(kind).has(entity)),
    );
  }

  private store(kind: Kind): Map<Entity, unknown> {
    if (!this.stores.has(kind)) this.stores.set(kind, new Map());
    return this.stores.get(kind)!;
  }
}

function move(world: World): void {
  for (const entity of world.query('position', 'velocity')) {
    const position = world.get(entity, 'position');
    const { dx, dy } = world.get(entity, 'velocity');
    position.x += dx;
    position.y += dy;
  }
}

function collide(world: World): void {
  const targets = world.query('health', 'position');
  for (const shot of world.query('damage', 'position')) {
    const { x, y } = world.get(shot, 'position');
    const hit = targets.find((target) => {
      const position = world.get(target, 'position');
      return Math.abs(position.x - x) < 8 && Math.abs(position.y - y) < 8;
    });
    if (hit === undefined) continue;
    world.get(hit, 'health').points -= world.get(shot, 'damage').points;
    world.destroy(shot);
  }
}

function age(world: World): void {
  for (const entity of world.query('lifetime')) {
    if (--world.get(entity, 'lifetime').ticks === 0) world.destroy(entity);
  }
}

export function work(): number {
  const world = new World();
  for (let i = 0; i < 5; i++) {
    world.spawn({ position: { x: i * 20, y: 10 }, velocity: { dx: 1, dy: 0 }, health: { points: 10 } });
  }
  for (let tick = 0; tick < 8; tick++) {
    world.spawn({
      position: { x: tick * 13, y: 50 },
      velocity: { dx: 0, dy: -12 },
      damage: { points: 3 },
      lifetime: { ticks: 5 },
    });
    for (const system of [move, collide, age]) system(world);
  }
  return world.query('health').reduce((sum, entity) => sum * 11 + world.get(entity, 'health').points, 0);
}

// The rules, with their numbers written out here and not imported. Each battle takes the last one's place, so
// every test is synchronous.
import test from 'ava';
import type { Battle } from '../../games/avatar/core/battle.ts';
import type { Orders } from '../../games/avatar/core/hero.ts';
import { IDLE, listenerInto, MAP, newBattle, rig } from './avatar-core.ts';
import { playBattle } from './avatar-player.ts';

const [FIRE, WATER, EARTH, AIR, HEART] = [0, 1, 2, 3, 4];
const KINDS = ['RangeEnemy', 'CloseEnemy'] as const;

const upTo = (count: number) => Array.from({ length: count }, (_, n) => n);
const sortedSet = (values: number[]) => [...new Set(values)].sort((a, b) => a - b);
const mapText = (tile: (column: number, row: number) => number) =>
  upTo(20)
    .map((row) => upTo(30).map((column) => tile(column, row)))
    .map((row) => row.join(' '))
    .join('\n');
const OPEN = mapText(() => 0);
const speedOf = ({ vx, vy }: { vx: number; vy: number }) => Math.round(Math.hypot(vx, vy) * 20) / 20;
const inFlight = (pool: Battle['stars']) => [...pool.sprites].filter((_, slot) => pool.live[slot]);

function run(battle: Battle, ticks: number, orders: Partial<Orders> = {}): void {
  for (let n = 0; n < ticks; n++) battle.tick({ ...IDLE, ...orders });
}

function runUntil(battle: Battle, done: () => unknown, orders: Partial<Orders> = {}): number {
  for (let ticks = 0; ticks < 2000; ticks++, run(battle, 1, orders)) if (done()) return ticks;
  throw Error('it never happened');
}

/** The hero at (200, 200), aiming right, and one enemy so far to the right. */
function duel(distance: number, kind: (typeof KINDS)[number] = 'RangeEnemy', map = OPEN, seed = 1) {
  const heard: unknown[][] = [];
  const battle = newBattle(seed, 0, map, heard);
  const { hero } = battle;
  const enemy = battle.addEnemy(kind);
  hero.body.moveTo(200, 200);
  Object.assign(hero, { aimX: 1, aimY: 0 });
  enemy.body.moveTo(200 + distance, 200);
  return { battle, hero, enemy, heard };
}

/** The same, with a frozen enemy, and a hero who has an element in hand. */
function target(distance: number, element = FIRE, map = OPEN) {
  const scene = duel(distance, 'RangeEnemy', map);
  scene.enemy.frozenUntil = Infinity;
  scene.hero.element = element;
  return scene;
}

function shoot({ battle, hero }: ReturnType<typeof duel>): void {
  run(battle, 1, { attack: true });
  runUntil(battle, () => !hero.shots.count);
}

test('1 to 20 enemies of both kinds start on different free tiles, at random, with full health', (t) => {
  const rows = MAP.split('\n').map((line) => line.split(' '));
  const heroTiles = new Set<string>();
  const kinds = new Set<string>();
  for (let count = 1; count <= 20; count++) {
    const { hero, enemies } = newBattle(count, count);
    const tiles = [hero, ...enemies].map(({ body }) => [Math.floor(body.y / 20), Math.floor(body.x / 20)]);
    t.is(new Set(tiles.map(String)).size, count + 1);
    t.true(tiles.every(([row, column]) => rows[row][column] === '0'));
    t.deepEqual([hero.health, ...hero.ammunition], [100, 15, 15, 15, 15]);
    t.true(enemies.every(({ health }) => health === 40));
    heroTiles.add(String(tiles[0]));
    for (const { kind } of enemies) kinds.add(kind);
  }
  t.true(heroTiles.size > 15);
  t.deepEqual([...kinds].sort(), [...KINDS].sort());
});

test('in the smallest room, nobody starts next to the hero or in a pocket outside', (t) => {
  const cramped = mapText((column, row) => ((column < 6 && row < 5) || (column === 20 && row === 9) ? 0 : 1));
  for (const seed of upTo(30)) {
    const { hero, enemies } = newBattle(seed, 20, cramped);
    t.true([hero, ...enemies].every(({ body }) => body.x < 120));
    t.true(
      enemies.every(
        ({ body }) => Math.max(Math.abs(body.x - hero.body.x), Math.abs(body.y - hero.body.y)) >= 40,
      ),
    );
  }
});

test('the hero walks 3 pixels a tick, and no faster on a diagonal', (t) => {
  for (const [moveX, moveY] of [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y]))) {
    const { battle, hero } = target(300);
    run(battle, 10, { moveX, moveY });
    const [dx, dy] = [hero.body.x - 200, hero.body.y - 200];
    t.deepEqual([Math.sign(dx), Math.sign(dy)], [moveX, moveY]);
    if (moveX || moveY) t.true(Math.hypot(dx, dy) <= 30 && Math.hypot(dx, dy) > 29.9);
  }
});

for (const wall of [1, 2]) {
  test(`a wall of ${wall}s stops the hero, enemies, shots and stars`, (t) => {
    const map = mapText((column) => (column === 12 ? wall : 0));
    for (const kind of KINDS) {
      const { battle, hero, enemy, heard } = duel(75, kind, map);
      hero.element = AIR;
      for (let tick = 0; tick < 300; tick++) {
        run(battle, 1, { moveX: 1, attack: true });
        t.true(enemy.body.x >= 267);
      }
      t.deepEqual([hero.body.x, hero.health, enemy.health], [234, 100, 40]);
      t.true(heard.some(([name]) => name === 'starsThrown'));
    }
  });
}

test("the arena's edge stops everyone and everything where the map has no wall", (t) => {
  for (const way of [-1, 1]) {
    const battle = newBattle(3, 20, OPEN);
    const { hero, enemies, stars } = battle;
    const bodies = [hero.body, ...enemies.map(({ body }) => body), ...hero.shots.sprites, ...stars.sprites];
    for (let tick = 0; tick < 400; tick++) {
      hero.health = 100;
      hero.ammunition[FIRE] = 1;
      run(battle, 1, { moveX: way, moveY: way, aimX: way, attack: true });
      t.true(bodies.every(({ x, y }) => x >= 0 && x <= 600 && y >= 0 && y <= 400));
    }
    t.deepEqual([hero.body.x, hero.body.y], way < 0 ? [6, 6] : [594, 394]);
  }
});

test('changing element goes round fire, water, earth and air', (t) => {
  const { battle, hero } = target(300);
  const order = upTo(5).map(() => (run(battle, 1, { changeElement: true }), hero.element));
  t.deepEqual(order, [WATER, EARTH, AIR, FIRE, WATER]);
});

test('a shot flies the way of the aim', (t) => {
  const { battle, hero } = target(300, AIR);
  run(battle, 1, { aimX: -30, aimY: 40, attack: true });
  const [{ vx, vy }] = inFlight(hero.shots);
  t.deepEqual([vx, vy], [-6, 8]);
});

test('each element has 15 shots of its own, and then none', (t) => {
  for (const element of [FIRE, WATER, EARTH, AIR]) {
    const { battle, hero, heard } = target(300, element);
    run(battle, 200, { attack: true });
    t.is(heard.filter(([name]) => name === 'shotFired').length, 15);
    t.true(heard.some(([name]) => name === 'outOfShots'));
    t.deepEqual(
      [...hero.ammunition],
      upTo(4).map((other) => (other === element ? 0 : 15)),
    );
  }
});

test('each element has its own range: earth the shortest, and air the longest', (t) => {
  const ranges = [FIRE, WATER, EARTH, AIR].map((element) => {
    const scene = target(300, element);
    shoot(scene);
    return scene.hero.shots.sprites[0].x - 200;
  });
  t.deepEqual(ranges, [112, 132, 84, 200]);
});

test('a hit does 5 with fire, 10 with water, 20 with earth and 5 with air', (t) => {
  const damages = [FIRE, WATER, EARTH, AIR].map((element) => {
    const { battle, enemy } = target(60, element);
    run(battle, 1, { attack: true });
    runUntil(battle, () => enemy.health < 40);
    // A burn may begin on the tick of the hit.
    return 40 - enemy.health - (element === FIRE ? 10 - enemy.burn : 0);
  });
  t.deepEqual(damages, [5, 10, 20, 5]);
});

test('a shot hurts one enemy, even where two stand', (t) => {
  const scene = target(60, EARTH);
  const other = Object.assign(scene.battle.addEnemy('CloseEnemy'), { frozenUntil: Infinity });
  other.body.moveTo(260, 200);
  shoot(scene);
  t.is(scene.enemy.health + other.health, 60);
});

test('each fireball burns for 10 more, bit by bit, and a burn can beat an enemy', (t) => {
  const scene = target(60, FIRE);
  const { battle, enemy } = scene;
  shoot(scene);
  t.true(enemy.health >= 34);
  t.true(runUntil(battle, () => !enemy.burn) <= 50);
  run(battle, 30);
  t.is(enemy.health, 25);
  enemy.hit(FIRE, enemy.body);
  enemy.hit(FIRE, enemy.body);
  t.is(enemy.health, 15);
  runUntil(battle, () => !enemy.health);
  t.is(battle.outcome as string, 'won');
});

test('water freezes an enemy for 45 ticks, in which it neither moves nor throws', (t) => {
  const { battle, enemy, hero } = duel(130);
  runUntil(battle, () => enemy.throwAt);
  enemy.hit(WATER, hero.body);
  const { x } = enemy.body;
  for (let tick = 0; tick < 44; tick++) {
    run(battle, 1, { moveX: tick < 10 ? -1 : 0 });
    t.deepEqual([enemy.body.x, battle.stars.count], [x, 0]);
  }
  t.is(
    runUntil(battle, () => enemy.body.x !== x),
    2,
  );
});

test('RangeEnemy moves at 3 and CloseEnemy at 4, or at a third of that for 120 ticks after earth', (t) => {
  for (const [kind, speed] of [
    ['RangeEnemy', 3],
    ['CloseEnemy', 4],
  ] as const) {
    const { battle, enemy, hero } = duel(130, kind);
    const speedsFor = (ticks: number) =>
      sortedSet(
        upTo(ticks).map(() => {
          enemy.body.moveTo(290, 290);
          run(battle, 1);
          return speedOf(enemy.body);
        }),
      );
    t.deepEqual(speedsFor(20), [speed]);
    enemy.hit(EARTH, hero.body);
    t.deepEqual(speedsFor(119), [speedOf({ vx: speed / 3, vy: 0 })]);
    t.deepEqual(speedsFor(20), [speed]);
  }
});

test('air pushes an enemy back, but not through a wall', (t) => {
  const farthest = (map: string) => {
    const scene = target(60, AIR, map);
    shoot(scene);
    return Math.max(...upTo(15).map(() => (run(scene.battle, 1), scene.enemy.body.x)));
  };
  t.true(farthest(OPEN) >= 260 + 36);
  t.is(farthest(mapText((column) => (column === 14 ? 1 : 0))), 273);
});

for (const kind of KINDS) {
  test(`a ${kind} wanders at random far off, chases when near, and attacks in range`, (t) => {
    const ends = upTo(8).map((seed) => {
      const { battle, enemy } = duel(350, kind, OPEN, seed);
      run(battle, 45);
      t.is(enemy.behaviour as string, 'wander');
      return `${enemy.body.x} ${enemy.body.y}`;
    });
    t.true(new Set(ends).size > 4);

    const { battle, enemy } = duel(135, kind);
    run(battle, 1);
    t.deepEqual([enemy.behaviour as string, Math.sign(enemy.body.vx), enemy.body.vy], ['chase', -1, 0]);
    runUntil(battle, () => (enemy.behaviour as string) === 'attack');
    const reach = kind === 'RangeEnemy' ? 96 : 48;
    t.true(enemy.body.x - 200 < reach && enemy.body.x - 200 >= reach - 20);
    t.is(battle.stars.count, 0);
    t.true(runUntil(battle, () => battle.stars.count) < 70);
  });

  test(`a chasing ${kind} goes round a short wall`, (t) => {
    const map = mapText((column, row) => (column === 15 && (row === 9 || row === 10) ? 1 : 0));
    const { battle, enemy } = duel(130, kind, map);
    runUntil(battle, () => (enemy.behaviour as string) === 'attack');
    t.true(battle.ticks < 150);
  });
}

test('a RangeEnemy throws one star at the hero, and a CloseEnemy eight in all directions', (t) => {
  const [one, ring] = KINDS.map((kind) => {
    const { battle, enemy } = duel(40, kind);
    runUntil(battle, () => battle.stars.count);
    const toHero = Math.atan2(200 - enemy.body.y, 200 - enemy.body.x);
    const from = kind === 'RangeEnemy' ? toHero : 0;
    return inFlight(battle.stars).map(({ vx, vy }) => ((Math.atan2(vy, vx) - from) * 180) / Math.PI);
  });
  t.true(one.length === 1 && Math.abs(one[0]) < 2);
  t.deepEqual(ring.map(Math.round), [0, 45, 90, 135, 180, -135, -90, -45]);
});

test('a star does a random 0 to 10, once', (t) => {
  const { battle, hero } = target(300);
  const damages = upTo(200).map(() => {
    hero.health = 100;
    battle.stars.spawn(200, 200, 9);
    run(battle, 2);
    return 100 - hero.health;
  });
  t.deepEqual(sortedSet(damages), upTo(11));
});

test('stars that arrive together hit on one tick after another', (t) => {
  const { battle, hero, heard } = target(300);
  for (let n = 0; n < 3; n++) battle.stars.spawn(hero.body.x, hero.body.y, 9);
  const hits = upTo(4).map(() => (run(battle, 1), heard.filter(([name]) => name === 'heroHurt').length));
  t.deepEqual(hits, [1, 2, 3, 3]);
});

test('every one of 20 enemies turns toward the hero on the very tick that he moves', (t) => {
  const battle = newBattle(1, 20, OPEN);
  for (const side of [1, -1, 1, 1, -1]) {
    battle.enemies.forEach(({ body }, n) => body.moveTo(300, 190 + n));
    battle.hero.body.moveTo(300 + 120 * side, 200);
    run(battle, 1);
    t.deepEqual(
      battle.enemies.map(({ body }) => Math.sign(body.vx)),
      Array(20).fill(side),
    );
  }
});

test('a crowd throws about four times a second, and winds up one at a time', (t) => {
  const heard: unknown[][] = [];
  const battle = newBattle(1, 20, OPEN, heard);
  battle.hero.body.moveTo(300, 200);
  battle.enemies.forEach(({ body }, n) => body.moveTo(240 + 6 * n, 170));
  const windUps: number[] = [];
  for (let tick = 1; tick <= 300; tick++) {
    battle.hero.health = 100;
    run(battle, 1);
    for (const { throwAt } of battle.enemies) if (throwAt === tick + 10) windUps.push(tick);
  }
  const throws = heard.filter(([name]) => name === 'starsThrown').length;
  t.true(throws >= 30 && throws <= 50, `${throws} throws`);
  t.true(windUps.length >= throws && windUps.slice(1).every((tick, n) => tick - windUps[n] >= 6));
});

test('crystals of each element and hearts appear on random free tiles, six at the most', (t) => {
  const rows = MAP.split('\n').map((line) => line.split(' '));
  const found = upTo(8).flatMap((seed) => {
    const { battle, enemy } = duel(300, 'RangeEnemy', MAP, seed);
    enemy.frozenUntil = Infinity;
    run(battle, 900);
    t.is(battle.items.pool.count, 6);
    const { pool, kinds } = battle.items;
    return inFlight(pool).map((item) => ({ x: item.x, y: item.y, kind: kinds.get(item)! }));
  });
  t.deepEqual(sortedSet(found.map(({ kind }) => kind)), upTo(5));
  t.true(found.every(({ x, y }) => rows[Math.floor(y / 20)][Math.floor(x / 20)] === '0'));
  t.true(new Set(found.map(({ x, y }) => `${x} ${y}`)).size > 40);
});

test('a crystal refills its own element, and is used up', (t) => {
  for (const element of [FIRE, WATER, EARTH, AIR]) {
    const { battle, hero } = target(300);
    hero.ammunition = [2, 2, 2, 2];
    battle.items.drop(element, 240, 200);
    run(battle, 20, { moveX: 1 });
    t.deepEqual(
      hero.ammunition,
      upTo(4).map((other) => (other === element ? 15 : 2)),
    );
    t.is(battle.items.pool.count, 0);
  }
});

test('a heart heals a random 0 to 25, and never past 100', (t) => {
  const { battle, hero } = target(300);
  const healedFrom = (health: number) =>
    upTo(300).map(() => {
      hero.health = health;
      battle.items.pool.releaseAll();
      battle.items.drop(HEART, 200, 200);
      run(battle, 3);
      return hero.health - health;
    });
  t.deepEqual(sortedSet(healedFrom(50)), upTo(26));
  t.deepEqual(sortedSet(healedFrom(97)), upTo(4));
});

test('about one beaten enemy in three leaves a heart where it stood', (t) => {
  const drops = upTo(90).filter((seed) => {
    const { battle, enemy } = duel(60, 'CloseEnemy', OPEN, seed);
    enemy.hit(EARTH, enemy.body);
    enemy.hit(EARTH, enemy.body);
    const [item] = inFlight(battle.items.pool);
    return item?.x === 260 && battle.items.kinds.get(item) === HEART;
  });
  t.true(drops.length > 20 && drops.length < 40, `${drops.length}`);
});

test('the battle is won when the last enemy is beaten, lost when the hero dies, and then stands still', (t) => {
  const won = newBattle(1, 2);
  const outcomes = [...won.enemies].map((enemy) => {
    enemy.hit(EARTH, enemy.body);
    enemy.hit(EARTH, enemy.body);
    run(won, 5);
    return `${won.outcome} ${won.enemies.length} ${won.ticks}`;
  });
  t.deepEqual(outcomes, ['playing 1 5', 'won 0 6']);

  const { battle, hero } = duel(60);
  runUntil(battle, () => (battle.outcome as string) !== 'playing');
  run(battle, 5, { moveX: 1 });
  t.deepEqual([battle.outcome as string, hero.health, hero.body.x], ['lost', 0, 200]);
});

test('a battle restored from its JSON at any moment goes on as it would have', (t) => {
  const orders = (tick: number): Orders => {
    const [x, y] = [((tick >> 4) % 3) - 1, ((tick >> 5) % 3) - 1];
    return { moveX: x, moveY: y, aimX: y, aimY: x, attack: true, changeElement: tick % 16 === 0 };
  };
  const playTo = (battle: Battle, end: number) => {
    while (battle.ticks < end) {
      battle.hero.health = 100;
      battle.tick(orders(battle.ticks));
    }
    return JSON.stringify(rig.saveBattle(battle));
  };
  const battle = newBattle(6, 20);
  const saves = upTo(12).map((n) => playTo(battle, 37 * n));
  const expected = playTo(battle, 500);
  t.true(battle.enemies.length < 20);
  for (const save of saves) {
    rig.setSeed(0);
    t.is(playTo(rig.restoreBattle(rig.newStage(listenerInto([])), JSON.parse(save)), 500), expected);
  }
});

test('a map with CRLF, a BOM, tabs, extra spaces and blank lines reads like a clean one', (t) => {
  const messy = `\ufeff\r\n${MAP.replaceAll('0 1', '0\t 1').replaceAll('2 2', '2   2').replaceAll('\n', ' \t\r\n\r\n ')}`;
  t.deepEqual(rig.parseMap(messy, 20), rig.parseMap(MAP, 20));
});

test('a bad map gets a message with its line', (t) => {
  const lines = OPEN.split('\n');
  const withLine = (line: string) => ['', ...lines.with(4, line)].join('\n');
  const cases = [
    [withLine(lines[4].slice(2)), 'line 6: a row must have 30 numbers, not 29.'],
    [withLine(`${lines[4]} 0`), 'line 6: a row must have 30 numbers, not 31.'],
    ...['3', '-1', '10', '0,0', 'x'].map((bad) => [
      withLine(bad + lines[4].slice(1)),
      `line 6: "${bad}" is not a tile. Use 0, 1 or 2, with spaces between.`,
    ]),
    [lines.slice(1).join('\n'), 'line 19: there must be 20 rows, not 19.'],
    [`${OPEN}\n\n${lines[0]}`, 'line 22: there must be only 20 rows.'],
    ['', 'line 1: there must be 20 rows, not 0.'],
    [mapText(() => 2), 'line 1: no room for the enemies. The largest open area has 0 tiles, and needs 29.'],
    [
      mapText((column, row) => (row === 7 && column > 1 ? 0 : 1)),
      'line 8: no room for the enemies. The largest open area has 28 tiles, and needs 29.',
    ],
  ];
  for (const [text, expected] of cases) {
    let message = 'it was read';
    try {
      rig.parseMap(text, 20);
    } catch (error) {
      ({ message } = error as Error);
    }
    t.is(message, `map.txt, ${expected}`);
  }
});

test('a simple scripted player usually beats 3 enemies, and usually loses to 20', (t) => {
  const count = (enemies: number, outcome: string) =>
    upTo(20).filter((seed) => playBattle(seed + 1, enemies).outcome === outcome).length;
  const [wins, losses] = [count(3, 'won'), count(20, 'lost')];
  t.log(`of 20 battles each, it won ${wins} against 3 and lost ${losses} against 20`);
  t.true(wins >= 16);
  t.true(losses >= 14);
});

// A simple player of Avatar. It has only the pad, sees only bodies, never dodges, and thinks ten times a second.
import type { Battle } from '../../games/avatar/core/battle.ts';
import { ELEMENTS } from '../../games/avatar/core/rules.ts';
import type { KeyRun } from '../../tools/testing/index.ts';
import { padMask } from '../../tools/device/driver/keys.ts';
import { newBattle, rig } from './avatar-core.ts';

const THINK_TICKS = 3;
const MOST_TICKS = 30 * 60 * 5;

interface Pad {
  dx: number;
  dy: number;
  a?: boolean;
  b?: boolean;
}

/** The nearest of the pad's eight directions. */
function toward(x: number, y: number): Pad {
  const angle = (Math.round(Math.atan2(y, x) / (Math.PI / 4)) * Math.PI) / 4;
  return { dx: Math.round(Math.cos(angle)), dy: Math.round(Math.sin(angle)) };
}

/** Walks to the nearest enemy and attacks it. With no shots left, it walks to the nearest item. */
function think({ hero, enemies, items }: Battle): Pad {
  const armed = hero.ammunition.some(Boolean);
  const targets = armed
    ? enemies.map(({ body }) => body)
    : items.pool.sprites.filter((_, slot) => items.pool.live[slot]);
  const ways = targets.map(({ x, y }) => [x - hero.body.x, y - hero.body.y]);
  const [x, y] = ways.sort((a, b) => Math.hypot(...a) - Math.hypot(...b))[0] ?? [];
  if (x === undefined) return { dx: 0, dy: 0 };
  const pad = toward(x, y);
  if (!armed) return pad;
  if (!hero.ammunition[hero.element]) return { ...pad, b: true };
  const distance = Math.hypot(x, y);
  const miss = Math.abs(x * pad.dy - y * pad.dx) / Math.hypot(pad.dx, pad.dy);
  return { ...pad, a: distance < ELEMENTS[hero.element].range && miss < 16 };
}

function maskOf({ dx, dy, a, b }: Pad): number {
  const held = { up: dy < 0, down: dy > 0, left: dx < 0, right: dx > 0, a, b };
  return padMask((Object.keys(held) as (keyof typeof held)[]).filter((button) => held[button]));
}

/** Plays a battle to its end. `keys`, one run a tick, plays the same in the game itself. */
export function playBattle(seed: number, enemies: number) {
  const battle = newBattle(seed, enemies);
  const keys: KeyRun[] = [];
  const still: Pad = { dx: 0, dy: 0 };
  let pad = still;
  let detour = { pad, until: 0 };
  let place = '';
  while (battle.outcome === 'playing' && battle.ticks < MOST_TICKS) {
    const { ticks, hero } = battle;
    if (ticks % THINK_TICKS === THINK_TICKS - 1) {
      // Against a wall it turns aside for a while, now this way and now that.
      const side = ticks % 200 < 100 ? 1 : -1;
      if (place === (place = `${hero.body.x} ${hero.body.y}`) && (pad.dx || pad.dy))
        detour = { pad: { dx: -side * pad.dy, dy: side * pad.dx }, until: ticks + 15 };
      pad = ticks < detour.until ? detour.pad : think(battle);
    } else {
      // It taps, so the aim is never locked. After a shot it stands still.
      pad = pad.a ? still : { dx: pad.dx, dy: pad.dy };
    }
    const { dx, dy, a = false, b = false } = pad;
    battle.tick({ moveX: dx, moveY: dy, aimX: dx, aimY: dy, attack: a, changeElement: b });
    keys.push({ pad: maskOf(pad), ticks: 1 });
  }
  return { outcome: battle.outcome as string, keys, nextSeed: rig.getSeed() };
}

// Avatar's core on the simulator's kernel, called straight from Node.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Battle } from '../../games/avatar/core/battle.ts';
import type { Orders } from '../../games/avatar/core/hero.ts';
import type { Listener } from '../../games/avatar/core/stage.ts';
import type { Simulator } from '../../host-sim/simulator/simulator.ts';
import { boot } from '../../tools/testing/index.ts';
import type { rig as Rig } from './avatar-rig/main.ts';

export const FOLDER = fileURLToPath(new URL('../../games/avatar', import.meta.url));
export const MAP = readFileSync(`${FOLDER}/map.txt`, 'utf8');
export const IDLE: Orders = { moveX: 0, moveY: 0, aimX: 0, aimY: 0, attack: false, changeElement: false };

const { machine } = await boot(new URL('avatar-rig', import.meta.url));
export const { rig } = (machine as Simulator).hook as unknown as { rig: typeof Rig };

/** A listener that notes each call in `heard`, as its name and its arguments. */
export function listenerInto(heard: unknown[][]): Listener {
  const note =
    (name: string | symbol) =>
    (...values: unknown[]) =>
      void heard.push([name, ...values]);
  return new Proxy({} as Listener, { get: (_, name) => note(name) });
}

/** The battle that the game starts after a boot with this seed. It takes the place of the last one. */
export function newBattle(seed: number, enemies: number, map = MAP, heard: unknown[][] = []): Battle {
  rig.setSeed(seed);
  const battle = new rig.Battle(rig.newStage(listenerInto(heard)), rig.parseMap(map, enemies));
  battle.deploy(enemies);
  return battle;
}

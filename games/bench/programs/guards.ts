// Guards run by a table of states: string keys, for...in, the in operator, delete and records used as counters.
import { Dice } from '../dice.ts';

interface Guard {
  state: string;
  needs: Record<string, number>;
  effects: Record<string, number>;
}
interface State {
  changes: Record<string, number>;
  exits: Record<string, (guard: Guard) => boolean>;
}

const STATES: Record<string, State> = {
  patrol: {
    changes: { energy: -2, hunger: 1 },
    exits: {
      chase: (guard) => 'alarmed' in guard.effects,
      sleep: (guard) => guard.needs.energy < 5,
      eat: (guard) => guard.needs.hunger > 8,
    },
  },
  chase: {
    changes: { energy: -3, hunger: 2, courage: -1 },
    exits: { flee: (guard) => guard.needs.courage < 2, patrol: (guard) => !('alarmed' in guard.effects) },
  },
  flee: { changes: { energy: -1, courage: 2 }, exits: { patrol: (guard) => guard.needs.courage > 5 } },
  sleep: { changes: { energy: 6 }, exits: { patrol: (guard) => guard.needs.energy > 18 } },
  eat: { changes: { hunger: -4, energy: 1 }, exits: { patrol: (guard) => guard.needs.hunger <= 0 } },
};

function think(guard: Guard, moves: Record<string, number>): void {
  const { changes, exits } = STATES[guard.state];
  for (const need in changes) guard.needs[need] += changes[need];
  for (const effect in guard.effects) {
    if (--guard.effects[effect] <= 0) delete guard.effects[effect];
  }
  for (const next in exits) {
    if (!exits[next](guard)) continue;
    const move = `${guard.state}>${next}`;
    moves[move] = (moves[move] || 0) + 1;
    guard.state = next;
    break;
  }
}

export function work(): number {
  const dice = new Dice(9);
  const moves: Record<string, number> = {};
  const guards = Array.from({ length: 6 }, (_, i): Guard => ({
    state: 'patrol',
    needs: { energy: 10 + i * 2, hunger: i, courage: 6 },
    effects: {},
  }));
  for (let tick = 0; tick < 30; tick++) {
    guards[dice.below(guards.length)].effects[tick % 3 ? 'wet' : 'alarmed'] = 4;
    for (const guard of guards) think(guard, moves);
  }
  return Object.keys(moves).reduce((sum, move) => sum + move.length * moves[move], 0);
}

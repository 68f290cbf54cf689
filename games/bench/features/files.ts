import {
  hasSave,
  listSaves,
  readSave,
  readText,
  removeSave,
  removeText,
  writeSave,
  writeText,
} from 'picogame-ts';
import { expect, listOf, prose, type Steps, time } from './time.ts';

/** Enough for littlefs to compact the folder's metadata a few times, which makes some calls slower. */
const ROUNDS = 16;

const expectOk = ({ ok }: { ok: boolean }): void => expect(ok);

/** A fight in progress. With 55 actors its file takes 5.7 kB. */
function fight(actors: number): object {
  return {
    level: 'cavern',
    flags: ['gate_open', 'met_elder'],
    actors: listOf(actors, (index) => ({
      kind: index % 3 ? 'skeleton' : 'archer',
      x: 100.5 + index * 7,
      y: 400 - index * 3,
      health: 10 + (index % 7),
      asleep: index % 2 === 0,
      goal: [index * 5, 120 + index],
      carries: 'rusty key',
    })),
  };
}

function* slot(size: string, data: object): Steps {
  const write = () => writeSave('game', data);
  yield* time(`writeSave, ${size}`, write, { rounds: ROUNDS, after: expectOk });
  yield* time(`readSave, ${size}`, () => readSave('game'), {
    rounds: ROUNDS,
    before: write,
    after: (read) => expect(read.ok && JSON.stringify(read.data) === JSON.stringify(data)),
  });
}

/** Slots. */
export function* saves(): Steps {
  const write = () => writeSave('game', { best: 61 });
  yield* time("writeSave, a game's first", write, { rounds: 1, after: expectOk });
  yield* slot('a few bytes', { best: 61 });
  yield* slot('0.6 kB', fight(5));
  yield* slot('5.7 kB', fight(55));
  yield* time('hasSave', () => hasSave('game'), { before: write, after: expect });
  yield* time('readSave, an empty slot', () => readSave('none'), { after: ({ ok }) => expect(!ok) });
  yield* time('removeSave', () => removeSave('game'), { before: write, after: expectOk });
  for (const count of [3, 30]) {
    for (let index = listSaves().length; index < count; index++) writeSave(`slot${index}`, index);
    yield* time(`listSaves, ${count} slots`, listSaves, { after: ({ length }) => expect(length === count) });
  }
  listSaves().forEach(removeSave);
}

/** Text files. */
export function* texts(): Steps {
  for (const kB of [1, 10]) {
    const name = `${kB}-kB.txt`;
    const text = prose(kB * 1000);
    const read = () => readText(name);
    const after = ({ length }: string) => expect(length === text.length);
    yield* time(`readText, ${kB} kB of the project's`, read, { after });
    yield* time(`writeText, ${kB} kB`, () => writeText(name, text), { after: expectOk });
    yield* time(`readText, ${kB} kB that was written`, read, { after });
    removeText(name);
  }
}

import assert from 'node:assert/strict';
import test from 'ava';
import fc from 'fast-check';
import {
  BestTimes,
  Clue,
  DIFFICULTIES,
  Field,
  GameState,
  Mine,
  Tile,
  TileState,
} from '../../games/minesweeper/core/index.ts';
import { fieldOf, type Place, placesIn, visibleRows } from './minesweeper-fields.ts';

const CORNERS = ['*..', '...', '..*'];
const RUNS = { seed: 1, numRuns: 200 };

function seeded(seed: number) {
  let state = seed;
  return (low: number, high: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + Math.floor((state / 2 ** 32) * (high - low + 1));
  };
}

const isMine = (field: Field, { row, column }: Place) => field.getTile(row, column) instanceof Mine;
const stateAt = (field: Field, { row, column }: Place) => field.getTile(row, column).state;
const minesIn = (field: Field) => placesIn(field).filter((place) => isMine(field, place));

function neighbours(field: Field, { row, column }: Place): Place[] {
  return [-1, 0, 1]
    .flatMap((down) => [-1, 0, 1].map((right) => ({ row: row + down, column: column + right })))
    .filter((near) => field.contains(near.row, near.column) && (near.row !== row || near.column !== column));
}

test('a new field is being played, and all of its tiles are closed mines or clues', (t) => {
  const field = fieldOf(CORNERS);
  t.is(field.state, GameState.PLAYING);
  t.deepEqual(visibleRows(field), ['###', '###', '###']);
  t.true(field.getTile(0, 0) instanceof Mine && field.getTile(0, 0) instanceof Tile);
  t.true(field.getTile(0, 1) instanceof Clue && field.getTile(0, 1) instanceof Tile);
});

test('a place that is drawn twice gets one mine, and another is drawn', (t) => {
  const draws = [4, 4, 4, 2, 0];
  const field = new Field(2, 3, 2, { randomInt: () => draws.shift()! });
  t.deepEqual(minesIn(field), [
    { row: 0, column: 2 },
    { row: 1, column: 1 },
  ]);
  t.deepEqual(draws, [0]);
});

test('a clue counts up to eight neighbours, and none across an edge', (t) => {
  t.is(fieldOf(['***', '*.*', '***']).countAdjacentMines(1, 1), 8);
  t.is(fieldOf(['..*', '..*', '***']).countAdjacentMines(0, 0), 0);
  t.is(fieldOf(['.*.']).countAdjacentMines(0, 1), 0);
});

test('only a closed tile opens', (t) => {
  const field = fieldOf(CORNERS);
  t.true(field.openTile(1, 1));
  t.false(field.openTile(1, 1));
  field.markTile(0, 0);
  t.false(field.openTile(0, 0));
  t.deepEqual(visibleRows(field), ['F##', '#2#', '###']);
  t.like(field, { state: GameState.PLAYING, openCount: 1 });
});

test('marking goes from closed to marked and back, and leaves an open tile alone', (t) => {
  const field = fieldOf(CORNERS);
  t.true(field.markTile(0, 1));
  t.is(field.getTile(0, 1).state, TileState.MARKED);
  t.true(field.markTile(0, 1));
  t.is(field.getTile(0, 1).state, TileState.CLOSED);
  field.openTile(0, 1);
  t.false(field.markTile(0, 1));
  t.is(field.getTile(0, 1).state, TileState.OPEN);
});

test('the counter is mines less marks, and marking every mine does not win', (t) => {
  const field = fieldOf(CORNERS);
  const counts = [0, 2, 1].map((diagonal) => field.markTile(diagonal, diagonal) && field.minesLeft);
  t.deepEqual(counts, [1, 0, -1]);
  field.markTile(1, 1);
  t.like(field, { state: GameState.PLAYING, minesLeft: 0 });
});

test('opening a mine fails the game, even when only as many tiles as mines stay closed', (t) => {
  const field = fieldOf(['*.']);
  field.openTile(0, 0);
  t.is(field.state, GameState.FAILED);
  t.deepEqual(visibleRows(field), ['@#']);
});

test('the game is solved when tiles less open tiles equals mines', (t) => {
  const field = fieldOf(['.*.']);
  field.openTile(0, 0);
  t.is(field.state, GameState.PLAYING);
  field.openTile(0, 2);
  t.like(field, { state: GameState.SOLVED, minesLeft: 0 });
});

test('a zero opens its surroundings, but not a marked tile', (t) => {
  const field = fieldOf(['....*', '.....', '....*']);
  field.markTile(2, 0);
  field.openTile(0, 0);
  t.deepEqual(visibleRows(field), ['0001#', '0002#', 'F001#']);
});

test('a chord opens the unmarked neighbours of a satisfied clue, and openTile never does', (t) => {
  const field = fieldOf(['*...', '....', '...*']);
  t.false(field.chord(1, 1));
  field.openTile(1, 1);
  t.false(field.chord(1, 1));
  field.markTile(0, 0);
  field.markTile(0, 1);
  t.false(field.chord(1, 1));
  field.markTile(0, 1);
  t.false(field.openTile(1, 1));
  t.is(field.openCount, 1);
  t.true(field.chord(1, 1));
  t.deepEqual(visibleRows(field), ['F100', '1111', '001#']);
});

test('a chord beside a wrong mark opens the mine', (t) => {
  const field = fieldOf(['*..', '...']);
  field.openTile(1, 1);
  field.markTile(1, 0);
  t.true(field.chord(1, 1));
  t.is(field.state, GameState.FAILED);
});

test('a gradual field opens a little at each call', (t) => {
  const field = new Field(16, 30, 0, { randomInt: seeded(1), gradual: true });
  field.openTile(8, 15);
  t.is(field.openCount, 1);
  for (let call = 0; call < 100; call++) {
    const before = field.openCount;
    field.spread(20);
    t.true(field.openCount - before < 28);
  }
  t.is(field.state, GameState.SOLVED);
});

test('an impossible field, and a move outside one, are errors that say so', (t) => {
  const options = { randomInt: seeded(1) };
  t.throws(() => new Field(3, 3, 9, options), { message: 'a field cannot have 9 mines; use 0 to 8' });
  t.throws(() => new Field(0, 3, 1, options), { message: 'a field cannot have 0 rows; use 1 to 100' });
  t.throws(() => new Field(3, 2.5, 1, options), { message: /2.5 columns/ });
  for (const [row, column] of [
    [-1, 0],
    [3, 0],
    [0, 3],
    [0.5, 0],
    [0, NaN],
  ]) {
    for (const method of ['openTile', 'markTile', 'chord', 'getTile', 'countAdjacentMines'] as const) {
      t.throws(() => fieldOf(CORNERS)[method](row, column), {
        message: `there is no tile at row ${row}, column ${column}`,
      });
    }
  }
});

test('the standard fields are 9x9 with 10 mines, 16x16 with 40 and 30x16 with 99', (t) => {
  t.deepEqual(
    DIFFICULTIES.map(({ columns, rows, mines }) => `${columns}x${rows} ${mines}`),
    ['9x9 10', '16x16 40', '30x16 99'],
  );
});

test('best times keep the lowest for each standard field, and only times from what was stored', (t) => {
  const [beginner, , expert] = DIFFICULTIES;
  const times = new BestTimes({ Beginner: 30, Intermediate: '4', Expert: -1, Other: 2 });
  t.deepEqual(times.seconds, { Beginner: 30 });
  t.deepEqual(
    [31, 30, 29].map((seconds) => times.record(beginner, seconds)),
    [false, false, true],
  );
  t.true(times.record(expert, 500));
  t.false(times.record({ ...expert, name: 'Custom' }, 1));
  t.deepEqual(times.seconds, { Beginner: 29, Expert: 500 });
  t.deepEqual(new BestTimes(null).seconds, {});
});

test('every tile is about as likely as the next to get a mine', (t) => {
  const randomInt = seeded(1);
  const counts = Array(12).fill(0);
  for (let game = 0; game < 2000; game++) {
    for (const { row, column } of minesIn(new Field(3, 4, 3, { randomInt }))) counts[row * 4 + column]++;
  }
  t.true(
    counts.every((count) => Math.abs(count - 500) < 75),
    `${counts}`,
  );
});

/** Any size and any number of mines, with sparse fields as likely as crowded ones. */
const anyGame = fc.record({
  rows: fc.integer({ min: 1, max: 9 }),
  columns: fc.integer({ min: 1, max: 12 }),
  percent: fc.oneof(fc.nat(20), fc.nat(99)),
  seed: fc.nat(),
  safeStart: fc.boolean(),
  moves: fc.array(fc.tuple(fc.constantFrom('openTile', 'markTile', 'chord'), fc.nat(8), fc.nat(11)), {
    maxLength: 40,
    size: 'max',
  }),
});

/** Checks random games. `make` gives the same field at each call, and `check` throws at a fault. */
function property(title: string, check: (game) => void): void {
  test(title, (t) => {
    fc.assert(
      fc.property(anyGame, ({ rows, columns, percent, seed, safeStart, moves }) => {
        const mines = Math.floor((rows * columns * percent) / 100);
        const make = (options?: object) =>
          new Field(rows, columns, mines, { randomInt: seeded(seed), safeStart, ...options });
        const inside = moves.map(([method, row, column]) => ({
          method,
          row: row % rows,
          column: column % columns,
        }));
        check({ make, moves: inside });
      }),
      RUNS,
    );
    t.pass();
  });
}

property(
  'there are always exactly mineCount mines, and every other tile counts its neighbours',
  ({ make, moves }) => {
    const field = make();
    const check = () => {
      assert.equal(minesIn(field).length, field.mineCount);
      for (const place of placesIn(field)) {
        const count = neighbours(field, place).filter((near) => isMine(field, near)).length;
        assert.equal(field.countAdjacentMines(place.row, place.column), count);
        if (!isMine(field, place)) assert.equal(field.getTile(place.row, place.column).value, count);
      }
    };
    check();
    for (const { method, row, column } of moves) field[method](row, column);
    check();
  },
);

property('after every move, the counts and the state follow from the tiles', ({ make, moves }) => {
  const field = make();
  for (const { method, row, column } of moves) {
    field[method](row, column);
    const seen = visibleRows(field).join('');
    const open = seen.replace(/[#F]/g, '').length;
    const cleared = seen.length - open === field.mineCount;
    assert.equal(field.openCount, open);
    assert.equal(field.markCount, seen.split('F').length - 1);
    assert.equal(
      field.state,
      seen.includes('@') ? GameState.FAILED : cleared ? GameState.SOLVED : GameState.PLAYING,
    );
  }
});

property(
  'a move says whether it changed anything, no tile closes, and a finished game takes no move',
  ({ make, moves }) => {
    const field = make();
    for (const { method, row, column } of moves) {
      const [before, stateBefore] = [visibleRows(field).join(''), field.state];
      const changed = field[method](row, column);
      const after = visibleRows(field).join('');
      assert.equal(changed, after !== before);
      assert.match(after, RegExp(before.replace(/[#F]/g, '.')));
      if (stateBefore !== GameState.PLAYING) assert.deepEqual([after, field.state], [before, stateBefore]);
    }
  },
);

property('a safe start opens no mine, and opens a zero if there is room for one', ({ make, moves }) => {
  for (const place of moves.slice(0, 5)) {
    const field = make({ safeStart: true });
    field.openTile(place.row, place.column);
    const room = placesIn(field).length - 1 - neighbours(field, place).length;
    assert.notEqual(field.state, GameState.FAILED);
    assert.equal(field.countAdjacentMines(place.row, place.column) === 0, room >= field.mineCount);
  }
});

property('a tile opens just what a recursive flood would', ({ make, moves }) => {
  for (const start of moves.slice(0, 3)) {
    const field = make();
    field.openTile(start.row, start.column);
    const reached = new Set();
    const flood = (place: Place) => {
      if (reached.has(`${place.row},${place.column}`)) return;
      reached.add(`${place.row},${place.column}`);
      const around = neighbours(field, place);
      if (![place, ...around].some((near) => isMine(field, near))) around.forEach(flood);
    };
    flood(start);
    const open = placesIn(field).filter((place) => stateAt(field, place) === TileState.OPEN);
    assert.deepEqual(new Set(open.map(({ row, column }) => `${row},${column}`)), reached);
  }
});

property('opening every clue solves a field', ({ make }) => {
  const field = make();
  for (const place of placesIn(field)) if (!isMine(field, place)) field.openTile(place.row, place.column);
  assert.equal(field.state, GameState.SOLVED);
});

property(
  'a gradual field ends each move like an instant one, and onChange tells of every change',
  ({ make, moves }) => {
    const [instant, gradual] = [make(), make({ gradual: true })];
    const told = placesIn(gradual).map(() => TileState.CLOSED);
    gradual.onChange = (tile) => {
      const { row, column } = tile;
      assert.equal(tile, gradual.getTile(row, column));
      told[row * gradual.columnCount + column] = tile.state;
    };
    for (const { method, row, column } of moves) {
      instant[method](row, column);
      gradual[method](row, column);
      for (let call = 0; call < told.length; call++) gradual.spread(3);
      assert.deepEqual([visibleRows(gradual), gradual.state], [visibleRows(instant), instant.state]);
      assert.deepEqual(
        told,
        placesIn(gradual).map((place) => stateAt(gradual, place)),
      );
    }
  },
);

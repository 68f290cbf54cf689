// Plays Reversi on a 5x5 board held in two bit masks: shifts, counting bits, and negamax with alpha-beta pruning.
const SIZE = 5;
const ALL = (1 << (SIZE * SIZE)) - 1;
const LEFT_EDGE = 0b00001_00001_00001_00001_00001;
const RIGHT_EDGE = LEFT_EDGE << (SIZE - 1);
const DIRECTIONS = [
  { step: 1, mask: ~LEFT_EDGE },
  { step: -1, mask: ~RIGHT_EDGE },
  { step: SIZE, mask: ALL },
  { step: -SIZE, mask: ALL },
  { step: SIZE + 1, mask: ~LEFT_EDGE },
  { step: SIZE - 1, mask: ~RIGHT_EDGE },
  { step: 1 - SIZE, mask: ~LEFT_EDGE },
  { step: -1 - SIZE, mask: ~RIGHT_EDGE },
];

const shift = (bits: number, step: number): number => (step > 0 ? bits << step : bits >>> -step) & ALL;

function countBits(bits: number): number {
  let count = 0;
  for (; bits; bits &= bits - 1) count++;
  return count;
}

function flips(mine: number, theirs: number, move: number): number {
  let flipped = 0;
  for (const { step, mask } of DIRECTIONS) {
    let line = 0;
    let cell = shift(move, step) & mask;
    while (cell & theirs) {
      line |= cell;
      cell = shift(cell, step) & mask;
    }
    if (cell & mine) flipped |= line;
  }
  return flipped;
}

function search(mine: number, theirs: number, depth: number, alpha = -Infinity, beta = Infinity): number {
  const lead = countBits(mine) - countBits(theirs);
  if (depth === 0) return lead;
  let best = -Infinity;
  for (let empty = ALL & ~(mine | theirs); empty && best < beta; empty &= empty - 1) {
    const move = empty & -empty;
    const flipped = flips(mine, theirs, move);
    if (!flipped) continue;
    const score = -search(theirs ^ flipped, mine | flipped | move, depth - 1, -beta, -Math.max(alpha, best));
    best = Math.max(best, score);
  }
  return best === -Infinity ? lead : best;
}

export function work(): number {
  return 100 + search((1 << 6) | (1 << 12), (1 << 7) | (1 << 11), 2);
}

// Finds the cards of a deck that may come up, and chooses among them.
import { Place, type Value } from './api.ts';
import { placeOf } from './cards.ts';
import { Bit, Form } from './format.ts';
import { nest } from './machine.ts';
import { type DeckRecord, Row, Step, type Table, Test, Tier, Way } from './records.ts';
import { chance, type Occasion, readChunk, type Run } from './run.ts';
import { operate, truthy, UNKNOWN } from './values.ts';
import { readVariable } from './variables.ts';

/** A card that may come up. */
export interface Candidate {
  card: number;
  weight: number;
  tier: Tier;
  /** Among those of one tier, a higher priority has a lower rank. */
  rank: number;
}

function byteAt(text: string, index: number): number {
  return text.charCodeAt(index) - Form.Digit;
}

/** The conditions of one chunk of a deck's table, as they stand now. Each subject is worked out once at most. */
class Conditions {
  private readonly values: Value[] = [];

  constructor(
    private readonly run: Run,
    private readonly table: Table,
    private readonly event?: Occasion,
  ) {}

  /** Whether a `Way` leads to a card's being eligible. */
  allow(way: number): boolean {
    const [, , steps] = this.table;
    while (way >= Way.FirstStep) {
      const step = (way - Way.FirstStep) * Step.Bytes;
      const holds = this.holds(
        byteAt(steps, step + Step.Left),
        byteAt(steps, step + Step.Test),
        byteAt(steps, step + Step.Right),
      );
      way = byteAt(steps, step + (holds ? Step.Then : Step.Otherwise));
    }
    return way === Way.Eligible;
  }

  private holds(left: number, test: number, right: number): boolean {
    const { run } = this;
    const [, constants] = this.table;
    const op = test & ~Test.Doubt;
    if (op === Test.Drawn) return (run.cards[left * Form.Base + right] & Bit.Drawn) > 0;
    if (op === Test.Held) return placeOf(run, left * Form.Base + right) === Place.Held;
    const value = this.subject(left);
    if (value === UNKNOWN) return (test & Test.Doubt) > 0;
    return truthy(op === Test.Truthy ? value : operate(op, value, constants[right]));
  }

  private subject(index: number): Value {
    const { run, values } = this;
    if (!(index in values)) {
      const [subjects] = this.table;
      const subject = subjects[index];
      values[index] =
        typeof subject === 'string'
          ? readVariable(run, subject)
          : (nest(run, subject[0], this.event) as Value);
    }
    return values[index];
  }
}

/** The cards of a deck that may come up, in their order, which is by priority. */
export function eligible(run: Run, deck: DeckRecord, event?: Occasion): Candidate[] {
  const candidates: Candidate[] = [];
  for (let card = deck.first, number = deck.table; card < deck.first + deck.size; number++) {
    const table = readChunk<Table>(run.source, number);
    const [, constants, , rows] = table;
    const conditions = new Conditions(run, table, event);
    for (let row = 0; row < rows.length; row += Row.Bytes, card++) {
      if (run.cards[card] & Bit.Out || !conditions.allow(byteAt(rows, row + Row.Way))) continue;
      const weight = constants[byteAt(rows, row + Row.Weight)] as number;
      const rank = constants[byteAt(rows, row + Row.Standing)] as number;
      candidates.push({ card, weight, tier: rank % Tier.Count, rank });
    }
  }
  return candidates;
}

/** Takes `count` cards out of `left`, by weight, and gives them in that order. A weight of 0 comes last. */
export function drawLots(run: Run, left: Candidate[], count: number): Candidate[] {
  const drawn: Candidate[] = [];
  let total = left.reduce((sum, { weight }) => sum + weight, 0);
  while (drawn.length < count && left.length) {
    // Once only those of no weight are left, they are all as likely.
    let lot = Math.floor(chance(run) * (total || left.length));
    const [winner] = left.splice(total ? left.findIndex(({ weight }) => (lot -= weight) < 0) : lot, 1);
    total -= winner.weight;
    drawn.push(winner);
  }
  return drawn;
}

/** Up to `count` of some cards: the highest priorities whole, and by weight from the one that fills the hand. */
export function best(run: Run, among: Candidate[], count: number): Candidate[] {
  if (count < 1) return [];
  if (among.length <= count) return among;
  const { rank } = among[count - 1];
  const higher = among.filter((candidate) => candidate.rank < rank);
  const equal = among.filter((candidate) => candidate.rank === rank);
  return higher.concat(drawLots(run, equal, count - higher.length));
}

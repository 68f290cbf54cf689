// Finds the cards of a deck that may come up, and chooses among them.
import { Place, type Value } from './api.ts';
import { placeOf } from './cards.ts';
import { Bit, Form } from './format.ts';
import { nest } from './machine.ts';
import { type DeckRecord, type Formula, Row, Step, type Table, Test, Tier, Way } from './records.ts';
import { chance, chunk, type Occasion, type Run } from './run.ts';
import { operate, truthy, UNKNOWN } from './values.ts';
import { readVariable } from './variables.ts';

/** A card that may come up. */
export interface Candidate {
  card: number;
  weight: number;
  tier: Tier;
  /** Of its priority in its deck, 0 being the highest. */
  rank: number;
}

function byteAt(text: string, index: number): number {
  return text.charCodeAt(index) - Form.Digit;
}

/** The eligible cards in one chunk of a deck's table, which starts at the card numbered `first`. */
function eligibleIn(run: Run, table: Table, first: number, event?: Occasion): Candidate[] {
  const [subjects, constants, steps, rows] = table;
  const workedOut = new Map<number, Value>();

  function valueOf(subject: string | Formula): Value {
    if (typeof subject === 'string') return readVariable(run, subject);
    const [address] = subject;
    if (!workedOut.has(address)) workedOut.set(address, nest(run, address, event) as Value);
    return workedOut.get(address);
  }

  function holds(step: number): boolean {
    const left = byteAt(steps, step + Step.Left);
    const test = byteAt(steps, step + Step.Test);
    const right = byteAt(steps, step + Step.Right);
    const op = test & ~Test.Doubt;
    if (op === Test.Drawn) return (run.cards[left * Form.Base + right] & Bit.Drawn) > 0;
    if (op === Test.Held) return placeOf(run, left * Form.Base + right) === Place.Held;
    const value = valueOf(subjects[left]);
    if (value === UNKNOWN) return (test & Test.Doubt) > 0;
    return truthy(op === Test.Truthy ? value : operate(op, value, constants[right]));
  }

  const candidates: Candidate[] = [];
  for (let row = 0, card = first; row < rows.length; row += Row.Bytes, card++) {
    if (run.cards[card] & Bit.Out) continue;
    let way = byteAt(rows, row + Row.Way);
    while (way >= Way.FirstStep) {
      const step = (way - Way.FirstStep) * Step.Bytes;
      way = byteAt(steps, step + (holds(step) ? Step.Then : Step.Otherwise));
    }
    if (way === Way.Ineligible) continue;
    const weight = constants[byteAt(rows, row + Row.Weight)] as number;
    const standing = constants[byteAt(rows, row + Row.Standing)] as number;
    candidates.push({ card, weight, tier: standing % Tier.Count, rank: Math.floor(standing / Tier.Count) });
  }
  return candidates;
}

/** The cards of a deck that may come up, in their order, which is by priority. */
export function eligible(run: Run, deck: DeckRecord, event?: Occasion): Candidate[] {
  let candidates: Candidate[] = [];
  for (let card = deck.first, number = deck.table; card < deck.first + deck.size; number++) {
    const table = chunk<Table>(run, number);
    const [, , , rows] = table;
    candidates = candidates.concat(eligibleIn(run, table, card, event));
    card += rows.length / Row.Bytes;
  }
  return candidates;
}

/** Draws `count` of some cards, by weight, and gives them in that order. A weight of 0 comes last. */
export function drawLots(run: Run, among: Candidate[], count: number): Candidate[] {
  const drawn: Candidate[] = [];
  const left = among.slice();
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

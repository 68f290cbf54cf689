// Finds the cards of a deck that may come up, and chooses among them. A card is only its place in the deck here.
import { Place, type Value } from './api.ts';
import { Bit, Form, Op } from './format.ts';
import { type DeckRecord, type Formula, Step, type Table, Way } from './records.ts';
import { nest } from './machine.ts';
import { chance, type Occasion, readChunk, type Run } from './run.ts';
import { operate, truthy, UNKNOWN } from './values.ts';
import { readVariable, reckon } from './variables.ts';

/** The eligible cards of a deck. Both lists have holes where there are none. */
export interface Pool {
  /** The cards of each `Tier`, in order. */
  tiers: number[][];
  /** By card. */
  weights: number[];
}

const encoder = new TextEncoder();

/** The one loop that visits every card of a deck, so it keeps to local variables. */
export function eligible(run: Run, deck: DeckRecord, event?: Occasion): Pool {
  const { first, size } = deck;
  const tiers: number[][] = [];
  const weights = new Array<number>(size);
  const bits = run.cards;
  const unknown = UNKNOWN;
  for (let card = 0, number = deck.table; card < size;) {
    const table = readChunk<Table>(run.source, number++);
    const subjects = table[0];
    const constants = table[1] as number[];
    const bytes = encoder.encode(table[2] + table[3]);
    // The list itself stands for a value that is still to be worked out.
    const values = subjects.map((name) => (typeof name === 'string' ? readVariable(run, name) : subjects));
    let at = table[2].length;
    let tierByte;
    let cards;
    /** Where each way has been found to end. */
    const ends = new Array<number>(Way.FirstStep + at / Step.Bytes).fill(Way.FirstStep);
    for (const { length } = bytes; at < length; at += Step.CardBytes, card++) {
      if (bits[first + card] & Bit.Out) continue;
      const start = bytes[at] - Form.Digit;
      let way = ends[start];
      if (way === Way.FirstStep) {
        for (way = start; way >= Way.FirstStep;) {
          const step = (way - Way.FirstStep) * Step.Bytes;
          const test = bytes[step + 1] - Form.Digit;
          const op = test & ~Step.Doubt;
          const subject = bytes[step] - Form.Digit;
          let holds;
          if (op >= Step.Drawn) {
            const other = bits[subject * Form.Base + bytes[step + 2] - Form.Digit];
            holds = op === Step.Drawn ? other & Bit.Drawn : (other & Bit.Place) === Place.Held;
          } else {
            const operand = op && constants[bytes[step + 2] - Form.Digit];
            let value = values[subject] as Value;
            if (value === subjects) {
              const formula = subjects[subject] as Formula;
              value = values[subject] = reckon(run, formula[1]) ?? (nest(run, formula[0], event) as Value);
            }
            if (value === unknown) holds = test & Step.Doubt;
            else if (!op) holds = value && (value === true || truthy(value));
            else if (typeof value !== 'number' || typeof operand !== 'number')
              holds = operate(op, value, operand);
            else holds = op & (value < operand ? Op.Less : value > operand ? Op.Greater : Op.Equal);
          }
          way = bytes[step + (holds ? 3 : 4)] - Form.Digit;
        }
        ends[start] = way;
      }
      if (way === Way.Ineligible) continue;
      weights[card] = constants[bytes[at + 1] - Form.Digit];
      if (bytes[at + 2] !== tierByte) {
        tierByte = bytes[at + 2];
        const tier = constants[tierByte - Form.Digit];
        cards = tiers[tier] || (tiers[tier] = []);
      }
      cards![cards!.length] = card;
    }
  }
  return { tiers, weights };
}

/** Draws `count` of some cards, by weight, and gives them in that order. A weight of 0 comes last. */
export function drawLots(run: Run, weights: number[], among: number[], count: number): number[] {
  const drawn: number[] = [];
  const { length } = among;
  /** What each still weighs. Removing one from a list would take as long as the draw. */
  const left = new Array<number>(length);
  let total = 0;
  for (let i = length; i--;) total += left[i] = weights[among[i]];
  for (let n = 0; n < count && n < length; n++) {
    // Only those of no weight are left, and they are all as likely.
    if (!total) for (let i = length; i--;) total += left[i] = +!drawn.includes(among[i]);
    // Weights are whole numbers, so the total is exact. A whole lot is quicker to count down.
    let lot = Math.floor(chance(run) * total);
    let i = 0;
    while ((lot -= left[i]) >= 0) i++;
    total -= left[i];
    left[i] = 0;
    drawn[n] = among[i];
  }
  return drawn;
}

/** Up to `count` cards of some tiers: the first tiers whole, and by weight from the one that fills the hand. */
export function best(run: Run, weights: number[], tiers: number[][], count: number): number[] {
  let hand: number[] = [];
  for (let i = 0; i < tiers.length && count > 0; i++) {
    const cards = tiers[i];
    const { length } = cards;
    const fits = length < count || (length === count && i === tiers.length - 1);
    hand = hand.concat(fits ? cards : drawLots(run, weights, cards, count));
    count -= length;
  }
  return hand;
}

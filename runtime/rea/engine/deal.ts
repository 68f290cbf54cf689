// Deals hands, and takes cards from them.
import { type HandPause, Place, PlayFault, type Value } from './api.ts';
import { claim, cool, queue, take } from './cards.ts';
import { Bit } from './format.ts';
import { type DeckRecord, Tier } from './records.ts';
import { best, drawLots, eligible } from './pool.ts';
import { cardId, cardNumber, cardRecord, deckRecord, type Frame, type Run, reportFault } from './run.ts';
import { toNumber, toText, truthy } from './values.ts';

const enum Hand {
  /** The records of so many cards stay cached until they are shown, so their ids cost no other read. */
  Small = 4,
}

/** A `{draw}` or `{play}` under way, which a save can hold. */
export interface Dealing {
  deck: string;
  verb: 'draw' | 'play';
  /** How many to lay out, or 0 for all. */
  deal: number;
  down: boolean;
  optional: boolean;
  /** How many to take from each hand, from this one still, and from all those still to come. */
  pick: number;
  picks: number;
  count: number;
  /** The cards on the table, by id. */
  hand: string[];
  taken: string[];
  /** The same cards by number, which holds only for this build. */
  cards: number[];
  build?: number;
  /** The id of the one that the group has been asked for. */
  wanted?: string;
}

/** Lays out a hand, and says whether there is one. */
function layOut(run: Run, dealing: Dealing, deck: DeckRecord): boolean {
  const { tiers, weights } = eligible(run, deck);
  const kinds: number[][][] = [[], [], []];
  tiers.forEach((cards, tier) => kinds[tier % Tier.Count].push(cards));
  const mandatory = best(run, weights, kinds[Tier.Mandatory], deck.size);
  let hand = best(run, weights, kinds[Tier.Alone], 1);
  if (!hand.length) {
    const room = (dealing.deal || deck.size) - mandatory.length;
    hand = mandatory.concat(best(run, weights, kinds[Tier.Ordinary], room));
  }
  if (dealing.down) hand = drawLots(run, weights, hand, dealing.picks);
  else if (dealing.deal || mandatory.length) hand.sort((a, b) => a - b);
  dealing.cards = hand.map((card) => deck.first + card);
  dealing.hand = dealing.cards.map((card) =>
    hand.length > Hand.Small ? cardId(run, card) : cardRecord(run, card).id,
  );
  dealing.build = run.header.about.build;
  run.dealt = dealing;
  return hand.length > 0;
}

function nextHand(run: Run, dealing: Dealing, deck: DeckRecord): boolean {
  dealing.picks = Math.min(dealing.pick, dealing.count);
  const isDealt = layOut(run, dealing, deck);
  cool(run, dealing.deck);
  return isDealt;
}

/** A whole number of at least 1, or else 0. */
export function positive(value: Value): number {
  const number = toNumber(value) || 0;
  return number < 1 ? 0 : Math.floor(number);
}

/** Deals the first hand of a command, given its deck, count, pick, deal, face and optional. */
export function startDealing(run: Run, verb: Dealing['verb'], given: Value[]): Dealing | undefined {
  const deck = deckRecord(run, toText(given[0]));
  if (!deck) return reportFault(run, PlayFault.UnknownDeck);
  const count = positive(given[1]);
  const pick = positive(given[2]) || count || deck.pick || 1;
  const dealing: Dealing = {
    deck: deck.id,
    verb,
    deal: positive(given[3] ?? deck.deal),
    down: (given[4] ?? deck.face) === 'down',
    optional: truthy(given[5] ?? deck.optional),
    pick,
    picks: 0,
    count: count || pick,
    hand: [],
    taken: [],
    cards: [],
  };
  return given[1] !== 0 && given[2] !== 0 && nextHand(run, dealing, deck) ? dealing : undefined;
}

/**
 * Takes cards for as long as nobody need be asked. `answer` is the index picked, or -1 to decline. Gives the pause to
 * make, or else whether the command went well, which it has not if other readers took all there was.
 */
export function goOnDealing(
  run: Run,
  frame: Frame,
  dealing: Dealing,
  answer?: number,
): Omit<HandPause, 'lines'> | { kind: 'busy' } | boolean {
  const deck = deckRecord(run, dealing.deck);
  if (!deck) return false;
  const bits = run.cards;
  const { down, taken, verb } = dealing;
  const isDeclined = answer === -1;
  if (answer !== undefined) dealing.wanted = dealing.hand[answer];
  if (dealing.build !== run.header.about.build) {
    dealing.cards = dealing.hand.map((id) => cardNumber(run, id));
    dealing.build = run.header.about.build;
  }
  for (;;) {
    const { cards, hand } = dealing;
    let isLost = false;
    if (down) dealing.wanted = hand[0];
    const index = hand.indexOf(dealing.wanted!);
    if (index >= 0) {
      const granted = cards[index] >= 0 && claim(run, cards[index]);
      if (granted === undefined) return { kind: 'busy' };
      dealing.wanted = undefined;
      const card = cards.splice(index, 1)[0];
      const id = hand.splice(index, 1)[0];
      isLost = !granted;
      if (granted) {
        take(run, frame.jobs, card, verb === 'play');
        taken.push(id);
        dealing.picks--;
        dealing.count--;
      }
    }
    // An interruption or another reader may have taken some meanwhile.
    for (let i = cards.length; i--;) {
      if (cards[i] < 0 || bits[cards[i]] & Bit.Out) {
        isLost = isLost || cards.length === 1 || cards[i] < 0 || (bits[cards[i]] & Bit.Place) === Place.Away;
        cards.splice(i, 1);
        hand.splice(i, 1);
      } else if (!down) {
        bits[cards[i]] |= Bit.Met;
      }
    }
    if (dealing.picks && !isDeclined) {
      if (isLost) {
        if (layOut(run, dealing, deck)) continue;
        return taken.length > 0;
      }
      if (hand.length) {
        if (down) continue;
        const picks = Math.min(dealing.picks, hand.length);
        return {
          kind: 'hand',
          deck: deck.id,
          verb,
          cards: hand.slice(),
          taken: taken.slice(),
          picks,
          optional: dealing.optional,
        };
      }
    }
    if (deck.missed && !down) for (const id of hand) queue(frame.jobs, 'missed', id);
    // Only `count` beside `pick` deals again.
    if (isDeclined || !dealing.count || dealing.count + taken.length <= dealing.pick) return true;
    if (!nextHand(run, dealing, deck)) return true;
  }
}

// Deals hands, and takes cards from them.
import { type HandPause, Place, PlayFault, type Value } from './api.ts';
import { claim, cool, placeOf, queue, take } from './cards.ts';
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
  /** The id of the one that the group has been asked for. */
  wanted?: string;
}

/** Lays out a hand, and says whether there is one. */
function layOut(run: Run, dealing: Dealing, deck: DeckRecord): boolean {
  const candidates = eligible(run, deck);
  const bestOf = (tier: Tier, count: number) =>
    best(
      run,
      candidates.filter((candidate) => candidate.tier === tier),
      count,
    );
  const mandatory = bestOf(Tier.Mandatory, deck.size);
  let hand = bestOf(Tier.Alone, 1);
  if (!hand.length)
    hand = mandatory.concat(bestOf(Tier.Ordinary, (dealing.deal || deck.size) - mandatory.length));
  if (dealing.down) hand = drawLots(run, hand, dealing.picks);
  else if (dealing.deal || mandatory.length) hand.sort((a, b) => a.card - b.card);
  run.dealt.clear();
  dealing.hand = hand.map(({ card }) => {
    const id = hand.length > Hand.Small ? cardId(run, card) : cardRecord(run, card).id;
    run.dealt.set(id, card);
    return id;
  });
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
  const [id, givenCount, givenPick, deal, face, optional] = given;
  const deck = deckRecord(run, toText(id));
  if (!deck) return reportFault(run, PlayFault.UnknownDeck);
  if (givenCount === 0 || givenPick === 0) return undefined;
  const count = positive(givenCount);
  const pick = positive(givenPick) || count || deck.pick || 1;
  const dealing: Dealing = {
    deck: deck.id,
    verb,
    deal: positive(deal ?? deck.deal),
    down: (face ?? deck.face) === 'down',
    optional: truthy(optional ?? deck.optional),
    pick,
    picks: 0,
    count: count || pick,
    hand: [],
    taken: [],
  };
  return nextHand(run, dealing, deck) ? dealing : undefined;
}

/** Takes from the table whatever an interruption or another reader has had. Says whether a new hand is due for it. */
function sweep(run: Run, dealing: Dealing): boolean {
  let isLost = false;
  const hadCards = dealing.hand.length > 0;
  dealing.hand = dealing.hand.filter((id) => {
    const card = cardNumber(run, id);
    if (card < 0 || placeOf(run, card) === Place.Away) isLost = true;
    if (card < 0 || run.cards[card] & Bit.Out) return false;
    if (!dealing.down) run.cards[card] |= Bit.Met;
    return true;
  });
  return isLost || (hadCards && !dealing.hand.length);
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
  const { down, taken, verb } = dealing;
  const isDeclined = answer === -1;
  if (answer !== undefined) dealing.wanted = dealing.hand[answer];
  for (;;) {
    let isLost = false;
    if (down) dealing.wanted = dealing.hand[0];
    const index = dealing.hand.indexOf(dealing.wanted!);
    if (index >= 0) {
      const id = dealing.hand[index];
      const card = cardNumber(run, id);
      const granted = card >= 0 && claim(run, card);
      if (granted === undefined) return { kind: 'busy' };
      dealing.wanted = undefined;
      dealing.hand.splice(index, 1);
      isLost = !granted;
      if (granted) {
        take(run, frame.jobs, card, verb === 'play');
        taken.push(id);
        dealing.picks--;
        dealing.count--;
      }
    }
    if (sweep(run, dealing)) isLost = true;
    const { hand } = dealing;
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

// Deals poker hands and ranks them: shuffling, splice, sort and chains of array methods.
import { Dice } from '../dice.ts';

const SUITS = ['clubs', 'diamonds', 'hearts', 'spades'] as const;

interface Card {
  rank: number;
  suit: (typeof SUITS)[number];
}

enum Hand {
  HighCard,
  Pair,
  TwoPairs,
  Three,
  Straight,
  Flush,
  FullHouse,
  Four,
  StraightFlush,
}

function shuffledDeck(dice: Dice): Card[] {
  const deck: Card[] = [];
  for (const suit of SUITS) for (let rank = 2; rank <= 14; rank++) deck.push({ rank, suit });
  for (let i = deck.length - 1; i > 0; i--) {
    const j = dice.below(i + 1);
    [deck[i], deck[j]] = [deck[j], deck[i]];
  }
  return deck;
}

function classify(cards: Card[]): Hand {
  const ranks = cards.map((card) => card.rank).sort((a, b) => a - b);
  const [most, second] = [...new Set(ranks)]
    .map((rank) => ranks.filter((other) => other === rank).length)
    .sort((a, b) => b - a);
  const isFlush = cards.every((card) => card.suit === cards[0].suit);
  if (most === 1 && ranks[4] - ranks[0] === 4) return isFlush ? Hand.StraightFlush : Hand.Straight;
  if (isFlush) return Hand.Flush;
  if (most === 4) return Hand.Four;
  if (most === 3) return second === 2 ? Hand.FullHouse : Hand.Three;
  if (most === 2) return second === 2 ? Hand.TwoPairs : Hand.Pair;
  return Hand.HighCard;
}

export function work(): number {
  const dice = new Dice(7);
  let total = 0;
  for (let round = 0; round < 3; round++) {
    const deck = shuffledDeck(dice);
    const players: { seat: number; hand: Hand; high: number }[] = [];
    while (deck.length >= 5) {
      const cards = deck.splice(0, 5);
      players.push({
        seat: players.length,
        hand: classify(cards),
        high: Math.max(...cards.map(({ rank }) => rank)),
      });
    }
    players.sort((a, b) => b.hand - a.hand || b.high - a.high);
    total += players.reduce((sum, { seat, hand }, place) => sum + seat * place + hand * 100, 0);
  }
  return total;
}

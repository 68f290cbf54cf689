// Moves cards between their places, and queues the handlers that each move sets off.
import { type BagEntry, Place, PlayFault } from './api.ts';
import { Bit, Move } from './format.ts';
import type { CardRecord } from './records.ts';
import { cardNumber, cardRecord, type Frame, type Job, type Run, reportFault } from './run.ts';

export function inBag(run: Run, id: unknown): BagEntry | undefined {
  return run.state.bag.find((entry) => entry.id === id);
}

/** Adds to the Bag, or takes from it, and gives how many are left. */
export function stow(run: Run, id: string, count: number): number {
  const { bag } = run.state;
  let entry = inBag(run, id);
  if (!entry) bag.push((entry = { id, count: 0 }));
  if ((entry.count += count) > 0) return entry.count;
  bag.splice(bag.indexOf(entry), 1);
  return 0;
}

export function placeOf({ cards }: Run, card: number): Place {
  return cards[card] & Bit.Place;
}

export function setPlace({ cards }: Run, card: number, place: Place): void {
  cards[card] = (cards[card] & ~Bit.Place) | place;
}

function put(run: Run, card: number, record: CardRecord, place: Place): void {
  setPlace(run, card, place);
  if (record.group && run.host.group) run.host.group.moved(card, place);
}

/** Gives the reader a card's role, or with no card takes the role away. */
export function assume({ state, host }: Run, record?: CardRecord): void {
  state.roleCard = record?.id;
  state.role = record?.role;
  host.group?.assumed(state.role);
}

/** Handlers run before any card that waits to be played. */
export function queue(jobs: Job[], verb: string, id: string): void {
  const first = verb === 'use' ? -1 : jobs.findIndex(([other]) => other === 'use');
  jobs.splice(first < 0 ? jobs.length : first, 0, [verb, id]);
}

/** Whether a card in its deck is this reader's to take, or undefined until the group has said. */
export function claim(run: Run, card: number): boolean | undefined {
  if (!cardRecord(run, card).group) return true;
  const { group } = run.host;
  const granted = group ? group.claim(card) : !reportFault(run, PlayFault.NoTransport);
  if (granted === false) setPlace(run, card, Place.Away);
  return granted;
}

function endCooldown({ state, cards }: Run, card: number, id: string): void {
  state.cooling = state.cooling.filter((entry) => entry.id !== id);
  cards[card] &= ~Bit.Cooling;
}

/** Takes a card into the Bag, or to be played. */
export function take(run: Run, jobs: Job[], card: number, toPlay: boolean, count = 1): void {
  const record = cardRecord(run, card);
  const { id, cooldown } = record;
  run.cards[card] |= Bit.Drawn | Bit.Met | (record.repeatable ? 0 : Bit.Used);
  if (cooldown) {
    endCooldown(run, card, id);
    run.state.cooling.push({ id, deck: record.deck || '', left: cooldown });
    run.cards[card] |= Bit.Cooling;
  }
  put(run, card, record, toPlay ? Place.Playing : Place.Held);
  if (record.role) assume(run, record);
  run.host.taken?.(id);
  if (record.acquire) queue(jobs, 'acquire', id);
  if (toPlay) queue(jobs, 'use', id);
  else stow(run, id, count);
}

/** Counts one deal of a deck, or with `''` one input, against the cards that are sitting out. */
export function cool(run: Run, deck: string): void {
  for (const entry of run.state.cooling) {
    if (entry.deck === deck && --entry.left < 1) endCooldown(run, cardNumber(run, entry.id), entry.id);
  }
}

/** A played card meets its fate, unless its body has moved it. */
export function finish(run: Run, id: string): void {
  const card = cardNumber(run, id);
  if (card < 0) return;
  const record = cardRecord(run, card);
  const { fate = 'reusable' } = record;
  if (placeOf(run, card) === Place.Playing) {
    const spent = fate === 'consumed' ? Place.Consumed : fate === 'exhausted' ? Place.Exhausted : Place.Deck;
    put(run, card, record, inBag(run, id) ? Place.Held : spent);
  }
  run.host.played?.(id, record.set || 'card', fate);
}

/** Drops a frame's jobs, as a divert does. A card that was picked and has not had its turn goes into the Bag. */
export function abandonJobs(run: Run, frame: Frame): void {
  while (frame.jobs.length) {
    const [verb, id] = frame.jobs.shift()!;
    const card = verb === 'use' ? cardNumber(run, id) : -1;
    if (card < 0 || placeOf(run, card) !== Place.Playing) continue;
    if (!inBag(run, id)) stow(run, id, 1);
    put(run, card, cardRecord(run, card), Place.Held);
  }
}

/** Moves one card by its id. False if it waits on the group, and must be tried again. */
export function moveCard(run: Run, jobs: Job[], move: Move, id: string, count: number): boolean {
  const card = cardNumber(run, id);
  if (card < 0) {
    if (move === Move.Give || move === Move.Take) stow(run, id, move === Move.Give ? count : -count);
    else reportFault(run, PlayFault.UnknownCard);
    return true;
  }
  const record = cardRecord(run, card);
  const { deck } = record;
  const place = placeOf(run, card);
  const held = inBag(run, id);
  if (move >= Move.Take) {
    if (move === Move.Take ? !held : place === Place.Consumed || place === Place.Away) return true;
    if (held && record.lose) queue(jobs, 'lose', id);
    if (held && stow(run, id, move === Move.Take ? -count : -held.count)) return true;
    run.cards[card] &= ~Bit.Used;
    endCooldown(run, card, id);
    if (place !== Place.Deck) put(run, card, record, Place.Deck);
    if (run.state.roleCard === id) assume(run);
  } else if (move === Move.Play && place === Place.Held) {
    if (deck || record.fate) stow(run, id, -1);
    put(run, card, record, Place.Playing);
    queue(jobs, 'use', id);
  } else if (place === Place.Deck || (move === Move.Give && !deck)) {
    const granted = claim(run, card);
    if (granted) take(run, jobs, card, move === Move.Play, deck ? 1 : count);
    return granted !== undefined;
  }
  return true;
}

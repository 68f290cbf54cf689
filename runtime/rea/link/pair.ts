// Joins one story to another reader's: the engine's `Group`, over a ledger.
import { type Deck, type Group, Place, type Story, type Value } from '../engine/api.ts';
import { dictionary } from '../../core/dictionary.ts';
import { Channel, Rank } from './channel.ts';
import { Ledger, Mark } from './ledger.ts';
import type { Transport } from './transport.ts';

const enum Silence {
  /** Four heartbeats. No card is reclaimed sooner. */
  LostMs = 2000,
  GraceMs = 30_000,
}

/** The key of the one entry that is not the ledger's. */
const ROLE = 'role';

/** The authority, then the guest. */
const READERS = ['reader 1', 'reader 2'];

/**
 * `alone`: nobody is there. `lost`: the other reader has fallen silent, and the grace period runs. `refused`: the other
 * end has another story or build.
 */
export type LinkStatus = 'alone' | 'linked' | 'lost' | 'refused';

/** What a link tells its game, from within `tick`. */
export interface LinkOptions {
  onStatus?(status: LinkStatus): void;
  /** `env/role-vacated`: the other reader has left a role, and nobody is put in it. */
  onVacated?(role: string): void;
}

/** A story's link to one other reader. */
export interface Link {
  readonly status: LinkStatus;
  /** Whether this end settles who has a card. */
  readonly isAuthority: boolean;
  /** Call it on every tick, from the title screen on. */
  tick(elapsedMs: number): void;
}

function reclaimMs({ reclaim = Silence.GraceMs / 1000 }: Deck): number {
  return reclaim < 0 ? Infinity : Math.max(reclaim * 1000, Silence.LostMs);
}

/** Shares a story over any transport. It follows the story's `start`, `load` and `visit` by itself. */
export class Pair implements Group, Link {
  status: LinkStatus = 'alone';
  private readonly channel: Channel;
  private readonly ledger: Ledger;
  private readonly decks: Deck[];
  /** Until the story is started, loaded or visited, it has no state to offer or to correct. */
  private begun: boolean;
  /** Whether the other reader is in `context.group`, and whether `reader_join` has fired for them. */
  private counted = false;
  private joined = false;
  private theirRole?: string;
  /** The card that the story is waiting for. */
  private wanted = -1;

  /** `chance` gives whole numbers that differ between the two readers. */
  constructor(
    private readonly story: Story,
    transport: Transport,
    chance: () => number,
    private readonly options: LinkOptions = {},
  ) {
    const { about, pause, start, load, visit } = story;
    this.decks = about.decks.map((id) => story.deck(id)!).filter((deck) => deck.group);
    this.channel = new Channel(transport, about.build, chance, {
      connect: (wasNewcomer) => this.connect(wasNewcomer),
      take: (entry) => {
        const [key, role] = entry;
        if (key === ROLE) this.theirRole = role as string;
        else this.ledger.take(entry);
      },
    });
    this.ledger = new Ledger(about.cards, this.channel);
    this.begun = pause.kind !== 'end' || pause.reason !== 'idle';
    story.start = (seed) => {
      this.giveUpAll();
      start.call(story, seed);
      this.review();
    };
    story.load = (save) => {
      const loaded = load.call(story, save);
      if (loaded !== 'incompatible') this.review();
      return loaded;
    };
    story.visit = (destination) => {
      if (!this.begun) this.review();
      return visit.call(story, destination);
    };
    if (this.begun) this.review();
  }

  get isAuthority(): boolean {
    return this.channel.rank !== Rank.Guest;
  }

  tick(elapsedMs: number): void {
    const { channel, decks } = this;
    const beforeMs = channel.silentMs;
    channel.listen(elapsedMs);
    const { silentMs, rank } = channel;
    for (const deck of decks) {
      if (beforeMs < reclaimMs(deck) && silentMs >= reclaimMs(deck)) this.reclaim(deck);
    }
    const isThere = rank !== Rank.Newcomer && silentMs < Silence.GraceMs;
    let status: LinkStatus = isThere ? 'lost' : 'alone';
    if (channel.refused) status = 'refused';
    if (isThere && silentMs < Silence.LostMs) status = 'linked';
    if (status !== this.status) {
      this.status = status;
      // The other end may have given this reader's role up.
      if (status === 'linked') this.assumed();
      this.options.onStatus?.(status);
    }
    if (!isThere) this.vacate();
    if (isThere !== this.counted) this.count(isThere);
    if (this.begun) {
      this.correctStory();
      if (isThere !== this.joined) {
        this.joined = isThere;
        this.story.signal(isThere ? 'reader_join' : 'reader_leave', READERS[+this.isAuthority]);
      }
    }
    channel.speak();
  }

  claim(card: number): boolean | undefined {
    const { ledger, channel } = this;
    const isInDeck = this.story.placeOf(card) === Place.Deck;
    if (isInDeck && this.wanted !== card && !(ledger.marks[card] & Mark.PlaceMask)) {
      ledger.change(card, Place.Held, Mark.Returned);
    }
    if (isInDeck && ledger.asked[card] && ledger.marks[card] === Place.Held) {
      this.wanted = card;
      const deck = this.decks.find(({ first, size }) => card >= first && card < first + size)!;
      // A guest that has waited this long reads on, and hands back later whatever turns out to be taken.
      if (channel.silentMs < Math.min(reclaimMs(deck), Silence.GraceMs)) return undefined;
    }
    this.wanted = -1;
    ledger.stale.push(card);
    return isInDeck && ledger.marks[card] === Place.Held;
  }

  moved(card: number, place: Place): void {
    const { ledger } = this;
    const now = ledger.marks[card];
    const mark = place === Place.Playing ? Place.Held : place || Mark.Returned;
    const shown = this.placeFor(card);
    // A handler can move a card before the story has heard that it is gone.
    if (shown === Place.Deck || shown === Place.Away || (shown !== Place.Held && place))
      ledger.stale.push(card);
    else if (mark !== now) ledger.change(card, mark, now);
  }

  assumed(): void {
    if (this.channel.rank) this.channel.post([ROLE, this.story.role]);
  }

  readersInRole(role: string): number {
    return +(this.story.role === role) + +(this.theirRole === role);
  }

  share(name: string, value: Value, added?: number): void {
    const now = this.ledger.values[name];
    // A story that has just been started or loaded is behind the session.
    if (added !== undefined && typeof now === 'number') value = now + added;
    this.ledger.change(name, value, added ?? true);
    if (value !== this.story.get(name)) this.ledger.stale.push(name);
  }

  private connect(wasNewcomer: boolean): void {
    if (wasNewcomer) {
      this.story.host.group = this;
      if (this.begun) this.offerStory(true);
    }
    this.ledger.introduce();
    this.assumed();
  }

  private eachCard(visit: (card: number, mark: number) => void, decks = this.decks): void {
    for (const { first, size } of decks) {
      for (let card = first; card < first + size; card++) visit(card, this.ledger.marks[card]);
    }
  }

  /** Where a card is, to this reader's story. A spent role card is still its reader's seat. */
  private placeFor(card: number): Place {
    const mark = this.ledger.marks[card];
    const place = mark & Mark.PlaceMask;
    return mark & Mark.Theirs && (place === Place.Held || this.story.roleOf(card)) ? Place.Away : place;
  }

  private reclaim(deck: Deck): void {
    this.eachCard(
      (card) => {
        if (this.placeFor(card) !== Place.Away) return;
        // On these terms a guest's reclaim changes nothing for an authority that was only cut off.
        this.ledger.change(card, Mark.Returned, Mark.Returned);
        this.ledger.stale.push(card);
        if (this.story.roleOf(card) === this.theirRole) this.vacate();
      },
      [deck],
    );
  }

  private vacate(): void {
    const role = this.theirRole;
    this.theirRole = undefined;
    if (role) this.options.onVacated?.(role);
  }

  private count(isThere: boolean): void {
    const readers = isThere ? READERS : [READERS[+!this.isAuthority]];
    this.counted = isThere;
    this.story.setContext('group.readers', readers);
    this.story.setContext('group.size', readers.length);
  }

  /** A new reading gives back all that the old one took. With nobody there, it is a new session too. */
  private giveUpAll(): void {
    const { channel, ledger } = this;
    this.wanted = -1;
    if (channel.rank && channel.silentMs >= Silence.GraceMs) {
      channel.rank = Rank.Newcomer;
      channel.reset();
      this.story.host.group = undefined;
    }
    this.eachCard((card, mark) => {
      if (mark & Mark.PlaceMask && !(mark & Mark.Theirs)) ledger.change(card, Mark.Returned, mark);
    });
  }

  /** The story has new state. It stands where the session has nothing to say, and is overridden elsewhere. */
  private review(): void {
    const { ledger, channel, story } = this;
    this.begun = true;
    this.wanted = -1;
    if (!channel.rank) {
      // Alone, the story is its own authority. What a save says the other reader has is reclaimed from now.
      ledger.values = dictionary();
      ledger.stale.length = channel.silentMs = 0;
      this.eachCard((card) => {
        ledger.marks[card] = story.placeOf(card) === Place.Away ? Mark.Theirs | Place.Held : Mark.Untouched;
      });
      return;
    }
    // A claim that is under way must not be taken for a card that the story lacks.
    if (story.pause.kind === 'busy') story.tick(0);
    this.offerStory(false);
    this.eachCard((card) => ledger.stale.push(card));
    for (const name in ledger.values) ledger.stale.push(name);
    this.assumed();
    this.correctStory();
  }

  /** Enters what the story has in the ledger: all of it, or only what the session has not touched. */
  private offerStory(all: boolean): void {
    const { ledger, story } = this;
    this.eachCard((card, mark) => {
      const place = story.placeOf(card);
      if (place !== Place.Deck && place !== Place.Away && (all || !mark)) {
        ledger.change(card, place === Place.Playing ? Place.Held : place, Mark.Untouched);
      }
    });
    for (const name of story.variables()) {
      if (name.startsWith('shared.') && !(name in ledger.values)) ledger.change(name, story.get(name), false);
    }
  }

  private correctStory(): void {
    const { ledger, story } = this;
    while (ledger.stale.length) {
      const key = ledger.stale.shift()!;
      if (typeof key === 'string') story.set(key, ledger.values[key]);
      else if (key !== this.wanted) this.correctCard(key);
    }
  }

  private correctCard(card: number): void {
    const { ledger, story } = this;
    const mark = ledger.marks[card];
    const now = story.placeOf(card);
    // Only drawing gives a role, so a seat that the story does not know of is freed.
    if (mark && mark < Mark.Returned && (now === Place.Deck || now === Place.Away) && story.roleOf(card)) {
      ledger.change(card, Mark.Returned, mark);
    }
    const place = this.placeFor(card);
    if (place !== (now === Place.Playing ? Place.Held : now)) story.placeCard(card, place);
  }
}

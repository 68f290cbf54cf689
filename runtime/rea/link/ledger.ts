// What the session knows: where each group card is, and each `shared.` variable. The authority's ledger is the truth.
// A guest's runs ahead of it by the changes that it has asked for.
import { Place, type Value } from '../engine/api.ts';
import { dictionary } from '../../core/dictionary.ts';
import { type Channel, type Entry, Rank } from './channel.ts';

/** A card's mark is `Held`, `Exhausted` or `Consumed`, with `Theirs` if the other reader put it there; or one of these. */
export const enum Mark {
  /** In its deck, and not moved in this session: a save may still say otherwise. */
  Untouched = 0,
  /** Back in its deck. */
  Returned = 4,
  Theirs = 8,
  PlaceMask = 3,
}

/** A card's number, or a variable's name. */
export type Key = number | string;

/**
 * When a change applies. For a card, the mark that it must have. For a variable, a number to add, `true` for always,
 * or `false` for only if the session has no value.
 */
export type Terms = number | boolean;

/** A guest's change, or the authority's word with the id of the last change that it answers. */
type Change = [key: Key, value: Value, id?: number, terms?: Terms];

/** A mark as the other reader sees it. */
function mirrored(mark: number): number {
  return mark & Mark.PlaceMask ? mark ^ Mark.Theirs : mark;
}

/** One end's ledger. */
export class Ledger {
  readonly marks: Uint8Array;
  values: Record<string, Value> = dictionary();
  /** The id of the last change to each key that the authority has yet to answer. */
  asked: Record<Key, number> = dictionary();
  /** The keys that the story may not have right. */
  readonly stale: Key[] = [];
  private lastId = 0;

  constructor(
    cards: number,
    private readonly channel: Channel,
  ) {
    this.marks = new Uint8Array(cards);
  }

  /** Makes a change of this reader's. */
  change(key: Key, value: Value, terms: Terms): void {
    this.write(key, value);
    this.send(key, value, terms);
  }

  /** Takes a change from the guest, or a word from the authority. */
  take(entry: Entry): void {
    const [key, given, id, terms] = entry as Change;
    const isCard = typeof key === 'number';
    const value = isCard ? mirrored(given as number) : given;
    if (this.channel.rank === Rank.Authority) {
      const now = this.read(key);
      if (isCard) {
        if (!now || now === mirrored(terms as number) || now === (Mark.Theirs | Place.Held))
          this.write(key, value);
      } else if (typeof terms === 'number' && typeof now === 'number') this.write(key, now + terms);
      else if (terms !== false || !(key in this.values)) this.write(key, value);
      this.tell(key, id);
    } else {
      // This word is older than what has been asked, and another will follow.
      if (this.asked[key] && this.asked[key] !== id) return;
      delete this.asked[key];
      this.write(key, value);
    }
    this.stale.push(key);
  }

  /** On meeting, the authority says all that it knows. A guest offers what it has, and so gets a word on each. */
  introduce(): void {
    this.asked = dictionary();
    this.marks.forEach((mark, card) => {
      if (mark) this.send(card, mark & Mark.Theirs ? Mark.Returned : mark, Mark.Untouched);
    });
    for (const name in this.values) this.send(name, this.values[name], false);
  }

  /** A card's mark, or a variable's value. */
  read(key: Key): Value {
    return typeof key === 'number' ? this.marks[key] : this.values[key];
  }

  private write(key: Key, value: Value): void {
    if (typeof key === 'number') {
      this.marks[key] = value as number;
      return;
    }
    const { values } = this;
    // Unsetting a name unsets all below it, so the order of the last writes is kept.
    if (value == null) for (const name in values) if (name.startsWith(`${key}.`)) values[name] = undefined;
    delete values[key];
    values[key] = value ?? undefined;
  }

  private send(key: Key, value: Value, terms: Terms): void {
    const { channel } = this;
    if (channel.rank === Rank.Authority) this.tell(key);
    if (channel.rank !== Rank.Guest) return;
    const waiting = channel.outbox[key] as Change | undefined;
    // Two changes that have not set out become one.
    if (waiting && terms !== true) {
      const earlier = waiting[3]!;
      terms = typeof key === 'number' ? earlier : typeof earlier !== 'number' || earlier + +terms;
    }
    channel.post([key, value, (this.asked[key] = ++this.lastId), terms]);
  }

  private tell(key: Key, id?: number): void {
    const waiting = this.channel.outbox[key];
    this.channel.post([key, this.read(key), id || (waiting && waiting[2]) || 0]);
  }
}

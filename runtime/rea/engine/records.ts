// The chunks of a compiled story that describe its decks and cards.
import type { Deck, Fate, Value } from './api.ts';
import type { Op } from './format.ts';
import type { Line } from './prose.ts';

/** A constant, a variable by its name, or an operator up to `Op.Index` with its two sides. */
export type Term = string | number | boolean | [name: string] | [op: Op, left: Term, right: Term];

/**
 * The address of an expression's code, and the same as a `Term` if it is that simple. Starting the machine takes ten
 * times as long as working a term out, so the code is run only if the term gives nothing.
 */
export type Formula = [address: number, term?: Term];

/**
 * A chunk of a deck's table. A subject is a variable's name, or an expression that is worked out once if a card needs
 * it. Steps and cards are bytes in strings, as the board parses a number in JSON slowly; `Form.Digit` is added to each.
 * A step has a subject's index, a comparison or `Step`, a constant's index, and a `Way` for if it holds and for if not.
 * A card has the `Way` into its condition, which cards with the same condition share, and the indexes of two constants:
 * its weight and its tier.
 */
export type Table = [subjects: (string | Formula)[], constants: Value[], steps: string, cards: string];

export const enum Way {
  Ineligible,
  Eligible,
  /** The rest follow. */
  FirstStep,
}

/** A tier is one of these, plus `Count` times the rank of a priority in its deck, 0 being the highest. */
export const enum Tier {
  Ordinary,
  Mandatory,
  Alone,
  Count,
}

export const enum Step {
  Truthy = 0,
  /** In place of the two indexes these have a card's number, as two digits of base `Form.Base`. */
  Drawn = 7,
  Held,
  /** Added to one that stands under a `not`, so that it holds if its subject is unknown, and the `not` then fails. */
  Doubt = 16,
  Bytes = 5,
  CardBytes = 3,
}

/** A deck's chunk. What has its default is absent, and takes no time to parse. */
export interface DeckRecord extends Omit<Deck, 'remaining' | 'description' | 'group'> {
  description?: string;
  group?: boolean;
  /** The first chunk of its table. */
  table: number;
  deal?: number;
  pick?: number;
  face?: string;
  optional?: boolean;
  /** Whether a handler wants to know of cards left behind. */
  missed?: boolean;
}

/** A `Layer`. Its position is the middle by default. */
export type LayerRecord = [
  image: string,
  when?: Formula | null,
  vertical?: number | null,
  horizontal?: number | null,
  width?: number,
];

/**
 * A `Face`: its lines, or the address of code that prints them. If it is one span of text and values, its style and
 * its pieces follow. They stand for the lines whenever every value is a number.
 */
export type FaceRecord = [
  vertical: number | null,
  horizontal: number | null,
  lines: Line[] | number | null,
  style?: number,
  ...pieces: Term[],
];

export const enum FaceField {
  Vertical,
  Horizontal,
  Lines,
  Style,
  Pieces,
}

/** All of a card that is seen. A number in place of text is the address of code that prints it. */
export type Looks = [
  name?: string | number | null,
  description?: string | number | null,
  image?: string | null,
  back?: string | null,
  layers?: LayerRecord[] | null,
  faces?: FaceRecord[] | null,
  detail?: number,
];

export const enum Look {
  Name,
  Description,
  Image,
  Back,
  Layers,
  Faces,
  Detail,
}

/** A card's chunk. Each key takes the board 0.15 ms to parse, so what most cards have is in lists. */
export interface CardRecord {
  id: string;
  /** Absent for `card`. */
  set?: string;
  deck?: string;
  looks: Looks;
  /** Absent for `reusable`. */
  fate?: Fate;
  repeatable?: boolean;
  cooldown?: number;
  role?: string;
  group?: boolean;
  /** Addresses. */
  acquire?: number;
  lose?: number;
  missed?: number;
  use?: number;
}

// The chunks of a compiled story that describe its decks and cards.
import type { Deck, Fate, Value } from './api.ts';
import type { Line } from './prose.ts';

/** The address of an expression's code. Anything after it is ignored. */
export type Formula = [address: number];

/**
 * A chunk of a deck's table. A subject is a variable's name, or an expression that is worked out once if a card needs
 * it. Each card has a `Row`, which leads through `Step`s to whether it is eligible. Both are bytes in a string, with
 * `Form.Digit` added to each.
 */
export type Table = [subjects: (string | Formula)[], constants: Value[], steps: string, rows: string];

/** The bytes of a card in a table. */
export const enum Row {
  /** The `Way` into its condition. */
  Way,
  /** The index of a constant. */
  Weight,
  /** The index of a constant: its `Tier`, plus `Tier.Count` times the rank of its priority in its deck. */
  Standing,
  Bytes,
}

/** The bytes of one test in a condition. */
export const enum Step {
  /** The index of a subject. */
  Left,
  /** A comparison's `Op`, or a `Test`. */
  Test,
  /** The index of a constant. */
  Right,
  /** The `Way` on if it holds, and if not. */
  Then,
  Otherwise,
  Bytes,
}

/** Where a row or a step leads. */
export const enum Way {
  Ineligible,
  Eligible,
  /** The other steps follow. */
  FirstStep,
}

/** How a card comes into a hand. */
export const enum Tier {
  Ordinary,
  Mandatory,
  Alone,
  Count,
}

/** What a step can ask, besides a comparison. */
export const enum Test {
  Truthy = 0,
  /** In place of the two indexes these have a card's number, as two digits of base `Form.Base`. */
  Drawn = 7,
  Held,
  /** Added to one that stands under a `not`, so that it holds if its subject is unknown, and the `not` then fails. */
  Doubt = 16,
}

/** A deck's chunk. What has its default is absent. */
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

/** A `Face`: its lines, or the address of code that prints them, or null and then its one span. */
export type FaceRecord = [
  vertical: number | null,
  horizontal: number | null,
  lines: Line[] | number | null,
  style?: number,
  text?: string,
];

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

/** A card's chunk. */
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

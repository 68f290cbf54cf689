// The engine as its hosts see it. `openStory(source, host)` makes a `Story`. It uses no kernel, screen or clock, so
// it runs alike on the board and in Node, and any number of stories can be open at once.
import type { Line } from './prose.ts';

/** A compiled story's bytes, wherever they lie. The engine reads a few hundred at a time. */
export interface StorySource {
  /** Decodes `length` bytes of UTF-8, starting at byte `position`. */
  text(position: number, length: number): string;
  /** The two little-endian words at byte `position`. */
  pair(position: number): [number, number];
}

/** A value in Rea. A point is `[latitude, longitude]`. Arrays are never changed in place. */
export type Value = string | number | boolean | undefined | Value[];

/** Where a card is. */
export const enum Place {
  /** A card with no deck is here until it is held or spent. */
  Deck,
  /** In the Bag. */
  Held,
  Exhausted,
  Consumed,
  /** Another reader has it. */
  Away,
  /** Taken to be played, and its body has not ended. */
  Playing,
}

/** What becomes of a played card. */
export type Fate = 'reusable' | 'exhausted' | 'consumed';

interface Stop {
  /** What was printed since the pause before. Show it, then whatever the pause asks. */
  lines: Line[];
}

/** The engine holds only so much text at once. Answer with `proceed`; the reader need not notice. */
export interface MorePause extends Stop {
  kind: 'more';
}

/** Answer with `choose`, or with `trigger`. */
export interface ChoicePause extends Stop {
  kind: 'choice';
  /** The buttons. There are none if every option is hidden. */
  choices: Line[];
  /** The kinds of input that some option answers to, such as `scan`: a reason to offer typing a code. */
  listens: string[];
}

/** Cards lie face up. Answer with `pick`, one card at a time, or with `decline`. The prompt is in `lines`. */
export interface HandPause extends Stop {
  kind: 'hand';
  deck: string;
  verb: 'draw' | 'play';
  /** The ids of those still on the table, for `resolveCard`. */
  cards: string[];
  /** The ids taken so far. */
  taken: string[];
  /** How many more the reader takes from this hand. */
  picks: number;
  /** Whether `decline` is allowed. */
  optional: boolean;
}

/** Answer with `enter`. */
export interface InputPause extends Stop {
  kind: 'input';
  type: 'text' | 'number';
  placeholder: string;
  min?: number;
  max?: number;
}

/** It ends by itself, within `tick`, `setContext`, `setClock` or `set`. */
export interface WaitPause extends Stop {
  kind: 'wait';
  /** Shown meanwhile, and then removed. */
  note: Line[];
  /** It has no condition and no time limit: the reader ends it, with `proceed`. */
  manual: boolean;
  /** The `Story.timeMs` at which it gives up. */
  deadlineMs?: number;
  /** The `context.` sources that it watches, such as `location`. Nothing else asks for a sensor. */
  sensors: string[];
}

/** A claim on a group's card has no answer yet. `tick` asks again. */
export interface BusyPause extends Stop {
  kind: 'busy';
}

/** Nothing is running. */
export interface EndPause extends Stop {
  kind: 'end';
  /**
   * `idle`: the story has not been started, and any `visit` is over. `finished`: it ran to its end. `dead-end`: no
   * option was on offer. `runaway`: it was cut off. To a reader the last three are all the end.
   */
  reason: 'idle' | 'finished' | 'dead-end' | 'runaway';
}

/** Why the story stands still. */
export type Pause = MorePause | ChoicePause | HandPause | InputPause | WaitPause | BusyPause | EndPause;

/** Positions are percentages of the card, from 0 to 100, from its top and its left. */
export interface Face {
  lines: Line[];
  /** Absent: in the band under the art. */
  vertical?: number;
  /** Absent: a band of the full width. Present: a label centred there. */
  horizontal?: number;
}

/** A picture over a card's art, centred on its position. */
export interface Layer {
  image: string;
  vertical: number;
  horizontal: number;
  /** Its height keeps the picture's aspect. Absent: the size of the whole card. */
  width?: number;
}

/** A card as it looks now. Paint `image`, then `layers`, then `faces`. */
export interface ResolvedCard {
  id: string;
  /** `card`, `item`, `character` or a set of the author's. */
  set: string;
  deck?: string;
  /** Its id, if it has no name. */
  name: string;
  description: string;
  /** Paths in the package. `back` is its deck's. */
  image?: string;
  back?: string;
  /** Only those whose `when` holds. */
  layers: Layer[];
  faces: Face[];
  /** Whether turning it shows `Story.detail` rather than its back. */
  hasDetail: boolean;
  /** Whether playing it does anything: it has a body or a `use` handler. */
  playable: boolean;
}

/** A deck, and its counter. */
export interface Deck {
  id: string;
  /** Its id, if it has no name. */
  name: string;
  description: string;
  back?: string;
  /** Its cards have the numbers from `first` up to `first + size`. */
  first: number;
  size: number;
  remaining: number;
  /** One deck for the whole session. */
  group: boolean;
  /** Seconds from a holder's leaving to the card's return; -1 for never; absent for the platform's own. */
  reclaim?: number;
}

/** A kind of thing in the Bag. It may be an id with no card, which `resolveCard` still answers for. */
export interface BagEntry {
  id: string;
  count: number;
}

/** The purse, in as few coins as can be. Each list is gold, silver, bronze. */
export interface Coins {
  amounts: number[];
  names: string[];
  /** These two are in bronze. */
  worths: number[];
  total: number;
}

/** Facts about the story as a whole. */
export interface About {
  id: string;
  title: string;
  version: string;
  language: string;
  /** Differs between any two builds that differ. Card numbers mean the same only where this does. */
  build: number;
  /** How many cards there are. They are numbered from 0, deck by deck. */
  cards: number;
  /** The decks' ids. */
  decks: string[];
  /** The kinds of input that some card, option or handler answers to. */
  triggers: string[];
  /** Whether it ever earns or spends. */
  coins: boolean;
}

/** What came of an input: an option took it, a card or handler woke, or nothing did and mild feedback is due. */
export type Woken = 'option' | 'card' | 'nothing';

/**
 * `exact`: it goes on from the same pause. `moved`: the story has changed there, so the state is kept and its part
 * starts again. `incompatible`: another story's, another major version's or not a save; nothing has changed.
 */
export type Loaded = 'exact' | 'moved' | 'incompatible';

/** Plain data for `JSON.stringify`, sharing nothing with the story. */
export interface Save {
  spec_version: number;
  story_version: string;
  [key: string]: unknown;
}

/** Where `visit` goes. An anchor is `name`, or `story/two.rea:name` to say which part's. */
export type Destination = { card: string } | { deck: string } | { anchor: string };

/** A fault that shows only in play. The compiler's `explain` makes the author's record of it. */
export const enum PlayFault {
  UndefinedVariable,
  UnknownCard,
  UnknownDeck,
  UnknownName,
  UnknownExtension,
  NoChoice,
  NoFunds,
  IterationLimit,
  TunnelOverflow,
  CallDepth,
  PauseInExpression,
  ValueTooLarge,
  MatchTooSlow,
  NoMatch,
  NoTransport,
  PositionLost,
  MajorMismatch,
}

/**
 * The seam to other readers. With none, the story plays alone and group decks are the reader's own. The engine keeps
 * a copy of every card's place; the group corrects it with `Story.placeCard`, and delivers the rest with `Story.set`,
 * `Story.setContext` (`group.size`, `group.readers`) and `Story.signal` (`reader_join`, `reader_leave`). It must do so
 * from outside these calls. Only cards of group decks come here, by number.
 */
export interface Group {
  /**
   * Asks for a card that seems to be in its deck. True: it is this reader's, and `moved` follows. False: another was
   * first, and the engine marks it `Away`. Undefined: no answer yet; the story pauses as `busy`, and asks again for the
   * same card at each `tick` until it has one.
   */
  claim(card: number): boolean | undefined;
  /** This reader has moved a card: to `Held` or `Playing` after a claim, and later anywhere but `Away`. */
  moved(card: number, place: Place): void;
  /** This reader's role has changed. */
  assumed(role: string | undefined): void;
  /** How many readers have a role, this one included. */
  readersInRole(role: string): number;
  /**
   * This reader has set a variable, whose `name` starts with `shared.`. If it was by `{set P = P + n}`, `added` is that
   * number, to be applied atomically.
   */
  share(name: string, value: Value, added?: number): void;
}

/** What a host may give a story. No callback may call a method that moves the story on. */
export interface Host {
  /** Seeds the story's own generator. 1 by default. */
  seed?: number;
  /** Game code by namespace: `{game.shake(3)}` calls `extensions.game.shake(3)`, and may use what it returns. */
  extensions?: Record<string, Record<string, (...values: never[]) => Value | void>>;
  /** A scene's flags. `story.flag.NAME` then reads and writes them, as true or false, and a save leaves them out. */
  flags?: { has(name: string): boolean; add(name: string): unknown; delete(name: string): unknown };
  /** What `has("…")` is true for, besides the extensions' namespaces. */
  features?: string[];
  group?: Group;
  /** A card was taken from a deck, given or woken. */
  taken?(id: string): void;
  /** `card-played`: a card's body has ended. */
  played?(id: string, set: string, fate: Fate): void;
  /** For the author, never the reader. */
  report?(fault: PlayFault, address: number): void;
  /** Only in a story compiled with `cover`: play has come to `points[point]`. */
  reach?(point: number): void;
}

/**
 * One reading. It always stands at a pause. A call that moves it runs to the next, and makes `pause` a NEW object: so
 * compare `pause` with the last one shown after any call, `tick` included, and show its `lines` once. An answer that
 * does not fit the pause changes nothing, and gives false.
 */
export interface Story {
  /** At first, `end` with the reason `idle`. */
  readonly pause: Pause;
  readonly about: About;
  /** As given. Its members may be replaced between calls, such as `group` when a link comes up. */
  readonly host: Host;
  /** The time that this reading has taken. */
  readonly timeMs: number;
  /** Whether a trigger could wake a card now, or the Bag play one. */
  readonly interruptible: boolean;
  /** Whether a `visit` has yet to come back. */
  readonly visiting: boolean;
  readonly role: string | undefined;

  /** Forgets everything but `context.`, and reads from the top. With no seed, a new one follows from the old. */
  start(seed?: number): void;
  /**
   * Plays a card, a hand from a deck or an anchor's section as a tunnel, whatever the fence says, and comes back to the
   * present pause. The first visit to a story that was never started runs its opening `{set}`s. False if there is no
   * such thing, or the story is `busy`.
   */
  visit(destination: Destination): boolean;

  /** Goes on from `more`, or from a manual `wait`. */
  proceed(): boolean;
  /** Takes one of `pause.choices`, counting from 0. */
  choose(index: number): boolean;
  /** Takes one of `pause.cards`, counting from 0. */
  pick(index: number): boolean;
  /** Takes no more from an optional hand. */
  decline(): boolean;
  /** Answers `input`. A number is clamped to its range; text that is no number is refused. */
  enter(value: string | number): boolean;
  /** Diverts to a span's `link`. */
  follow(link: string): boolean;
  /** Plays a card from the Bag, as an interruption. */
  playFromBag(id: string): boolean;
  /** Input from outside, such as `('scan', 'REAST-BENCH-1')`. */
  trigger(kind: string, value?: string): Woken;
  /** Runs the story's `{on EVENT}` handlers, if it has any, as soon as it can be interrupted. */
  signal(event: string, value?: Value): void;

  /** Lets time pass. It allocates nothing unless the pause is `wait` or `busy`. */
  tick(elapsedMs: number): void;
  /** Gives the story a calendar: the local time, in milliseconds since 1970. Call it again after `load`. */
  setClock(localMs: number): void;
  /**
   * Delivers `context.NAME`, such as `('location', [48.14, 17.1])`, `('location', 'oasis')` or `('ext.game.hp', 3)`.
   * `undefined` makes it unknown again.
   */
  setContext(name: string, value: Value): void;
  /** A variable that the story has set, by its whole name, such as `story.gold`. */
  get(name: string): Value;
  /** @internal The names of the variables that are set. */
  variables(): string[];
  /** Sets one from outside. The group is not told. */
  set(name: string, value: Value): void;

  /** A card as every view shows it. It changes no state; ask again after the story has moved. */
  resolveCard(id: string): ResolvedCard;
  /** What turning the card over shows. */
  detail(id: string): Line[];
  /** In the order of their coming. Do not change it. */
  bag(): readonly BagEntry[];
  coins(): Coins;
  deck(id: string): Deck | undefined;
  /** The Collection is the numbers up to `about.cards`: ask only for those on screen. */
  cardId(card: number): string;
  /** -1 if there is no such card. */
  cardNumber(id: string): number;
  /** Whether this reader has seen it face up, or had it. */
  hasMet(card: number): boolean;
  placeOf(card: number): Place;
  /** The `role=` of a card. */
  roleOf(card: number): string | undefined;
  /**
   * The authority's word on where a group's card is; `Group.moved` is not called. A hand on the table is refreshed.
   * `Held` puts it in this reader's Bag. `Deck` and `Away` take it, and its role, from this reader, and `lose` fires.
   */
  placeCard(card: number, place: Place): void;

  /** The whole reading, at any pause. */
  save(): Save;
  /** Takes what `save` gave. `pause` is then as it was, with its `lines`. */
  load(save: unknown): Loaded;
}

// One reading's state, and what every part of the engine does with it.
import { dictionary } from '../../core/dictionary.ts';
import type { BagEntry, EndPause, Host, Pause, PlayFault, StorySource, Value } from './api.ts';
import { Form, hash, type Header, type Matchers, Sym } from './format.ts';
import type { CardRecord, DeckRecord } from './records.ts';
import type { Line } from './prose.ts';

export const enum Kind {
  Main,
  Tunnel,
  Call,
  /** The frame of a condition or a caption. */
  Nest,
  Interruption,
  Visit,
}

/** What `event.` reads. */
export type Occasion = Record<string, Value>;

/** Work that waits its turn: an event and a card's id, or a symbol's letter and name, and then its one argument. */
export type Job = [verb: string, name: string, argument?: Value];

export interface Frame {
  at: number;
  kind: Kind;
  /** A function's arguments, and then what loops, hands and waits keep. */
  locals: unknown[];
  jobs: Job[];
  event?: Occasion;
  /** It is part of an expression, so it cannot pause. */
  pure?: boolean;
  /** The card that meets its fate when this returns. */
  card?: string;
  /** It was called in the middle of a line. */
  midLine?: boolean;
}

/** An option on offer. */
export interface Offer {
  option: number;
  label?: Line;
  matchers?: Matchers;
}

/** All that a save holds, but for the cards' bytes. It names things, and numbers only addresses. */
export interface State {
  vars: Record<string, Value>;
  /** Visits, used options and varying text. */
  counts: Record<string, number>;
  frames: Frame[];
  bag: BagEntry[];
  /** Deals still to sit out. The `deck` of a triggered card is `''`. */
  cooling: { id: string; deck: string; left: number }[];
  /** Events that wait until the story can be interrupted. */
  inbox: Job[];
  offers: Offer[];
  pause: Pause;
  ending: EndPause['reason'];
  seed: number;
  timeMs: number;
  /** The local time when `timeMs` was 0. */
  epochMs?: number;
  part?: string;
  role?: string;
  roleCard?: string;
  fenced?: boolean;
  turns: number;
  jumps: number;
  /** 0 within a line, 1 after one, 2 after a paragraph. */
  gap: number;
}

export interface Run {
  source: StorySource;
  host: Host;
  header: Header;
  state: State;
  /** `Bit`s, by card number. */
  cards: Uint8Array;
  context: Record<string, Value>;
  /** Whether the host has given the time since the story was opened or loaded. */
  hasClock?: boolean;
  /** The chunks last read, the oldest first. */
  cache: { number: number; content: unknown }[];
  /** What has been printed since the last pause, and roughly how much. */
  lines: Line[];
  printed: number;
  /** The numbers of the last hand's cards, by id. They are the likeliest to be asked about. */
  dealt: Map<string, number>;
  /** For the instruction that paused. */
  answer?: Value;
  /** The options of a group that has not paused yet. */
  offering?: Offer[];
  nests: number;
  /** A view is being made, and nothing may change. */
  looking?: boolean;
  /** The instruction being run, for reports. */
  at: number;
}

const enum Cache {
  Chunks = 10,
}

export function newState(seed: number): State {
  return {
    ending: 'idle',
    pause: { kind: 'end', reason: 'idle', lines: [] },
    seed: seed | 0,
    timeMs: 0,
    turns: 0,
    jumps: 0,
    bag: [],
    cooling: [],
    inbox: [],
    offers: [],
    counts: dictionary(),
    frames: [],
    gap: 2,
    vars: dictionary(),
  };
}

/** Reads a chunk from the source. */
export function readChunk<Chunk>(source: StorySource, number: number): Chunk {
  const [start, end] = source.pair(Form.MagicBytes + number * Form.EntryBytes);
  return JSON.parse(source.text(start, end - start));
}

/** A chunk that may be wanted again soon. It must not be changed. */
export function chunk<Chunk = unknown[]>(run: Run, number: number): Chunk {
  const { cache } = run;
  const cached = cache.find((entry) => entry.number === number);
  if (cached) return cached.content as Chunk;
  const content = readChunk<Chunk>(run.source, number);
  cache.push({ number, content });
  // While nothing is running, a game that visits the story needs the heap for its levels.
  while (cache.length > (run.state.frames.length ? Cache.Chunks : 1)) cache.shift();
  return content;
}

/** A symbol's value. A bucket lists its symbols, and then their values in the same order. */
export function lookUp<Found = number>(run: Run, symbol: string): Found | undefined {
  const bucket = chunk(run, run.header.symbols + (hash(symbol) % run.header.buckets));
  const index = bucket.indexOf(symbol);
  return index < 0 || index * 2 >= bucket.length ? undefined : (bucket[index + bucket.length / 2] as Found);
}

/** -1 if there is no such card. */
export function cardNumber(run: Run, id: string): number {
  return run.dealt.get(id) ?? lookUp(run, Sym.Card + id) ?? -1;
}

export function cardRecord(run: Run, card: number): CardRecord {
  return chunk(run, run.header.records + card);
}

export function cardId(run: Run, card: number): string {
  return chunk<string[]>(run, run.header.ids + Math.floor(card / Form.Rows))[card % Form.Rows];
}

export function deckRecord(run: Run, id: unknown): DeckRecord | undefined {
  const { about, decks } = run.header;
  const index = about.decks.indexOf(id as string);
  return index < 0 ? undefined : chunk(run, decks + index);
}

export function topFrame(run: Run): Frame {
  const { frames } = run.state;
  return frames[frames.length - 1];
}

/** Tells the author of a fault. */
export function reportFault(run: Run, what: PlayFault): undefined {
  run.host.report?.(what, run.at);
}

/** From 0 up to but not including 1, from the story's own generator. */
export function chance({ state }: Run): number {
  let bits = (state.seed = (state.seed + 0x9e3779b9) | 0);
  bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return (bits >>> 8) / 0x1000000;
}

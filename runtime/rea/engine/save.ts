// A save names cards and pages rather than numbering them, so that it outlives edits of the story.
import { dictionary } from '../../core/dictionary.ts';
import { type Loaded, Place, type Save, PlayFault } from './api.ts';
import { inBag, placeOf, setPlace, stow } from './cards.ts';
import { Form, Page, Sym } from './format.ts';
import { pushFrame, unwind } from './frames.ts';
import { answer, post } from './outside.ts';
import { cardId, chunk, Kind, lookUp, newState, type Run, reportFault, type State } from './run.ts';

interface Saved extends Save {
  id: string;
  state: State;
  /** The ids of the cards that have each byte of state, parted by spaces. */
  cards: Record<number, string>;
  /** For each frame, its page's name and shape. */
  pages: unknown[][];
}

/** A deep copy that JSON brings back as it is: `undefined` is left out of an object, and is null in a list. */
function copyOf<Data>(data: Data): Data {
  if (typeof data !== 'object' || data === null) return data;
  if (Array.isArray(data)) return [...data].map((item) => copyOf(item) ?? null) as Data;
  const copy = {} as Data;
  for (const key of Object.keys(data) as (keyof Data)[]) {
    if (data[key] !== undefined && key !== '__proto__') copy[key] = copyOf(data[key]);
  }
  return copy;
}

export function save(run: Run): Save {
  const { id, version } = run.header.about;
  const ids: Record<number, string[]> = {};
  run.cards.forEach((bits, card) => {
    if (bits) (ids[bits] ??= []).push(cardId(run, card));
  });
  const cards: Saved['cards'] = {};
  for (const bits in ids) cards[bits] = ids[bits].join(' ');
  const pages = run.state.frames.map(({ at }) => chunk(run, at >> Form.PageShift).slice(0, Page.Section));
  const state = copyOf(run.state);
  return { spec_version: Form.SaveVersion, story_version: version, id, state, cards, pages };
}

function isShaped(saved: Saved): boolean {
  const blank = newState(0);
  const { state, pages, cards } = saved;
  const kindOf = (value: unknown) => (value === null ? '' : Array.isArray(value) ? 'array' : typeof value);
  return (
    kindOf(state) === 'object' &&
    (Object.keys(blank) as (keyof State)[]).every((key) => kindOf(state[key]) === kindOf(blank[key])) &&
    kindOf(cards) === 'object' &&
    Array.isArray(pages) &&
    state.frames.every((frame, i) => frame && frame.locals && frame.jobs && pages[i])
  );
}

/** Goes through the story's ids in their order, since looking each one up would read a chunk for each. */
function loadCards(run: Run, saved: Saved['cards']): void {
  const bitsOf = new Map<string, number>();
  for (const bits in saved) for (const id of `${saved[bits]}`.split(' ')) bitsOf.set(id, +bits);
  for (let card = 0; card < run.cards.length; card++) run.cards[card] = bitsOf.get(cardId(run, card)) ?? 0;
}

export function load(run: Run, data: unknown): Loaded {
  const saved = data as Saved;
  const { id, version } = run.header.about;
  if (!saved || saved.spec_version !== Form.SaveVersion || saved.id !== id || !isShaped(saved))
    return 'incompatible';
  if (`${saved.story_version}`.split('.')[0] !== version.split('.')[0])
    return reportFault(run, PlayFault.MajorMismatch) || 'incompatible';
  const state: State = (run.state = copyOf(saved.state));
  state.vars = Object.assign(dictionary(), state.vars);
  state.counts = Object.assign(dictionary(), state.counts);
  run.hasClock = false;
  loadCards(run, saved.cards);
  const isFound = state.frames.every((frame, i) => {
    const page = lookUp(run, Sym.Page + saved.pages[i][Page.Name]);
    frame.at = ((page || 0) << Form.PageShift) + (frame.at & Form.PageMask);
    return page && chunk(run, page)[Page.Shape] === saved.pages[i][Page.Shape];
  });
  if (!isFound) {
    // A card cut short is not spent: the reader keeps it.
    for (let card = 0; card < run.cards.length; card++) {
      if (placeOf(run, card) !== Place.Playing) continue;
      setPlace(run, card, Place.Held);
      if (!inBag(run, cardId(run, card))) stow(run, cardId(run, card), 1);
    }
    const wasReading = state.frames[0].kind === Kind.Main;
    unwind(run, 0);
    state.fenced = false;
    reportFault(run, PlayFault.PositionLost);
    const top = lookUp(run, Sym.Gate + state.part) || lookUp(run, Sym.Gate + run.header.entry)!;
    if (wasReading) pushFrame(run, top, Kind.Main);
    answer(run);
  }
  if (lookUp(run, `${Sym.Event}story_resume`)) {
    const { pause } = state;
    post(run, [Sym.Event, 'story_resume']);
    if (state.pause !== pause) state.pause.lines = pause.lines.concat(state.pause.lines);
  }
  return isFound ? 'exact' : 'moved';
}

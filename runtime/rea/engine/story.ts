// The engine's face. `Story` in api.ts says what each member does.
import { dictionary } from '../../core/dictionary.ts';
import type {
  About,
  BagEntry,
  Coins,
  Deck,
  Destination,
  Host,
  Loaded,
  Pause,
  Place,
  ResolvedCard,
  Save,
  Story,
  StorySource,
  Value,
  Woken,
} from './api.ts';
import { purse, remaining } from './builtins.ts';
import { placeOf } from './cards.ts';
import { readRole } from './context.ts';
import { Bit, Form, type Header, MAGIC, Sym } from './format.ts';
import { divert, pushFrame } from './frames.ts';
import { detailOf, resolveCard } from './looks.ts';
import { advance, isInterruptible } from './machine.ts';
import {
  answer,
  placeCard,
  playFromBag,
  poll,
  post,
  setClock,
  takeOption,
  tidyInput,
  trigger,
  visit,
} from './outside.ts';
import type { Line } from './prose.ts';
import {
  cardId,
  cardNumber,
  cardRecord,
  chance,
  deckRecord,
  Kind,
  lookUp,
  newState,
  readChunk,
  type Run,
} from './run.ts';
import { load, save } from './save.ts';
import { toNumber } from './values.ts';
import { readVariable, writeVariable } from './variables.ts';

class Reading implements Story {
  readonly about: About;
  private readonly run: Run;

  constructor(
    source: StorySource,
    readonly host: Host,
  ) {
    if (source.text(0, Form.MagicBytes) !== MAGIC)
      throw Error('this is not a story of this version; build it again');
    const header = readChunk<Header>(source, 0);
    this.about = header.about;
    this.run = {
      context: dictionary(),
      source,
      header,
      nests: 0,
      cache: [],
      dealt: new Map(),
      cards: new Uint8Array(header.about.cards),
      host,
      lines: [],
      printed: 0,
      state: newState(host.seed ?? 1),
      at: 0,
    };
  }

  get pause(): Pause {
    return this.run.state.pause;
  }

  get timeMs(): number {
    return this.run.state.timeMs;
  }

  get interruptible(): boolean {
    return isInterruptible(this.run);
  }

  get visiting(): boolean {
    return this.run.state.frames.some((frame) => frame.kind === Kind.Visit);
  }

  get role(): string | undefined {
    return readRole(this.run);
  }

  start(seed?: number): void {
    const { run } = this;
    const old = run.state;
    run.state = newState(seed ?? (old.part ? chance(run) * 0x1000000 : old.seed));
    if (run.hasClock) run.state.epochMs = old.epochMs! + old.timeMs;
    run.cards.fill(0);
    pushFrame(run, lookUp(run, Sym.Gate)!, Kind.Main);
    advance(run);
  }

  visit(destination: Destination): boolean {
    return visit(this.run, destination);
  }

  proceed(): boolean {
    const { pause, run } = this;
    if (pause.kind !== 'more') return pause.kind === 'wait' && pause.manual && answer(run, false);
    advance(run);
    return true;
  }

  choose(index: number): boolean {
    const offer = this.pause.kind === 'choice' && this.run.state.offers.filter(({ label }) => label)[index];
    return !!offer && takeOption(this.run, offer.option);
  }

  pick(index: number): boolean {
    const { pause } = this;
    return pause.kind === 'hand' && !!pause.cards[index] && takeOption(this.run, index);
  }

  decline(): boolean {
    const { pause } = this;
    return pause.kind === 'hand' && pause.optional && takeOption(this.run, -1);
  }

  enter(value: string | number): boolean {
    const { pause, run } = this;
    if (pause.kind !== 'input') return false;
    const text = tidyInput(run, `${value}`);
    if (pause.type === 'text') return answer(run, text);
    const number = toNumber(text);
    return (
      number !== undefined && answer(run, Math.min(Math.max(number, pause.min ?? number), pause.max ?? 1e308))
    );
  }

  follow(link: string): boolean {
    const { run } = this;
    const address = lookUp(run, Sym.Link + link) || lookUp(run, `${Sym.Anchor}${run.state.part}:${link}`);
    if (!address || this.pause.kind === 'busy') return false;
    if (run.state.frames.length) divert(run, address);
    else pushFrame(run, address, run.state.ending === 'idle' ? Kind.Visit : Kind.Main);
    return answer(run);
  }

  playFromBag(id: string): boolean {
    return playFromBag(this.run, id);
  }

  trigger(kind: string, value = ''): Woken {
    return trigger(this.run, kind, value);
  }

  signal(event: string, value?: Value): void {
    if (lookUp(this.run, Sym.Event + event)) post(this.run, [Sym.Event, event, value]);
  }

  tick(elapsedMs: number): void {
    this.run.state.timeMs += elapsedMs;
    poll(this.run);
  }

  setClock(localMs: number): void {
    setClock(this.run, localMs);
  }

  setContext(name: string, value: Value): void {
    this.run.context[name] = value;
    this.recheck();
  }

  get(name: string): Value {
    return readVariable(this.run, name);
  }

  variables(): string[] {
    const { vars } = this.run.state;
    return Object.keys(vars).filter((name) => vars[name] !== undefined);
  }

  set(name: string, value: Value): void {
    writeVariable(this.run, name, value);
    this.recheck();
  }

  /** A group may be in the middle of its own work when it delivers a value, so it is not asked about a claim. */
  private recheck(): void {
    if (this.pause.kind === 'wait') poll(this.run);
  }

  resolveCard(id: string): ResolvedCard {
    return resolveCard(this.run, id);
  }

  detail(id: string): Line[] {
    return detailOf(this.run, id);
  }

  bag(): readonly BagEntry[] {
    return this.run.state.bag;
  }

  coins(): Coins {
    return purse(this.run);
  }

  deck(id: string): Deck | undefined {
    const record = deckRecord(this.run, id);
    if (!record) return undefined;
    const { name, description = '', back, first, size, group = false, reclaim } = record;
    return {
      id,
      name,
      description,
      back,
      first,
      size,
      remaining: remaining(this.run, record),
      group,
      reclaim,
    };
  }

  cardId(card: number): string {
    return cardId(this.run, card);
  }

  cardNumber(id: string): number {
    return cardNumber(this.run, id);
  }

  hasMet(card: number): boolean {
    return (this.run.cards[card] & Bit.Met) > 0;
  }

  placeOf(card: number): Place {
    return placeOf(this.run, card);
  }

  roleOf(card: number): string | undefined {
    return cardRecord(this.run, card).role;
  }

  placeCard(card: number, place: Place): void {
    placeCard(this.run, card, place);
  }

  save(): Save {
    return save(this.run);
  }

  load(saved: unknown): Loaded {
    return load(this.run, saved);
  }
}

/** Opens a compiled story. It stands idle until `start`, `visit` or `load`. */
export function openStory(source: StorySource, host: Host = {}): Story {
  return new Reading(source, host);
}

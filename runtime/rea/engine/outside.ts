// What comes into a story from outside, between two of its own steps.
import { type Destination, Place, PlayFault, type Value, type Woken } from './api.ts';
import { assume, cool, inBag, moveCard, placeOf, setPlace, stow, take } from './cards.ts';
import { Ms, now } from './context.ts';
import { Bit, Most, Move, type Pattern, Sym } from './format.ts';
import type { DeckRecord } from './records.ts';
import { pushFrame } from './frames.ts';
import { advance, isInterruptible, waitOutcome } from './machine.ts';
import { matches } from './match.ts';
import { best, eligible } from './pool.ts';
import { plainText } from './prose.ts';
import {
  cardNumber,
  cardRecord,
  chunk,
  deckRecord,
  type Job,
  Kind,
  lookUp,
  type Occasion,
  readChunk,
  type Run,
  reportFault,
  topFrame,
} from './run.ts';

/** Goes on with what the reader has said, which also shows that the story is no runaway. */
export function answer(run: Run, value?: Value): true {
  run.state.jumps = 0;
  advance(run, value);
  return true;
}

export function takeOption(run: Run, option: number): true {
  run.state.turns++;
  return answer(run, option);
}

/** Runs the jobs that `prepare` queues, and then comes back. */
function interrupt(
  run: Run,
  kind: Kind,
  event: Occasion | undefined,
  prepare: (jobs: Job[]) => unknown,
): boolean {
  const frame = pushFrame(run, run.header.jobs, kind);
  if (!frame) return false;
  frame.event = event;
  prepare(frame.jobs);
  run.state.gap = 2;
  return answer(run);
}

/** Goes on if the story was waiting for what has just changed. */
export function poll(run: Run): void {
  const { kind } = run.state.pause;
  const outcome = kind === 'wait' ? waitOutcome(run, topFrame(run)) : undefined;
  if (outcome !== undefined) answer(run, outcome);
  if (kind === 'busy') {
    const { pause } = run.state;
    advance(run);
    if (run.state.pause.kind === kind && !run.state.pause.lines.length) run.state.pause = pause;
  }
}

/** Text as the story would have it: cut to length, and with its accents composed. */
export function tidyInput(run: Run, text: string): string {
  return text
    .slice(0, Most.InputLength)
    .replace(/\ufeff/g, '')
    .replace(
      /.[\u0300-\u036f]+/g,
      (letter) => readChunk<Record<string, string>>(run.source, run.header.accents)[letter] || letter,
    )
    .trim();
}

/** The card that an input wakes, of those that listen for its kind. */
function wake(run: Run, deck: DeckRecord, event: Occasion): number | undefined {
  return best(run, eligible(run, deck, event), 1)[0]?.card;
}

export function trigger(run: Run, kind: string, given: string): Woken {
  const { state } = run;
  const value = tidyInput(run, given);
  const typed = value.toLowerCase();
  const offer =
    state.pause.kind === 'choice' &&
    state.offers.find(({ label, matchers = {} }) => {
      const wanted = Object.keys(matchers).includes(kind) && matchers[kind];
      if (kind !== 'text') return wanted && matches(run, wanted as Pattern, value);
      const isLabel = label && plainText([label]).toLowerCase() === typed;
      return (
        isLabel || (wanted && (wanted as string[]).some((phrase) => ` ${typed} `.includes(` ${phrase} `)))
      );
    });
  if (offer && takeOption(run, offer.option)) return 'option';
  if (!isInterruptible(run)) return 'nothing';
  const event = { kind, value };
  const cards = lookUp(run, Sym.Trigger + kind);
  state.jumps = 0;
  const card = cards ? wake(run, chunk(run, cards), event) : undefined;
  cool(run, '');
  if (card === undefined && !lookUp(run, Sym.Event + kind))
    return reportFault(run, PlayFault.NoMatch) || 'nothing';
  const isWoken = interrupt(run, Kind.Interruption, event, (jobs) => {
    if (!state.part) jobs.push([Sym.Init, ''], [Sym.Open, run.header.entry]);
    if (card === undefined) jobs.push([Sym.Event, kind, value]);
    else take(run, jobs, card, true);
  });
  return isWoken ? 'card' : 'nothing';
}

export function playFromBag(run: Run, id: string): boolean {
  const card = cardNumber(run, id);
  const isHeld = card >= 0 && placeOf(run, card) === Place.Held;
  return (
    isHeld &&
    isInterruptible(run) &&
    interrupt(run, Kind.Interruption, undefined, (jobs) => moveCard(run, jobs, Move.Play, id, 1))
  );
}

export function visit(run: Run, destination: Destination): boolean {
  const { card, deck, anchor } = destination as Record<string, string | undefined>;
  let part: string | undefined = run.state.part || run.header.entry;
  let job: Job = [Sym.Visit, card ? 'card' : 'deck', card || deck];
  if (anchor) {
    const colon = anchor.lastIndexOf(':');
    if (colon >= 0) part = anchor.slice(0, colon);
    else if (!lookUp(run, `${Sym.Anchor}${part}:${anchor}`)) part = lookUp<string>(run, Sym.Home + anchor);
    job = [Sym.Anchor, `${part}:${anchor.slice(colon + 1)}`];
  }
  const found = anchor
    ? lookUp(run, job[0] + job[1])
    : card
      ? lookUp(run, Sym.Card + card)
      : deckRecord(run, deck);
  if (found === undefined || run.state.pause.kind === 'busy') return false;
  return interrupt(run, Kind.Visit, undefined, (jobs) => {
    if (!run.state.part) jobs.push([Sym.Init, '']);
    if (part !== run.state.part) jobs.push([Sym.Open, part!]);
    jobs.push(job);
  });
}

/** Runs a job now if the story can be interrupted, and otherwise as soon as it can. */
export function post(run: Run, job: Job): void {
  const { inbox } = run.state;
  if (isInterruptible(run)) interrupt(run, Kind.Interruption, undefined, (jobs) => jobs.push(job));
  else if (inbox.push(job) > Most.Tunnels) inbox.shift();
}

export function placeCard(run: Run, card: number, place: Place): void {
  const { state } = run;
  const before = placeOf(run, card);
  const record = cardRecord(run, card);
  const { id } = record;
  const isHeld = !!inBag(run, id);
  const losesRole = state.roleCard === id && (place === Place.Deck || place === Place.Away);
  setPlace(run, card, place);
  if (isHeld !== (place === Place.Held)) stow(run, id, isHeld ? -1 : 1);
  if (place === Place.Held) run.cards[card] |= Bit.Drawn | Bit.Met;
  if (losesRole) assume(run);
  const { pause } = state;
  if ((losesRole || (isHeld && place !== Place.Held)) && record.lose) post(run, ['lose', id]);
  if (state.pause !== pause) return;
  if (pause.kind === 'hand' && place !== before && pause.cards.includes(id)) advance(run);
  else if (pause.kind === 'wait') poll(run);
}

export function setClock(run: Run, localMs: number): void {
  const { state } = run;
  const since = state.timeMs;
  const gapMs = state.epochMs == null ? 0 : Math.max(0, localMs - now(run));
  const limitMs = state.pause.kind === 'wait' ? Math.min(gapMs, 7 * Ms.Day) : 0;
  let outcome;
  run.hasClock = true;
  // What held at some time while the story was closed counts: every 5 minutes of the first day, then every hour.
  for (let ms = 0; ms < limitMs && outcome === undefined; ms += ms < Ms.Day ? 5 * Ms.Minute : Ms.Hour) {
    state.timeMs = since + ms;
    outcome = waitOutcome(run, topFrame(run));
  }
  state.timeMs = since + gapMs;
  state.epochMs = localMs - state.timeMs;
  if (outcome !== undefined) answer(run, outcome);
  else poll(run);
}

import { type Host, type Pause, PlayFault, type Story } from '../../../runtime/rea/engine/api.ts';
import { plainText } from '../../../runtime/rea/engine/prose.ts';
import { openStory } from '../../../runtime/rea/engine/story.ts';
import { bytesSource } from '../compiler/bytes-source.ts';
import { quote } from '../../base/suggest.ts';
import { type LoadedStory, recordOf } from '../package/load-story.ts';
import type { StoryRecord } from '../package/records.ts';
import { cardText, proseText, questionText } from './transcript.ts';

/** A story that pauses this often without asking anything is taken to be in a loop. */
const MAX_UNASKED_PAUSES = 5000;
/** A wait is given steps that double from a second, and so 48 days in all. */
const WAIT_STEPS = 22;
const FIRST_WAIT_MS = 1000;

/** How a reading is watched. */
export interface ReadingOptions extends Pick<Host, 'seed' | 'taken' | 'played' | 'reach'> {
  /** Given each line of the transcript. */
  print?(line: string): void;
}

/** One reading on the host, driven by answers as a person types them. Time passes only in waits, and at once. */
export class Reading {
  readonly story: Story;
  /** What went wrong in play, each once, in order. */
  readonly playFaults = new Map<string, StoryRecord>();
  /** The latest of them. */
  lastPlayFault: StoryRecord | undefined;
  /** It printed without end, and was stopped. */
  isCutOff = false;

  private shown: Pause | undefined;
  private hasPrinted = false;

  constructor(
    { files, compiled }: LoadedStory,
    private readonly options: ReadingOptions = {},
  ) {
    const report: Host['report'] = (fault, address) => {
      // A reading here is always alone, and an input that does nothing is no fault.
      if (fault === PlayFault.NoTransport || fault === PlayFault.NoMatch) return;
      const key = `${fault} ${address}`;
      if (!this.playFaults.has(key))
        this.playFaults.set(key, recordOf(files, compiled.explain(fault, address)));
      this.lastPlayFault = this.playFaults.get(key);
    };
    const { seed = 1, taken, played, reach } = options;
    this.story = openStory(bytesSource(compiled.bytes), { seed, taken, played, reach, report });
    this.story.start(seed);
    this.settle();
  }

  /** Whether there is nothing left to answer. */
  get isOver(): boolean {
    return this.isCutOff || this.story.pause.kind === 'end';
  }

  /** Gives one answer. If it does not fit, nothing changes, and the result is `what is wrong; what to do`. */
  answer(text: string): string | undefined {
    const refusal = this.story.pause.kind === 'input' ? this.enter(text) : this.obey(text.trim().normalize());
    this.settle();
    return refusal;
  }

  private enter(text: string): string | undefined {
    if (!this.story.enter(text)) return `${quote(text)} is not a number; give one`;
    this.print([`> ${text}`]);
  }

  private obey(text: string): string | undefined {
    const { story } = this;
    const [, kind, value] = /^([\p{L}_][\p{L}\p{N}_]*):\s*(.*)$/su.exec(text) ?? [];
    if (/^\d+$/.test(text)) return this.take(Number(text));
    if (text === 'bag') this.print(this.bagText());
    else if (kind === 'look') {
      if (story.cardNumber(value) < 0) return `there is no card ${quote(value)}; give a card's id`;
      this.print([`> ${text}`, cardText(story, value), ...proseText(story.detail(value))]);
    } else if (kind === 'bag') {
      if (!story.resolveCard(value).playable || !story.playFromBag(value))
        return `${quote(value)} cannot be played from the Bag now; "bag" lists what is there`;
      this.print([`> ${text}`]);
    } else if (kind) {
      this.print([`> ${text}`]);
      if (!this.deliver(kind, value)) this.print(['[That did nothing]']);
    } else return `${quote(text)} is not an answer; give a number, KIND:VALUE, bag, bag:CARD or look:CARD`;
  }

  private take(number: number): string | undefined {
    const { story } = this;
    const { pause } = story;
    const labels =
      pause.kind === 'hand'
        ? pause.cards.map((id) => story.resolveCard(id).name)
        : (pause.kind === 'choice' ? pause.choices : []).map((choice) => plainText([choice]));
    const isTaken =
      pause.kind === 'hand' ? (number ? story.pick(number - 1) : story.decline()) : story.choose(number - 1);
    if (!isTaken) {
      const lowest = pause.kind === 'hand' && pause.optional ? 0 : 1;
      const remedy =
        labels.length > 0 ? `give ${lowest} to ${labels.length}` : 'give an input, like scan:CODE';
      return `there is no option ${number} here; ${remedy}`;
    }
    this.print([`> ${labels[number - 1] ?? 'Take no more'}`]);
  }

  /** As on the handheld, a location and a clock become context. Gives whether it did anything. */
  private deliver(kind: string, value: string): boolean {
    const { story } = this;
    if (kind === 'clock' && /^\d+$/.test(value)) return (story.setClock(Number(value)), true);
    if (kind !== 'location') return story.trigger(kind, value) !== 'nothing';
    const isPoint = /^-?[\d.]+ *, *-?[\d.]+$/.test(value);
    story.setContext(kind, isPoint ? value.split(',').map(Number) : value || undefined);
    this.show();
    if (value && story.about.triggers.includes(kind)) story.trigger(kind, value);
    return true;
  }

  private bagText(): string[] {
    const { story } = this;
    const { amounts, names } = story.coins();
    const things = story
      .bag()
      .map(({ id, count }) => `  ${id}${count > 1 ? ` x${count}` : ''} - ${cardText(story, id)}`);
    const coins = amounts.map((amount, index) => `${amount} ${names[index]}`).join(', ');
    return [
      '> bag',
      ...(things.length > 0 ? things : ['  Nothing']),
      ...(story.about.coins ? [`  ${coins}`] : []),
    ];
  }

  /** Goes on until the reader is needed. */
  private settle(): void {
    const { story } = this;
    for (let count = 0; count < MAX_UNASKED_PAUSES; count++) {
      this.show();
      const { pause } = story;
      if (pause.kind === 'more' || (pause.kind === 'wait' && pause.manual)) story.proceed();
      else if (pause.kind === 'wait') this.passTime(pause.deadlineMs);
      if (story.pause === pause) return;
    }
    this.isCutOff = true;
    this.print(['', '[Cut off]']);
  }

  private passTime(deadlineMs: number | undefined): void {
    const { story } = this;
    const { pause } = story;
    for (let step = 0; step < WAIT_STEPS && story.pause === pause; step++)
      story.tick(Math.min(FIRST_WAIT_MS * 2 ** step, Math.max(1, (deadlineMs ?? Infinity) - story.timeMs)));
    if (story.pause === pause) this.print(['', '[Waiting for an input]']);
  }

  private show(): void {
    const { story } = this;
    if (story.pause === this.shown || !this.options.print) return;
    this.shown = story.pause;
    this.print([...proseText(story.pause.lines), ...questionText(story, story.pause)]);
  }

  private print(lines: string[]): void {
    for (const line of lines) if ((this.hasPrinted ||= line !== '')) this.options.print?.(line);
  }
}

/** The answers in a `--choose` list. A backslash makes a comma, or another backslash, part of an answer. */
export function splitAnswers(list: string): string[] {
  return (list.match(/(\\.?|[^\\,])+/gs) ?? []).map((answer) => answer.replace(/\\(.)/gs, '$1'));
}

/** The reverse of `splitAnswers`. */
export function joinAnswers(answers: string[]): string {
  return answers.map((answer) => answer.replace(/[\\,]/g, '\\$&')).join(',');
}

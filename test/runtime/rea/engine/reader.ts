import {
  type Host,
  openStory,
  type Pause,
  plainText,
  type Story,
} from '../../../../runtime/rea/engine/index.ts';
import type { CompiledStory, StoryInput } from '../../../../tools/rea/compiler/api.ts';
import { bytesSource } from '../../../../tools/rea/compiler/bytes-source.ts';
import { compileStory } from '../../../../tools/rea/compiler/compile.ts';

export function compile(story: string | StoryInput): CompiledStory {
  return compileStory(typeof story === 'string' ? { texts: { 'main.rea': story } } : story);
}

/** The codes of a story's diagnostics, but for the advice that a deck is never dealt. */
export function codes(story: string | StoryInput): string[] {
  return compile(story)
    .diagnostics.map(({ code }) => code)
    .filter((code) => code !== 'link/undealt-deck');
}

/** A story being read, with what it has printed and reported. */
export class Reader {
  readonly story: Story;
  /** The codes of the faults that showed in play. */
  readonly playFaults: string[] = [];
  private lines: string[] = [];
  private shown?: Pause;

  constructor(
    readonly compiled: CompiledStory,
    host: Host = {},
  ) {
    const report: Host['report'] = (fault, address) =>
      this.playFaults.push(compiled.explain(fault, address).code);
    this.story = openStory(bytesSource(compiled.bytes), { report, ...host });
  }

  /** Does something to the story, and reads on to the next pause that is not `more`. */
  do<Result>(action: (story: Story) => Result): Result {
    const result = action(this.story);
    while (this.story.pause !== this.shown) {
      this.shown = this.story.pause;
      for (const line of this.shown.lines) this.lines.push(plainText([line]));
      if (this.shown.kind === 'more') this.story.proceed();
    }
    return result;
  }

  /** The lines printed since this was last asked, parted by `|`. */
  get text(): string {
    return this.lines.splice(0).join('|');
  }

  /** The labels of the options, or the ids in the hand. */
  get offered(): string[] {
    const { pause } = this.story;
    return pause.kind === 'choice'
      ? pause.choices.map((line) => plainText([line]))
      : pause.kind === 'hand'
        ? pause.cards
        : [];
  }

  get bag(): string[] {
    return this.story.bag().map(({ id, count }) => (count > 1 ? `${id}*${count}` : id));
  }

  /** Takes options by label and cards by id. */
  take(...names: string[]): this {
    for (const name of names) {
      const index = this.offered.indexOf(name);
      if (index < 0)
        throw Error(`"${name}" is not among [${this.offered}] at a pause of kind ${this.story.pause.kind}`);
      this.do((story) => (story.pause.kind === 'hand' ? story.pick(index) : story.choose(index)));
    }
    return this;
  }

  send(kind: string, value?: string) {
    return this.do((story) => story.trigger(kind, value));
  }

  place(id: string) {
    return ['deck', 'held', 'exhausted', 'consumed', 'away', 'playing'][
      this.story.placeOf(this.story.cardNumber(id))
    ];
  }

  /** Another reader, who has loaded this one's save. */
  reloaded(compiled = this.compiled): Reader {
    const other = new Reader(compiled, { seed: 999 });
    other.do((story) => story.load(JSON.parse(JSON.stringify(this.story.save()))));
    return other;
  }
}

/** Starts a story. */
export function read(story: string | StoryInput | CompiledStory, host: Host = {}): Reader {
  const reader = new Reader(typeof story === 'object' && 'bytes' in story ? story : compile(story), host);
  reader.do((opened) => opened.start());
  return reader;
}

/** Definitions of cards in deck `d`, from `id attributes`. Each prints its id in capitals. */
export function cards(...heads: string[]): string {
  return heads
    .map((head) => {
      const [id, ...rest] = head.split(' ');
      return `{define card ${id} deck="d" ${rest.join(' ')} begin}\n${id.toUpperCase()}\n{end card}\n`;
    })
    .join('');
}

/** The text of a function. */
export const F = (head: string, body: string) => `{function ${head} begin}${body}{end function}\n`;

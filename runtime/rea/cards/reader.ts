import { hook, screen } from '../../core/board/wrapper.ts';
import type { Host, Pause, Story, Woken } from '../engine/api.ts';
import { type Line, lineOf, Style } from '../engine/prose.ts';
import { hasSave, readSave, writeSave } from '../../save/slots.ts';
import { notify } from './frame.ts';
import { look } from './notes.ts';
import { page } from './page.ts';
import { showStory } from './pauses.ts';
import { gather, openSession, session, startAgain, story } from './session.ts';
import { table } from './table.ts';
import { type Combinations, deliver, tickStory } from './triggers.ts';

/** What a story's screens can be given, besides all that the engine takes of a host. */
export interface CardOptions extends Host {
  combinations?: Combinations;
}

/** What a `Reader` can be given. */
export interface ReaderOptions extends CardOptions {
  /** The save slot: `reading` by default. With `false` nothing is saved. */
  slot?: string | false;
}

/** One card, front or back, or all of a deck. */
export type Preview = { card: string; side?: 'front' | 'back' } | { deck: string };

interface Reading {
  hints: number;
  story: unknown;
}

/** Reads the project's story from its title to its end, and saves at every pause. A game has one at most. */
export class Reader {
  /** The engine, for variables, context and groups. The screens follow whatever is done to it. */
  readonly story: Story;
  private steps: Generator<void>;
  private slot: string | false;
  private combinations: Combinations;
  /** The last pause that needs no saving, and the one that was on the screen after the last tick. */
  private saved?: Pause;
  private shown?: Pause;
  private reading = false;

  constructor(options: ReaderOptions = {}) {
    this.story = openSession(options);
    this.slot = options.slot ?? 'reading';
    this.combinations = options.combinations || {};
    Object.assign(hook, {
      trigger: (this.trigger = this.trigger.bind(this)),
      preview: this.preview.bind(this),
    });
    (this.steps = this.read()).next();
  }

  private *read(): Generator<void> {
    const { slot } = this;
    const choices = (slot && hasSave(slot) ? ['Continue', 'Start again'] : ['Begin']).map((text) =>
      lineOf(text),
    );
    const { title, decks } = story.about;
    const lines: Line[] = [{ ...lineOf(title || 'A story'), heading: 1, align: 'center' }];
    const image = decks[0] && story.deck(decks[0])!.back;
    if (image) lines.push({ spans: [], opens: true, image, height: screen.height >> 1 });
    while (!this.reading) {
      session.drawn = session.pause;
      const chosen = yield* page({ title: '', lines, choices, tabs: {} });
      const isLast = chosen === choices.length - 1;
      if (isLast) startAgain();
      // Game code may have started or loaded the story itself.
      const problem = chosen === 0 && !isLast && this.load(slot as string);
      if (problem) {
        choices.shift();
        lines[1] = lineOf(problem, Style.Italic);
      }
      this.reading = !problem;
    }
    yield* showStory();
  }

  /** Gives what was wrong, if anything. */
  private load(slot: string): string | undefined {
    const read = readSave<Reading | null>(slot);
    if (!read.ok) return read.message;
    const loaded = story.load(read.data && read.data.story);
    if (loaded === 'incompatible') return 'The save is from another version of the story.';
    if (loaded === 'moved') notify('The story has changed since this save.');
    session.hintLevel = read.data!.hints | 0;
    this.saved = story.pause;
    story.signal('story_resume');
    gather();
  }

  private save(slot: string): void {
    // The reader chose to start again over whatever was there.
    const written = writeSave(slot, { hints: session.hintLevel, story: story.save() }, { overwrite: true });
    if (!written.ok) notify('The reading could not be saved.');
  }

  /** Gives the story an input, or a `location`. Until the reading begins, only a location or a clock counts. */
  trigger(kind: string, value?: string | number | number[]): Woken {
    return deliver(kind, value, this.reading ? notify : undefined);
  }

  /**
   * Shows one card or one deck as they are now, in place of the reading, and stops saving. A story that has not begun
   * is started first, so that faces show its opening values. False if there is no such card or deck.
   */
  preview(what: Preview): boolean {
    const { card, side, deck: deckId } = what as Record<string, string | undefined>;
    const deck = deckId ? story.deck(deckId) : undefined;
    if (deck ? !deck.size : !card || story.cardNumber(card) < 0) return false;
    if (!this.reading) startAgain();
    this.reading = true;
    this.slot = false;
    this.steps = (function* () {
      for (let turned = side === 'back'; ; turned = false) {
        session.drawn = session.pause;
        if (!deck) yield* look(card!, false, turned);
        else {
          const idAt = (index: number): string => story.cardId(deck.first + index);
          const note = `${deck.remaining}/${deck.size}`;
          yield* table({
            title: deck.name,
            note,
            count: deck.size,
            idAt,
            verbFor: () => undefined,
            tabs: {},
          });
        }
      }
    })();
    return true;
  }

  /** All of a tick's work. */
  tick(): void {
    const { slot, reading } = this;
    if (reading) tickStory(this.combinations, this.trigger);
    else gather();
    const { pause } = session;
    // Writing flash stops everything for a moment, so it waits until the page is there to be read.
    if (reading && slot && pause === this.shown && pause !== this.saved && pause!.kind !== 'busy') {
      this.saved = pause;
      this.save(slot);
    }
    this.steps.next();
    this.shown = session.pause;
  }
}

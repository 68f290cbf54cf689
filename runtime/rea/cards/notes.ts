// Side trips that leave the story where it is: a card up close, its detail, footnotes and hints.
import type { ResolvedCard } from '../engine/api.ts';
import { type Line, lineOf, type Span } from '../engine/prose.ts';
import type { Choosing, Tabs } from './frame.ts';
import { page } from './page.ts';
import { answer, story } from './session.ts';
import { table } from './table.ts';
import { hintsOf } from './typeset.ts';

/** The tabs of a screen that B leaves. */
export const BACK: Tabs = { b: 'Back' };

/** Shows any amount of text, until the reader goes back. */
export function* showLines(title: string, lines: Line[], turning?: boolean): Generator<void> {
  yield* page({ title, lines, choices: [], tabs: turning ? { x: 'Turn', ...BACK } : BACK, turning });
}

/** Shows what is written on the other side of a card. */
export function showDetail(card: ResolvedCard): Generator<void> {
  return showLines(card.name, story.detail(card.id), true);
}

/** Shows one card at full size. With `mayPlay`, A chooses it if it can be played. */
export function look(id: string, mayPlay?: boolean, turned?: boolean): Choosing {
  const verbFor = (card: ResolvedCard): string | undefined => (mayPlay && card.playable ? 'Play' : undefined);
  return table({ title: story.about.title, count: 1, idAt: () => id, verbFor, tabs: BACK, turned });
}

/** Does what a link, a reference to a card, a footnote or a hint is for. */
export function* openNote(span: Span): Generator<void> {
  const { link, card, footnote } = span;
  if (link) answer(() => story.follow(link));
  else if (card) yield* look(card);
  else
    yield* showLines(
      span.text,
      (footnote ? [footnote] : hintsOf(span)).map((text) => lineOf(text)),
    );
}

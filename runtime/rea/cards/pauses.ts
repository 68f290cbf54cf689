// Which screen each of the story's pauses gets, and what the reader's answer does.
import { screen } from '../../core/board/wrapper.ts';
import type { HandPause, Pause } from '../engine/api.ts';
import { type Line, lineOf, plainText, Style } from '../engine/prose.ts';
import { type Choosing, notify, surface } from './frame.ts';
import { typeText } from './keyboard.ts';
import { sendCode, showBag, showMenu } from './menus.ts';
import { page } from './page.ts';
import { Cell } from './paint.ts';
import { answer, session, startAgain, story } from './session.ts';
import { type Spread, table } from './table.ts';

const enum Patience {
  /** A group that answers a claim within this is not worth a screen. */
  BusyTicks = 10,
}

/** Shows a screen until it is answered, opening the menu or the Bag whenever it is asked for. */
function* withMenus(show: () => Choosing): Choosing {
  for (;;) {
    const chosen = yield* show();
    if (chosen === 'b') yield* showMenu();
    else if (chosen === 'x') yield* showBag();
    else return chosen;
  }
}

/** A page of the story itself. */
function prose(lines: Line[], choices: Line[]): Choosing {
  const { earlier, card } = session;
  const tabs = { left: card && 'Card', x: 'Bag', b: 'Menu' };
  const sheet = { title: story.about.title, lines, earlier, card, choices, tabs };
  return withMenus(() => page(sheet));
}

/** Has the reader read the text before a screen that has no room for it. False if the story moved meanwhile. */
function* readFirst(label: string): Generator<void, boolean> {
  if ((yield* prose(session.lines, [lineOf(label)])) === 'moved') return false;
  session.lines = [];
  session.card = undefined;
  return true;
}

/** One short line before a hand is its prompt, unless there is a card to show beside it. */
function promptOf({ lines, card }: typeof session): Line | undefined {
  const last = lines[lines.length - 1];
  if (!last || card || last.image || last.rule) return undefined;
  return plainText([last]).length * (Cell.Width + 1) <= screen.width ? last : undefined;
}

function spreadOf({ deck, cards, picks, verb, optional }: HandPause, prompt?: Line): Spread {
  const { name, remaining, size } = story.deck(deck)!;
  return {
    title: name,
    note: `${remaining}/${size}${picks > 1 ? `, pick ${picks}` : ''}`,
    prompt,
    count: cards.length,
    idAt: (index) => cards[index],
    verbFor: () => (verb === 'play' ? 'Play' : 'Take'),
    tabs: { down: optional ? 'Pass' : undefined, b: 'Menu' },
  };
}

function* showHand(pause: HandPause): Generator<void> {
  const prompt = promptOf(session);
  if (session.lines.length > (prompt ? 1 : 0) && !(yield* readFirst('See the cards'))) return;
  const spread = spreadOf(pause, prompt);
  const chosen = yield* withMenus(() => table(spread));
  if (typeof chosen === 'number') answer(() => story.pick(chosen));
  else if (chosen === 'down') answer(() => story.decline());
}

function* showInput({ type, placeholder, min, max }: Pause & { kind: 'input' }): Generator<void> {
  const range = type === 'number' && (min ?? max) !== undefined ? `${min ?? ''}…${max ?? ''}` : '';
  const { lines } = session;
  // B with nothing typed goes back to the question.
  while ((yield* prose(lines, [lineOf('Type an answer')])) === 0) {
    const typed = yield* typeText(story.about.title, placeholder || range, type === 'number');
    if (typed !== undefined) answer(() => story.enter(typed) || notify('That is not a number.'));
  }
}

/** Shows the story until it is idle, which only one that scenes visit ever is. */
export function* showStory(): Generator<void> {
  for (;;) {
    const pause = (session.drawn = session.pause!);
    const { lines } = session;
    if (pause.kind === 'hand') {
      yield* showHand(pause);
    } else if (pause.kind === 'input') {
      yield* showInput(pause);
    } else if (pause.kind === 'choice') {
      const { choices, listens } = pause;
      const chosen = yield* prose(
        lines,
        listens.length ? [...choices, lineOf('Enter a code', Style.Italic)] : choices,
      );
      if (chosen === choices.length) yield* sendCode(listens);
      else if (typeof chosen === 'number') answer(() => story.choose(chosen));
    } else if (pause.kind === 'busy') {
      for (let ticks = surface && Patience.BusyTicks; ticks-- && pause === session.pause;) yield;
      yield* prose([...lines, lineOf('Waiting for the others…', Style.Italic)], []);
    } else if (pause.kind !== 'end') {
      const waits = pause.kind === 'wait';
      const choices = waits && !pause.manual ? [] : [lineOf('Read on')];
      if ((yield* prose(waits ? lines.concat(pause.note) : lines, choices)) === 0)
        answer(() => story.proceed());
    } else if (session.level) {
      if (!(lines.length || session.card) || (yield* readFirst('Close'))) return;
    } else {
      const end = { ...lineOf('The end', Style.Bold), align: 'center' as const };
      if ((yield* prose([...lines, end], [lineOf('Read again')])) === 0) startAgain();
    }
  }
}

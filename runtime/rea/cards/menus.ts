// The menu, and the screens that it leads to: the Bag, the Collection and typing a code.
import { type Line, Style } from '../engine/prose.ts';
import { type Choosing, notify } from './frame.ts';
import { typeText } from './keyboard.ts';
import { BACK, look, showLines } from './notes.ts';
import { page } from './page.ts';
import { gather, session, startAgain, story } from './session.ts';
import { type Spread, table } from './table.ts';
import { deliver } from './triggers.ts';
import { lineOf } from './typeset.ts';

const enum Hints {
  Levels = 9,
}

function ask(title: string, lines: Line[], choices: string[], focus?: number): Choosing {
  return page({ title, lines, choices: choices.map((choice) => lineOf(choice)), tabs: BACK, focus });
}

/** A grid of small cards, each of which A brings up close. With `mayPlay` it can then be played. */
function* browse(spread: Omit<Spread, 'verbFor' | 'tabs'>, mayPlay?: boolean): Generator<void> {
  const grid = { ...spread, small: true, tabs: BACK, verbFor: () => 'Look' };
  if (!spread.count)
    return yield* showLines(spread.title, [spread.prompt!, lineOf('No cards yet.', Style.Italic)]);
  for (let index; (index = yield* table(grid)) >= 0;) {
    const id = spread.idAt(index);
    if (yield* look(id, mayPlay)) continue;
    if (story.playFromBag(id)) session.card = id;
    else notify('It cannot be played just now.');
    gather();
  }
}

/** What the reader carries, under the purse. */
export function showBag(): Generator<void> {
  const bag = story.bag();
  const { amounts, names } = story.coins();
  const prompt = lineOf(
    story.about.coins ? amounts.map((amount, i) => `${amount} ${names[i]}`).join(', ') : '',
  );
  return browse(
    { title: 'Bag', prompt, count: bag.length, idAt: (i) => bag[i].id, countAt: (i) => bag[i].count },
    true,
  );
}

/** Every card of the story. Those that the reader has not met lie face down. */
function showCollection(): Generator<void> {
  const count = story.about.cards;
  let met = 0;
  for (let card = count; card--;) met += +story.hasMet(card);
  const prompt = lineOf(`${met} of ${count} met`);
  return browse({
    title: 'Collection',
    prompt,
    count,
    idAt: (i) => story.cardId(i),
    isSecret: (i) => !story.hasMet(i),
  });
}

/** Lets the reader type an input of one of these kinds. */
export function* sendCode(kinds: string[]): Generator<void> {
  const kind = kinds[kinds.length > 1 ? yield* ask('Enter a code', [lineOf('Of what kind?')], kinds) : 0];
  const value = kind && (yield* typeText(kind, '', BACK));
  if (kind && typeof value === 'string') deliver(kind, value, notify);
}

/** The menu. It stays open until the reader leaves it or the story moves. */
export function* showMenu(): Generator<void> {
  const { title, triggers } = story.about;
  const kinds = triggers.filter((kind) => kind !== 'location' && kind !== 'buttons').concat('location');
  for (let chosen = 0; ;) {
    const entries = ['Bag', 'Collection', `Hints: ${session.hintLevel || 'off'}`, 'Enter a code'];
    // A story among scenes starts again only with its game.
    if (!session.level) entries.push('Start again');
    const { role } = story;
    chosen = yield* ask(title, role ? [lineOf(`Your role: ${role}`)] : [], entries, chosen);
    if (chosen < 0) return;
    if (chosen === 0) yield* showBag();
    else if (chosen === 1) yield* showCollection();
    else if (chosen === 3) return yield* sendCode(kinds);
    else if (chosen === 2) {
      const levels = Array.from({ length: Hints.Levels + 1 }, (_, level) =>
        level ? `Up to level ${level}` : 'Off',
      );
      const level = yield* ask('Hints', [lineOf('A page with hints has a ? at its top.')], levels);
      if (level >= 0) session.hintLevel = level;
    } else if (
      (yield* ask(title, [lineOf('This reading will be lost.')], ['Keep reading', 'Start again'])) > 0
    ) {
      startAgain();
    }
  }
}

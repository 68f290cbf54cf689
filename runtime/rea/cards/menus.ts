// The menu, and the screens that it leads to: the Bag, the Collection and typing a code.
import { type Line, lineOf, Style } from '../engine/prose.ts';
import { notify } from './frame.ts';
import { typeText } from './keyboard.ts';
import { BACK, look, showLines } from './notes.ts';
import { page } from './page.ts';
import { gather, session, startAgain, story } from './session.ts';
import { type Spread, table } from './table.ts';
import { deliver } from './triggers.ts';

const enum Hints {
  Levels = 9,
}

/** The menu's rows. */
const enum Entry {
  Bag,
  Collection,
  Hints,
  Code,
  StartAgain,
}

/** Gives the index of what was chosen, or nothing if the reader went back or the story moved. */
function* ask(
  title: string,
  lines: Line[],
  choices: string[],
  focus?: number,
): Generator<void, number | undefined> {
  const chosen = yield* page({
    title,
    lines,
    choices: choices.map((choice) => lineOf(choice)),
    tabs: BACK,
    focus,
  });
  return typeof chosen === 'number' ? chosen : undefined;
}

/** A grid of small cards, each of which A brings up close. With `mayPlay` it can then be played. */
function* browse(spread: Omit<Spread, 'verbFor' | 'tabs'>, mayPlay?: boolean): Generator<void> {
  const grid = { ...spread, small: true, tabs: BACK, verbFor: () => 'Look' };
  if (!spread.count)
    return yield* showLines(spread.title, [spread.prompt!, lineOf('No cards yet.', Style.Italic)]);
  for (;;) {
    const index = yield* table(grid);
    if (typeof index !== 'number') return;
    const id = spread.idAt(index);
    if ((yield* look(id, mayPlay)) !== 0) continue;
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
  for (let card = 0; card < count; card++) if (story.hasMet(card)) met++;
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
  const index = kinds.length > 1 ? yield* ask('Enter a code', [lineOf('Of what kind?')], kinds) : 0;
  if (index === undefined) return;
  const value = yield* typeText(kinds[index], '');
  if (value !== undefined) deliver(kinds[index], value, notify);
}

function* chooseHints(): Generator<void> {
  const levels = Array.from({ length: Hints.Levels + 1 }, (_, level) =>
    level ? `Up to level ${level}` : 'Off',
  );
  const level = yield* ask('Hints', [lineOf('A page with hints has a ? at its top.')], levels);
  if (level !== undefined) session.hintLevel = level;
}

function* offerToStartAgain(): Generator<void> {
  const warning = [lineOf('This reading will be lost.')];
  if ((yield* ask(story.about.title, warning, ['Keep reading', 'Start again'])) === 1) startAgain();
}

/** The menu. It stays open until the reader leaves it or the story moves. */
export function* showMenu(): Generator<void> {
  const { title, triggers } = story.about;
  const kinds = triggers.filter((kind) => kind !== 'location' && kind !== 'buttons').concat('location');
  let chosen: Entry | undefined = Entry.Bag;
  while (chosen !== undefined) {
    const entries = ['Bag', 'Collection', `Hints: ${session.hintLevel || 'off'}`, 'Enter a code'];
    // A story among scenes starts again only with its game.
    if (!session.level) entries.push('Start again');
    const { role } = story;
    chosen = yield* ask(title, role ? [lineOf(`Your role: ${role}`)] : [], entries, chosen);
    if (chosen === Entry.Bag) yield* showBag();
    else if (chosen === Entry.Collection) yield* showCollection();
    else if (chosen === Entry.Hints) yield* chooseHints();
    else if (chosen === Entry.Code) return yield* sendCode(kinds);
    else if (chosen === Entry.StartAgain) yield* offerToStartAgain();
  }
}

// The one story that is on the screens, and what the reader has yet to see of it.
import { STORY_FILE } from './story-files.ts';
import { randomInt } from '../../core/math/random.ts';
import { type Host, type Pause, Place, type Story } from '../engine/api.ts';
import { flashSource } from '../engine/flash-source.ts';
import type { Line } from '../engine/prose.ts';
import { openStory } from '../engine/story.ts';
import type { Scene } from '../../scene/scene.ts';
import { weigh, Weight } from './paginate.ts';

interface Session {
  /** The last pause whose lines are in `lines`, and the one that the screen was drawn for. */
  pause?: Pause;
  drawn?: Pause;
  /** What has been printed since the reader last answered. */
  lines: Line[];
  /** How many of those came before an interruption. */
  earlier: number;
  /** The card to show beside them. */
  card?: string;
  hintLevel: number;
  /** Whether the screen has any hint, at any level. */
  hinted?: boolean;
  /** The level that the screens lie over, if they do. */
  level?: Scene;
}

/** Set by `openSession`. */
export let story: Story;

export const session: Session = { lines: [], earlier: 0, hintLevel: 0 };

/** Opens the project's story. */
export function openSession(host: Host): Story {
  const seed = randomInt(1, 0xffffff);
  story = openStory(flashSource(STORY_FILE), {
    ...host,
    seed: host.seed ?? seed,
    taken(id) {
      session.card = id;
      host.taken?.(id);
    },
  });
  session.drawn = session.pause = story.pause;
  return story;
}

/** Takes in what the story has printed, if it has moved. Call it after anything that may move it. */
export function gather(): void {
  if (story.pause === session.pause) return;
  const { kind } = session.pause!;
  let kept = session.lines;
  let lines: Line[] = [];
  do lines = lines.concat((session.pause = story.pause).lines);
  while (story.pause.kind === 'more' && weigh(lines) < Weight.Page && story.proceed());
  // Text that something has broken into stays above a rule, as far as there is room. Before a wait it may be unread.
  const isUnread = kind === 'wait' || kind === 'busy';
  const isBrokenInto = !isUnread && kept.length > 0 && lines.length > 0;
  if (isBrokenInto) kept = kept.concat({ spans: [], opens: true, rule: 5 });
  const room = isBrokenInto ? Weight.Page - weigh(lines) : 2 * Weight.Page;
  while (kept.length && weigh(kept) > room) kept = kept.slice(1);
  session.earlier = isBrokenInto ? kept.length : 0;
  session.lines = kept.concat(lines);
}

/** Lets the reader move the story on. If `act` does, what was on the page has been read. */
export function answer(act: () => unknown): void {
  const { card } = session;
  const number = card === undefined ? -1 : story.cardNumber(card);
  session.card = undefined;
  const moved = act();
  if (moved) session.lines = [];
  // A card stays beside its text for as long as it is being played.
  if (!session.card && card && (!moved || story.placeOf(number) === Place.Playing)) {
    session.card = card;
  }
  gather();
}

/** Reads the story from the top. */
export function startAgain(): void {
  session.lines = [];
  session.card = undefined;
  story.start();
  gather();
}

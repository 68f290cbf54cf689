import type { Pause, Story } from '../../../runtime/rea/engine/api.ts';
import type { Place } from '../../base/fault.ts';
import type { CoverPoint, Spot } from '../compiler/api.ts';
import type { LoadedStory } from '../package/load-story.ts';
import { joinAnswers, Reading } from './reading.ts';
import type { StoryRecord } from '../package/records.ts';

/** A reading that has not ended after this many answers is left unfinished. */
export const MAX_ANSWERS = 1000;
/** At each pause, the chance of playing from the Bag, and again of sending an input. */
const DETOUR_CHANCE = 0.1;

/** How often a card came up, over all the readings. */
export interface CardCount extends Place {
  id: string;
  deck?: string;
  /** Laid face up in a hand. */
  offered: number;
  /** Taken from a deck, given or woken. */
  taken: number;
  played: number;
}

/** A place where readings could not go on, with the shortest way there that was found. */
export interface DeadEnd extends Place {
  /** `no-choice`: nothing was on offer. `stuck`: it asks for an input that nothing gives. `runaway`: it was cut off. */
  kind: 'no-choice' | 'stuck' | 'runaway';
  readings: number;
  /** For `story run`. */
  seed: number;
  choose: string;
}

/** What many readings came to. */
export interface Coverage {
  readings: number;
  finished: number;
  /** Still going after `MAX_ANSWERS`, or waiting on a sensor. */
  unfinished: number;
  cards: CardCount[];
  /** The ids of cards that were never taken or played, nor met if they have no deck. */
  unreachedCards: string[];
  /** How many sections, options, branches and handlers there are. */
  branches: number;
  unreachedBranches: (Place & Pick<CoverPoint, 'kind' | 'name'>)[];
  deadEnds: DeadEnd[];
  /** What went wrong in play. */
  playFaults: StoryRecord[];
}

/** A reader who answers by chance. It has a generator of its own, so that `story run` can repeat its answers. */
class RandomReader {
  private state: number;

  constructor(
    seed: number,
    private readonly inputs: string[],
  ) {
    this.state = Math.imul(seed, 0x2545f491) ^ 0x5bd1e995;
  }

  /** What to try at this pause, in order, until something moves the story. */
  answersFor(story: Story, pause: Pause): string[] {
    if (pause.kind === 'input') {
      const low = pause.min ?? Math.min(0, pause.max ?? 0);
      const number = low + Math.round(this.random() * ((pause.max ?? low + 100) - low));
      return [pause.type === 'number' ? `${number}` : this.oneOf(['Ada', 'yes', 'no'])];
    }
    const count =
      pause.kind === 'hand' ? pause.cards.length : pause.kind === 'choice' ? pause.choices.length : 0;
    const numbers = Array.from({ length: count }, (_, index) => `${index + 1}`);
    if (pause.kind === 'hand' && pause.optional) numbers.push('0');
    const plays = story.interruptible ? story.bag().map(({ id }) => `bag:${id}`) : [];
    if (count === 0) return this.shuffled([...this.inputs, ...plays]);
    const detours = [this.inputs, plays].filter((some) => some.length > 0 && this.random() < DETOUR_CHANCE);
    return [...detours, numbers].map((some) => this.oneOf(some));
  }

  private oneOf(answers: string[]): string {
    return answers[Math.floor(this.random() * answers.length)];
  }

  private shuffled(answers: string[]): string[] {
    const keyed = answers.map((answer) => ({ answer, key: this.random() }));
    return keyed.sort((a, b) => a.key - b.key).map(({ answer }) => answer);
  }

  /** The high bits of a linear congruential generator. */
  private random(): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) | 0;
    return (this.state >>> 8) / 2 ** 24;
  }
}

/** Reads until the end, or until no answer moves the story. Gives the answers, and whether it is stuck. */
function readThrough(reading: Reading, reader: RandomReader, onHand: (ids: string[]) => void) {
  const { story } = reading;
  const answers: string[] = [];
  /** A hand is shown again after each pick and each detour, and counts once. */
  let table = '';
  for (let turn = 0; turn < MAX_ANSWERS && !reading.isOver; turn++) {
    const { pause } = story;
    const isHand = pause.kind === 'hand';
    if (isHand && pause.taken.length === 0 && table !== `${pause.cards}`) {
      onHand(pause.cards);
      table = `${pause.cards}`;
    }
    const moves = (answer: string): boolean => {
      if (reading.answer(answer) === undefined) answers.push(answer);
      if (isHand && /^\d/.test(answer)) table = '';
      return story.pause !== pause;
    };
    if (!reader.answersFor(story, pause).some(moves)) return { answers, isStuck: true };
  }
  return { answers, isStuck: false };
}

/** Plays `readings` readings of a story compiled with `cover`, with the seeds from `firstSeed` up. */
export function coverStory(loaded: LoadedStory, readings: number, firstSeed: number): Coverage {
  const { files, compiled } = loaded;
  const placeOf = ({ file, line, col }: Spot): Place => ({ file: files.show(file), line, col });
  const cards = new Map<string, CardCount>(
    compiled.cards.map((card) => [
      card.id,
      { id: card.id, deck: card.deck, ...placeOf(card), offered: 0, taken: 0, played: 0 },
    ]),
  );
  const count = (id: string, what: 'offered' | 'taken' | 'played') =>
    void (cards.has(id) && cards.get(id)![what]++);
  const inputs = [...new Set(compiled.samples.map(({ kind, value }) => `${kind}:${value}`))];
  const reached = new Set<CoverPoint>();
  /** A character, say, is reached by being mentioned. */
  const met = new Set<string>();
  const deadEnds = new Map<string, DeadEnd>();
  const playFaults = new Map<string, StoryRecord>();
  let [finished, unfinished] = [0, 0];

  for (let seed = firstSeed; seed < firstSeed + readings; seed++) {
    let lastPoint: CoverPoint | undefined;
    const reading = new Reading(loaded, {
      seed,
      reach: (index) => reached.add((lastPoint = compiled.points[index])),
      taken: (id) => count(id, 'taken'),
      played: (id) => count(id, 'played'),
    });
    const { answers, isStuck } = readThrough(reading, new RandomReader(seed, inputs), (ids) =>
      ids.forEach((id) => count(id, 'offered')),
    );
    compiled.cards.forEach(({ id, deck }, card) => !deck && reading.story.hasMet(card) && met.add(id));
    for (const [key, fault] of reading.playFaults) playFaults.set(key, fault);

    const { pause } = reading.story;
    const kind = deadEndOf(reading, isStuck);
    if (kind) {
      // The engine reports the place just before it ends a reading. Otherwise the last branch is the nearest known.
      const { file, line, col } =
        (pause.kind === 'end' && reading.lastPlayFault) ||
        (lastPoint ? placeOf(lastPoint) : { file: files.shown });
      const key = JSON.stringify([kind, file, line, col]);
      const way = { seed, choose: joinAnswers(answers) };
      const deadEnd = deadEnds.get(key) ?? { kind, file, line, col, readings: 0, ...way };
      deadEnd.readings++;
      deadEnds.set(key, way.choose.length < deadEnd.choose.length ? { ...deadEnd, ...way } : deadEnd);
    } else if (pause.kind === 'end') finished++;
    else unfinished++;
  }

  // A side path that runs out of options returns, so it is no dead end and its fault is all that tells of it.
  const isDeadEnd = ({ code, file, line }: StoryRecord) =>
    code === 'flow/no-eligible-choice' &&
    [...deadEnds.values()].some((end) => end.file === file && end.line === line);
  const branches = compiled.points.filter(({ kind }) => kind !== 'card');
  return {
    readings,
    finished,
    unfinished,
    cards: [...cards.values()],
    unreachedCards: [...cards.values()]
      .filter(({ id, taken, played }) => taken + played === 0 && !met.has(id))
      .map(({ id }) => id),
    branches: branches.length,
    unreachedBranches: branches
      .filter((point) => !reached.has(point))
      .map((point) => ({ ...placeOf(point), kind: point.kind, name: point.name })),
    deadEnds: [...deadEnds.values()],
    playFaults: [...playFaults.values()].filter((fault) => fault.severity !== 'info' && !isDeadEnd(fault)),
  };
}

function deadEndOf({ story: { pause }, isCutOff }: Reading, isStuck: boolean): DeadEnd['kind'] | undefined {
  if (isCutOff || (pause.kind === 'end' && pause.reason === 'runaway')) return 'runaway';
  if (pause.kind === 'end') return pause.reason === 'dead-end' ? 'no-choice' : undefined;
  // The world may yet end a wait on a sensor.
  return isStuck && !(pause.kind === 'wait' && pause.sensors.length > 0) ? 'stuck' : undefined;
}

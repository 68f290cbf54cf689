import { Scene } from 'picogame-ts';

/** A part of the benchmark. Each `yield` waits for the next tick. */
export type Steps = Generator<undefined, void>;

/** How a call is timed. */
interface Timing<Result> {
  /** 8 by default. */
  rounds?: number;
  /** These two run in each round, outside the time. */
  before?: () => void;
  after?: (result: Result) => void;
}

const CALL_PIN = 0;
pinMode(CALL_PIN, OUTPUT);
const blank = new Scene();

/** A scene that is not on the panel, so that no drawing falls inside a call's time. */
export function hiddenScene(): Scene {
  const scene = new Scene();
  blank.show();
  return scene;
}

function timeOnce<Result>(call: () => Result, after?: (result: Result) => void): void {
  digitalWrite(CALL_PIN, HIGH);
  const result = call();
  digitalWrite(CALL_PIN, LOW);
  after?.(result);
}

/** Makes a call once a tick, as a game would, so that it finds the flash cache as a game's call does. */
export function* time<Result>(
  name: string,
  call: (round: number) => Result,
  { rounds = 8, before, after }: Timing<Result> = {},
): Steps {
  for (let round = 0; round < rounds; round++) {
    before?.();
    yield;
    timeOnce(() => call(round), after);
    console.log(name);
  }
}

/** Stops the benchmark if a call did not do its work. */
export function expect(worked: boolean): void {
  if (!worked) throw Error('a timed call did not do its work');
}

/** A list of `length` things. */
export function listOf<Thing>(length: number, make: (index: number) => Thing): Thing[] {
  return Array.from({ length }, (_, index) => make(index));
}

/** Words and spaces, of so many characters. */
export function prose(length: number): string {
  const sentence = 'The old ferryman will not cross the river before dawn. ';
  return sentence.repeat(Math.ceil(length / sentence.length)).slice(0, length);
}

// Reads JSON values from a file, whole or a part at a time. All but `readJson` work within a `readFrom`, and take the
// value that comes next.
import { hasRoom, heapFull } from '../kernel/pool.ts';
import type { List } from '../list.ts';
import type { ByteSource } from './byte-source.ts';
import {
  Byte,
  enter,
  expect,
  expectEnd,
  expectToken,
  fail,
  goesOn,
  nextToken,
  position,
  readFrom,
  readNumber,
  readString,
  skipNumber,
  skipString,
} from './json-tokens.ts';
import { windowFile } from './window.ts';

/** A byte position in a file. */
export type Position = number;

/** Bytes of heap. An allocation of the engine's that fails cannot be caught, so room is asked for as values are made. */
const enum Heap {
  /** The most that a member or an element takes besides its text: a place, and an object or a list to put there. */
  PartBytes = 72,
  /** How much is asked for at a time. */
  StepBytes = 4096,
}

/** About the heap that all values so far have taken, and how far that may go before room is asked for again. */
let spent = 0;
let allowed = 0;
/** Names what is being read, if the heap has no room. */
let subject = '';

function spend(bytes: number, runBytes = bytes): void {
  if ((spent += bytes) <= allowed) return;
  if (!hasRoom(runBytes + Heap.StepBytes, runBytes)) heapFull(subject);
  allowed = spent + Heap.StepBytes;
}

/** About the heap that the values of the last read take. */
export const spentBytes = (): number => spent;

/** A string with escapes is held twice. */
function spendOnText(bytes: number): void {
  spend(2 * bytes);
}

/** As `readFrom`. At position 0 the value must be the whole file. `what` names it if the heap has no room. */
export function readAt<Result>(
  file: ByteSource,
  from: Position,
  what: string,
  read: () => Result,
  expectedBytes?: number,
): Result {
  const outer = subject;
  if (!windowFile()) {
    spent = 0;
    // Any line of a game may take this much without asking.
    allowed = Heap.StepBytes / 2;
  }
  subject = what;
  try {
    return readFrom(
      file,
      from,
      () => {
        const result = read();
        if (!from) expectEnd();
        return result;
      },
      expectedBytes,
    );
  } finally {
    subject = outer;
  }
}

/** The value at a position of a file. */
export function readJson(file: ByteSource, from: Position, what = 'its JSON'): unknown {
  return readAt(file, from, what, readValue);
}

/** Reads `true`, `false` or `null`. */
function readWord(first: number): boolean | null {
  const word = first === 0x74 ? true : first === 0x66 ? false : null;
  expect(`${word}`);
  return word;
}

/** Checks a value without making it. Gives how many values it is made of, an object or a list counting as three. */
export function skipValue(): number {
  const first = nextToken();
  let count = first === Byte.OpenObject || first === Byte.OpenList ? 3 : 1;
  if (first === Byte.Quote) {
    skipString();
  } else if (first === Byte.OpenObject) {
    for (let more = enter(Byte.CloseObject); more; more = goesOn(Byte.CloseObject)) {
      if (nextToken() !== Byte.Quote) fail();
      skipString();
      expectToken(Byte.Colon);
      count += skipValue();
    }
  } else if (first === Byte.OpenList) {
    for (let more = enter(Byte.CloseList); more; more = goesOn(Byte.CloseList)) count += skipValue();
  } else if (first <= Byte.Nine) {
    skipNumber();
  } else {
    readWord(first);
  }
  return count;
}

/** Leaves a value in the file, and gives its position. */
export function deferValue(): Position {
  nextToken();
  const start = position();
  skipValue();
  return start;
}

function readName(): string {
  if (nextToken() !== Byte.Quote) fail();
  const name = readString(spendOnText);
  expectToken(Byte.Colon);
  return name;
}

export const isObjectNext = (): boolean => nextToken() === Byte.OpenObject;
export const isListNext = (): boolean => nextToken() === Byte.OpenList;

/** Reads any value. If it is an object, `readMember` reads each member's value, and gives `undefined` to leave it out. */
export function readValue(readMember?: (name: string) => unknown): unknown {
  const first = nextToken();
  if (first === Byte.Quote) return readString(spendOnText);
  if (first === Byte.OpenList) return readList(readValue);
  if (first !== Byte.OpenObject) return first <= Byte.Nine ? readNumber() : readWord(first);
  const object: Record<string, unknown> = {};
  for (let more = enter(Byte.CloseObject); more; more = goesOn(Byte.CloseObject)) {
    const name = readName();
    const value = readMember ? readMember(name) : readValue();
    if (value === undefined) continue;
    spend(Heap.PartBytes);
    if (name !== '__proto__') object[name] = value;
    else Object.defineProperty(object, name, { value, writable: true, enumerable: true, configurable: true });
  }
  return object;
}

/** Reads the list that is next. `readElement` reads each element. */
export function readList<Element>(readElement: () => Element): Element[] {
  const list: Element[] = [];
  for (let more = enter(Byte.CloseList); more; more = goesOn(Byte.CloseList)) {
    // A list may have to move as it grows.
    spend(Heap.PartBytes, list.length * 4 + Heap.PartBytes);
    list.push(readElement());
  }
  return list;
}

/** Goes through the list that is next, and gives its length. `visit` must read or skip each element. */
export function eachElement(visit: (index: number) => void): number {
  let index = 0;
  for (let more = enter(Byte.CloseList); more; more = goesOn(Byte.CloseList)) visit(index++);
  return index;
}

/** The list that is next, which may be too large for the heap. It stays in the file, and is read an element at a time. */
export class FileList implements List<unknown> {
  readonly length: number;
  0?: unknown;
  private readonly file = windowFile()!;
  private readonly start = position();

  constructor() {
    this.length = eachElement((index) => (index ? skipValue() : (this[0] = readValue())));
  }

  forEach(visit: (element: unknown, index: number) => void): void {
    readAt(this.file, this.start, subject, () => eachElement((index) => visit(readValue(), index)));
  }
}

// Reads JSON values from a file, whole or a part at a time. All but `readJson` work within a `readAt`, and take the
// value that comes next.
import type { List } from '../list.ts';
import type { ByteSource } from './byte-source.ts';
import { forgetSpent, Heap, spend, spentBytes, startSpending } from './json-room.ts';
import {
  advance,
  Byte,
  enter,
  expect,
  expectEnd,
  fail,
  goesOn,
  token,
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

/** As `readFrom`. At position 0 the value must be the whole file. `what` names it if the heap has no room. */
export function readAt<Result>(
  file: ByteSource,
  from: Position,
  what: string,
  read: () => Result,
  expectedBytes?: number,
): Result {
  if (!windowFile()) startSpending(what);
  const readWhole = (): Result => {
    const result = read();
    expectEnd();
    return result;
  };
  return readFrom(file, from, from ? read : readWhole, expectedBytes);
}

/** The value at a position of a file. */
export function readJson(file: ByteSource, from: Position, what = 'its JSON'): unknown {
  return readAt(file, from, what, readValue);
}

/** Reads `true`, `false` or `null`. */
function readWord(first: number): boolean | null {
  const word = first === Byte.LowerT ? true : first === Byte.LowerF ? false : null;
  expect(`${word}`);
  return word;
}

/** Checks a value without making it. */
export function skipValue(): void {
  const first = token;
  if (first === Byte.Quote) {
    skipString();
  } else if (first === Byte.OpenObject) {
    for (let more = enter(Byte.CloseObject); more; more = goesOn(Byte.CloseObject)) {
      if (token !== Byte.Quote) fail();
      skipString();
      if (!advance(Byte.Colon)) fail();
      skipValue();
    }
  } else if (first === Byte.OpenList) {
    for (let more = enter(Byte.CloseList); more; more = goesOn(Byte.CloseList)) skipValue();
  } else if (first <= Byte.Nine) {
    skipNumber();
  } else {
    readWord(first);
  }
}

/** Leaves a value in the file, and gives its position. */
export function deferValue(): Position {
  const start = position();
  skipValue();
  return start;
}

function readName(): string {
  if (token !== Byte.Quote) fail();
  const name = readString();
  if (!advance(Byte.Colon)) fail();
  return name;
}

/** Whether an object comes next, and whether a list does. */
export const isObjectNext = (): boolean => token === Byte.OpenObject;
export const isListNext = (): boolean => token === Byte.OpenList;

/** Reads any value. If it is an object, `readMember` reads each member's value, and gives `undefined` to leave it out. */
export function readValue(readMember?: (name: string) => unknown): unknown {
  const first = token;
  if (first === Byte.Quote) return readString();
  if (first === Byte.OpenList) return readList();
  if (first === Byte.OpenObject) return readObject(readMember);
  return first <= Byte.Nine ? readNumber() : readWord(first);
}

function readObject(readMember?: (name: string) => unknown): object {
  spend(Heap.HolderBytes);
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

/** Reads the list that is next. `readMember` serves for each object in it. */
export function readList(readMember?: (name: string) => unknown): unknown[] {
  spend(Heap.HolderBytes);
  const list = [];
  for (let more = enter(Byte.CloseList); more; more = goesOn(Byte.CloseList)) {
    spend(Heap.PartBytes, list);
    list.push(readValue(readMember));
  }
  return list;
}

/** Goes through the list that is next, and gives its length. `visit` must read or skip each element. */
export function eachElement(visit: (index: number) => void): number {
  let index = 0;
  for (let more = enter(Byte.CloseList); more; more = goesOn(Byte.CloseList)) visit(index++);
  return index;
}

/** A list that is too large for the heap. It stays in its file, and is read an element at a time. */
export class FileList implements List<unknown> {
  0: unknown;

  constructor(
    private readonly file: ByteSource,
    private readonly start: Position,
    readonly length: number,
    first: unknown,
  ) {
    this[0] = first;
  }

  forEach(visit: (element: unknown, index: number) => void): void {
    const visitNext = (index: number): void => {
      visit(readValue(), index);
      forgetSpent();
    };
    readAt(this.file, this.start, 'a list', () => eachElement(visitNext));
  }
}

/** Reads the list that is next, or leaves it in the file if it would take more than so much heap. */
export function readLongList(mostBytes: number): List<unknown> {
  const start = position();
  const most = spentBytes() + mostBytes;
  const list: unknown[] = [];
  const length = eachElement(() => {
    spend(Heap.PartBytes, list);
    if (!list.length || spentBytes() <= most) list.push(readValue());
    else skipValue();
  });
  return length === list.length ? list : new FileList(windowFile()!, start, length, list[0]);
}

// The library's files are joined into one script. They have no closures, and no top-level variables but functions.

/** Compiled code calls each of these methods in place of the built-in one of that name. */
declare function replace(owner: string, methods: object): void;

type Callback = (...values: unknown[]) => unknown;

/** Each is the primitive of its name in ir/primitives.ts, but for the first group. None checks its operands. */
declare const $: {
  /** Calls the built-in method, with the same `this` and arguments. */
  original(): never;
  argumentCount(): number;
  argument(index: number): never;
  /** Whether a constructor was called with `new`, given its `this`. */
  isNew(self: unknown): boolean;
  /** Calls a function with all of this call's arguments but the first. */
  passOn(callee: unknown, self: unknown): unknown;
  /** Calls a callback. Where the method has been inlined, so is that. */
  callBack(callback: Callback, self: unknown, ...values: unknown[]): unknown;

  /** The array is a new one. */
  apply(callee: unknown, self: unknown, values: unknown[]): unknown;
  hasOwnBuiltIns(): boolean;
  mathFloor(x: number): number;
  mathCeil(x: number): number;
  mathRound(x: number): number;
  mathTrunc(x: number): number;
  mathAbs(x: number): number;
  mathSign(x: number): number;
  mathSqrt(x: number): number;
  mathMin(a: number, b: number): number;
  mathMax(a: number, b: number): number;
  /** Whether it is a whole number of 28 bits. */
  isInteger(value: unknown): value is number;
  /** Whether it is an array whose prototype and whose built-ins are as the standard has them. */
  isPlainArray(value: unknown): boolean;
  /** Whether it also has no holes. */
  isDenseArray(value: unknown): boolean;
  /** Whether it has one of the engine's own iterators. */
  isPlainIterable(value: unknown): boolean;
  arrayLength(array: unknown[]): number;
  /** For a plain array, or a new one. It gives the new length. */
  append(array: unknown[], value: unknown): number;
  appendHoles(array: unknown[], count: number): void;
  /** From a dense array. It gives the first. */
  appendRange(array: unknown[], source: unknown[], start: number, end: number): unknown[];
  fill(array: unknown[], value: unknown, start: number, end: number): void;
  /** The first index of a dense array, from `from` on, whose element is strictly equal to the value; or -1. */
  findElement(array: unknown[], value: unknown, from: number): number;
  /** -1, unless it is a typed array. */
  typedLength(value: unknown): number;
  /** These three check their operands, and give undefined or false if the engine must do it. */
  typedPart(array: unknown, start: unknown, end: unknown): unknown;
  typedSlice(array: unknown, start: unknown, end: unknown): unknown;
  typedFill(array: unknown, value: unknown, start: unknown, end: unknown): boolean;
  /** Copies `source` if it is a typed array of the same type that fits, and says whether it did. */
  typedCopy(array: unknown, source: unknown, start: number): boolean;
  /** In a dense array, so many elements give way to so many that are undefined. */
  splice(array: unknown[], start: number, removed: number, added: number): void;

  toText(value: unknown): string;
  /** Joins a new array of what `toText` gives. */
  joinAll(texts: unknown[]): string;
  /** -1, unless it is a string that is stored as ASCII. */
  asciiLength(value: unknown): number;
  /** -1, unless it is a string that has that index. */
  codeUnit(text: unknown, index: unknown): number;
  /** Also -1 for an index that it does not have. The next three take only such strings. */
  asciiCode(text: unknown, index: unknown): number;
  asciiSlice(text: string, from: number, to: number): string;
  asciiFind(text: string, part: string, from: number): number;
  /** Gives the other case to the 26 letters from a code on. */
  asciiCase(text: string, first: number): string;
  /** A new `Uint8Array`. */
  asciiBytes(text: string): unknown;
  asciiCharacter(code: number): string;

  /** These three give undefined or false if the engine must do it. */
  ownKeys(object: unknown): string[] | undefined;
  hasOwn(object: unknown, key: unknown): boolean | undefined;
  copyProperties(target: unknown, source: unknown): boolean;

  /** Whether it is sure to be an ordinary object, and so no array or proxy. */
  isSimple(value: unknown): boolean;
  isMap(value: unknown): boolean;
  isSet(value: unknown): boolean;
  sizeOf(collection: unknown): number;
  hasEntry(collection: unknown, key: unknown): boolean;
  getEntry(map: unknown, key: unknown): unknown;
  setEntry(map: unknown, key: unknown, value: unknown): void;
  newCollection(isMap: boolean): unknown;
  keysOf(collection: unknown): Iterable<unknown>;
  deleteEntry(collection: unknown, key: unknown): boolean;
};

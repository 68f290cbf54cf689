// The library's files are joined into one script. They have no closures, and no top-level variables but functions.

/** Compiled code calls each of these methods in place of the built-in one of that name. */
declare function replace(owner: string, methods: object): void;

type Callback = (...values: unknown[]) => unknown;

/** Each is the primitive of its name in ir/primitives.ts, but for the first three. None checks its operands. */
declare const $: {
  /** Calls the built-in method, with the same `this` and arguments. */
  original(): never;
  argumentCount(): number;
  /** Calls a callback. Where the method has been inlined, so is that. */
  callBack(callback: Callback, self: unknown, ...values: unknown[]): unknown;

  /** Whether it is a whole number of 28 bits. */
  isInteger(value: unknown): value is number;
  /** Whether it is an array whose prototype and whose built-ins are as the standard has them. */
  isPlainArray(value: unknown): boolean;
  /** Whether it also has no holes, and can grow and shrink. */
  isDenseArray(value: unknown): boolean;
  /** For a dense array, or a new one. It gives the new length. */
  append(array: unknown[], value: unknown): number;
  appendHole(array: unknown[]): void;
  /** In a dense array, so many elements give way to so many that are undefined. */
  splice(array: unknown[], start: number, removed: number, added: number): void;

  toText(value: unknown): string;
  /** Joins a new array of what `toText` gives. */
  joinAll(texts: unknown[]): string;
  /** -1, unless it is a string that is stored as ASCII. The next three take only such strings. */
  asciiLength(value: unknown): number;
  asciiCode(text: string, index: number): number;
  asciiSlice(text: string, from: number, to: number): string;
  asciiFind(text: string, part: string, from: number): number;
  asciiCharacter(code: number): string;

  isMap(value: unknown): boolean;
  isSet(value: unknown): boolean;
  sizeOf(collection: unknown): number;
  hasEntry(collection: unknown, key: unknown): boolean;
  getEntry(map: unknown, key: unknown): unknown;
  setEntry(map: unknown, key: unknown, value: unknown): void;
  addEntry(set: unknown, key: unknown): void;
  deleteEntry(collection: unknown, key: unknown): boolean;
};

// What compiled code and its helpers in `firmware/compiled` agree on. docs/compiler.md explains the whole.

/** JerryScript's values that are neither numbers nor addresses. */
export const enum Word {
  /** Also what an iteration gives when it has ended. */
  Empty = 0x08,
  Thrown = 0x18,
  False = 0x28,
  True = 0x38,
  Undefined = 0x48,
  Null = 0x58,
  /** A `let` or a `const` before its declaration has run. */
  Uninitialized = 0x68,
  Hole = 0x88,
}

/** A compiled function starts with a header like that of bytecode, so that the engine can make closures of it. */
export const enum Stub {
  Bytes = 24,
  /** In the flags of the header. */
  IsCompiled = 0x400,
}

/** Byte offsets in the helpers' state, at which r8 points. */
export const enum State {
  Handlers = 0,
  Exit = 4,
  NextCell = 8,
  CellsEnd = 12,
  StringPrototype = 16,
  Global = 20,
  BuiltInsChanged = 24,
  TopScope = 28,
  TopSlots = 32,
  Replacements = 36,
  Push = 40,
  Entry = 44,
  Cache = 48,
  CacheEntries = 256,
  Places = Cache + 8 * CacheEntries,
}

/** The words of a frame that a `try` and an iteration take. */
export const enum FrameRecord {
  TryWords = 7,
  IterationWords = 4,
}

/** The cases of the one bytecode function that does whatever is too rare for a helper. */
export const enum Operation {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  And,
  Or,
  Xor,
  ShiftLeft,
  ShiftRight,
  Less,
  LessOrEqual,
  Greater,
  GreaterOrEqual,
  LooseEqual,
  Negate,
  Not,
  ToNumber,
  ToNumeric,
  Increment,
  Decrement,
  Get,
  Set,
  Delete,
  In,
  InstanceOf,
  Keys,
  Call,
  New,
  RequireObject,
}

/** What the third byte of an object, which the engine leaves unused, remembers of it. 0 is nothing yet. */
export const enum ObjectKind {
  /** An array whose elements lie in a row, and whose `length`, prototype and built-ins are as the standard has them. */
  Array = 1,
  /** Plus the engine's number for its elements: a typed array with the standard's built-ins. */
  Typed = 2,
  /** Added to that if its buffer's bytes lie outside the buffer, and if it is a view of only some of them. */
  External = 16,
  View = 32,
  /** An object whose properties are all ordinary, and none of which is an index or hides an inherited one. */
  Simple = 64,
  Map,
  Set,
  /** Compiled functions: one that can be called, and the constructors of classes. */
  Function,
  BaseClass,
  DerivedClass,
  /** Plus an index in the program's table: a built-in function that the compiler's library has its own version of. */
  Replaced = 80,
}

/** A program's table of places starts with its length. Each entry has an address, a line, and the size of the frame. */
export const enum PlaceField {
  Address = 0,
  Line = 4,
  FrameWords = 6,
  Bytes = 8,
}

/** The numbers of some of the engine's own names. */
export const enum EngineName {
  Done = 48,
  Name = 59,
  Next = 60,
  Value = 110,
  Length = 137,
  Prototype = 245,
  /** That of the unused half of a pair of properties. */
  None = 0x18f,
}

/** The functions of `Math` that take one argument and have a helper. */
export const enum MathOfOne {
  Floor,
  Ceil,
  Round,
  Trunc,
  Abs,
  Sign,
  Sqrt,
}

/** Compiled code takes the built-ins' properties of these names to be the engine's own, until one is changed. */
export const ASSUMED_NAMES = [
  ...'add constructor length next return set'.split(' '),
  ...'every filter find findIndex forEach map push reduce some'.split(' '),
];

// The compiled form, version 1: `REA1`, a table of where each chunk starts, and the chunks, each a JSON text. No chunk
// is so big that parsing it holds the board up.
import type { About } from './api.ts';

export const MAGIC = 'REA1';

export const enum Form {
  MagicBytes = 4,
  /** An entry of the table is a byte position, as a little-endian word. One more than there are chunks ends the last. */
  EntryBytes = 4,
  /** Cards in one chunk of ids. */
  Rows = 32,
  /** Keeps the bytes of a deck's table printable. */
  Digit = 35,
  /** How many values such a byte has. */
  Base = 92,
  /** An address is a page's chunk number shifted by this, plus an index in the page. */
  PageShift = 8,
  PageMask = 255,
  SaveVersion = 1,
}

/** Where runaways are cut off. */
export const enum Most {
  /** Turns of one loop. */
  Turns = 1000,
  /** Loop turns, diverts and calls between two answers from the reader. */
  Jumps = 10000,
  /** Tunnels, cards and handlers within one another. */
  Tunnels = 32,
  /** Function calls within one another. */
  Calls = 64,
  /** Conditions and captions that set one another off. Each takes some of the machine's own stack. */
  Nests = 3,
  /** The length of a string, or of an array as JSON. */
  ValueLength = 4000,
  /** Items of an array. Each piece of a split text takes heap, however short it is. */
  Items = 500,
  /** Arrays within arrays. */
  ArrayDepth = 4,
  /** The characters of an input that count. */
  InputLength = 256,
  /** States visited in matching one text against one pattern. */
  MatchSteps = 10000,
  /** Printed characters after which the story pauses as `more`. A line counts for `LineCost` besides. */
  PageLength = 1200,
  LineCost = 40,
  /** Printed characters after which a loop is cut off where it cannot pause. */
  HeldLength = 8000,
}

/** A page of code starts with these. */
export const enum Page {
  /** What a save knows it by. */
  Name,
  /** A hash of its instructions without their operands: while that is the same, a saved position holds. */
  Shape,
  /** The same for all pages of a section, a card or a function. */
  Section,
  Code,
}

/** The first letter of a symbol. */
export const enum Sym {
  Card = 'c',
  /** Then a kind of input: the cards that it wakes, as a deck. */
  Trigger = 't',
  Page = 'p',
  /** Then `part:anchor`. */
  Anchor = 'a',
  /** Then an anchor's bare name: the first part that has it. */
  Home = 'h',
  /** Then `part:function`. */
  Function = 'f',
  Link = 'l',
  /** Then an event with no subject: its handlers. */
  Event = 'e',
  /** Then a part: makes it the active one, and runs its opening sets. */
  Open = 'o',
  /** Then a part: starts it again. With no part: starts the story. */
  Gate = 'g',
  /** Presets and `story_start`. */
  Init = 'i',
  /** Then `card` or `deck`: plays the one named in local 0. */
  Visit = 'v',
}

/**
 * Instructions of a stack machine, with their operands. A string in an instruction's place is printed, as is the chunk
 * that a negative number there names. The stack is
 * empty between statements, so a save has none. One that pauses runs again when the story goes on. From
 * `Push` on, each has one operand at least, if only a 0.
 */
export const enum Op {
  /** Comparisons are a mask of less (1), equal (2) and greater (4). */
  Less = 1,
  Equal,
  AtMost,
  Greater,
  Unequal,
  AtLeast,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  In,
  Index,
  /** Joins two sides of `and` or `or` once the first has not decided. */
  And,
  Or,
  /** value */
  Push,
  /** name */
  Read,
  /** slot */
  Local,
  /** 1 ends the line and 2 the paragraph. */
  Break,
  /** address */
  Jump,
  /** address: pops, and jumps unless it is true. */
  Unless,
  /** address, whether it is `or`: jumps, keeping the value, if that decides. */
  Decide,
  /** A span without its text, or 0. */
  Print,
  /** chunk: pushes a long constant. */
  Far,
  /** name */
  Write,
  /** name, `Add` or `Subtract` */
  Bump,
  /** slot */
  Keep,
  Pop,
  /** `Fn`, how many arguments */
  Builtin,
  /** key, whether to add 1: pushes a counter's old value. */
  Count,
  /** layout: starts a line. */
  Begin,
  /** slot of its count, address of its end */
  Loop,
  /** address: jumps there if the story cannot pause or divert here. */
  Pausable,
  /** address, or a name in the active part */
  Go,
  /** The same. */
  Tunnel,
  /** The same; how many arguments; whether it is part of an expression. */
  Call,
  /** Whether the main flow passes it by, rather than ending. */
  Return,
  /** Runs the frame's jobs. */
  Jobs,
  /** address: pushes what the code there returns. */
  Nest,
  /** Pushes all that was printed in this `Nest`. */
  Lines,
  /** Starts a group of options. */
  Group,
  /** number: pops its label, or nothing if it is hidden, and its `Matchers`. */
  Offer,
  /** address of its `Group`: pushes the number of the option taken, or -1 if there is none. */
  Choose,
  /** slot, verb: pops deck, count, pick, deal, face and optional; pushes whether there is a hand. */
  Deal,
  /** slot: pushes false if the hand was lost to other readers. */
  Pick,
  /** slot of the card's id, which its count follows; `Move` */
  Move,
  /** slot of the deadline, which the note follows; address of the condition, or 0; sensors. Pushes whether it gave up. */
  Wait,
  /** address of the code that pushes its type, placeholder, min and max: pushes the answer. */
  Input,
  /** part, whether to drop every frame but one */
  Enter,
  /** Whether it closes. */
  Fence,
  /** point */
  Reach,
  /** `PlayFault` */
  PlayFault,
  /** reason */
  End,
}

/** An instruction's operands may be anything, and the compiler has seen to it that they are right. */
export type Code = never[];

/** What `Op.Move` does with a card. */
export const enum Move {
  Give,
  Draw,
  Play,
  Take,
  Return,
}

/** Built-in functions. Those before `Not` are given `unknown` as it is; the rest give it back. */
export const enum Fn {
  Nothing,
  Unknown,
  Array,
  Context,
  Event,
  Extension,
  /** `Not`, but true of `unknown`. */
  Falsy,
  Not,
  Drawn,
  Held,
  Remaining,
  Random,
  IsRole,
  Length,
  /** The length of an array, and 0 for anything else. */
  Items,
  /** Reads a variable that may well be unset. */
  Peek,
  Eligible,
  Inventory,
  Pocket,
  Coins,
  Visits,
  Turns,
  ChoiceCount,
  ReadersInRole,
  Has,
  Time,
  Now,
  Elapsed,
  Matches,
  Upper,
  Lower,
  Trim,
  Contains,
  Replace,
  Split,
  Join,
  Append,
  Remove,
  Shuffle,
  Sort,
  Slice,
  String,
  Boolean,
  Between,
  Distance,
  /** From here on every argument must be a number. */
  Number,
  Integer,
  Abs,
  Min,
  Max,
  Round,
  Floor,
  Ceil,
}

/** The bits of a card's byte of state. */
export const enum Bit {
  Place = 7,
  Drawn = 8,
  /** A one-time card that has had its time. */
  Used = 16,
  Cooling = 32,
  Met = 64,
  /** A card with any of these is not dealt. */
  Out = Place | Used | Cooling,
}

/**
 * A pattern as states, of which 0 is the first. Each is a `Node` and its operands. `Node.Class` has ranges of
 * character codes, and like the assertions goes on to the next state.
 */
export type Pattern = number[][];

export const enum Node {
  Class,
  /** Goes on to all the states that it lists. */
  Fork,
  Start,
  End,
  Boundary,
  NoBoundary,
  Found,
}

/** What an option answers to, by kind of input: a pattern, or for `text` phrases in lower case. */
export type Matchers = Record<string, Pattern | string[]>;

/** Chunk 0. */
export interface Header {
  about: About;
  /** The first chunk of the decks' records, of the cards' records, of their ids and of the symbols. */
  decks: number;
  records: number;
  ids: number;
  symbols: number;
  buckets: number;
  /** The chunk that maps a letter and its combining accents to one character. */
  accents: number;
  /** The address of code that runs its frame's jobs and returns. */
  jobs: number;
  /** The first part. */
  entry: string;
  /** Alone, with no role cards: the first role defined, and whether every test of a role passes. */
  role?: string;
  allRoles?: boolean;
}

/** Which bucket a symbol is in, before the remainder is taken. */
export function hash(text: string): number {
  let sum = 0;
  for (let i = text.length; i--;) sum = (sum * 31 + text.charCodeAt(i)) & 0x3fffff;
  return sum;
}

// A function's bytecode, as JerryScript 2.4 lays it out with 32-bit pointers: `cbc_uint8_arguments_t`,
// `cbc_uint16_arguments_t` and `re_compiled_code_t`.
import { Stub } from '../../firmware/compiled-format.ts';

const enum Code {
  ReferencesOffset = 2,
  FlagsOffset = 4,
  WideCounts = 0x2,
  NeedsNoScope = 0x10,
  /** The top four bits of the flags are the kind. A regular expression's is 0. */
  KindShift = 12,
  /** The one kind of function that has no name. */
  Constructor = 2,
  PatternOffset = 16,
}

const enum Count {
  Parameters = 1,
  Registers,
  Constants = 4,
  Literals,
}

const flagsOf = (code: Buffer): number => code.readUInt16LE(Code.FlagsOffset);
const countOf = (code: Buffer, count: Count): number =>
  flagsOf(code) & Code.WideCounts ? code.readUInt16LE(6 + 2 * count) : code[6 + count];

/** The bytecode with which some memory starts. */
export const bytecodeIn = (memory: Buffer): Buffer => memory.subarray(0, 8 * memory.readUInt16LE(0));

/** The offsets of a function's words that are values, and of those that point at other bytecode. */
export function wordsOf(code: Buffer): { values: number[]; children: number[] } {
  const kind = flagsOf(code) >> Code.KindShift;
  if (kind === 0) return { values: [Code.PatternOffset], children: [] };
  // Literals are numbered on from the registers.
  const [registerEnd, constantEnd, literalEnd] = [Count.Registers, Count.Constants, Count.Literals].map(
    (count) => countOf(code, count),
  );
  const first = flagsOf(code) & Code.WideCounts ? 20 : 12;
  const offsets = (from: number, to: number): number[] =>
    Array.from({ length: to - from }, (_, index) => first + 4 * (from + index - registerEnd));
  const name = kind === Code.Constructor ? [] : [code.length - 4];
  return {
    values: [...offsets(registerEnd, constantEnd), ...name],
    children: offsets(constantEnd, literalEnd),
  };
}

/** The header of a function that has been compiled. It keeps what the engine reads for its `length` and its `name`. */
export function stubOf(code: Buffer): Buffer {
  const stub = Buffer.alloc(Stub.Bytes);
  const isConstructor = flagsOf(code) >> Code.KindShift === Code.Constructor;
  stub.writeUInt16LE(Stub.Bytes / 8);
  // Compiled code calls only what has no references, and the engine gives a constructor's `this` a scope to lie in.
  stub.writeUInt16LE(Number(isConstructor), Code.ReferencesOffset);
  stub.writeUInt16LE(
    (flagsOf(code) & ~Code.WideCounts) | Stub.IsCompiled | (isConstructor ? 0 : Code.NeedsNoScope),
    Code.FlagsOffset,
  );
  stub[6 + Count.Parameters] = countOf(code, Count.Parameters);
  code.copy(stub, Stub.Bytes - 8, code.length - 8);
  return stub;
}

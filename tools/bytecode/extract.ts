// Copies bytecode out of the parser's heap, with all that it refers to. The layouts are those of JerryScript 2.4 with
// 32-bit pointers: `cbc_uint8_arguments_t`, `cbc_uint16_arguments_t`, `re_compiled_code_t` and `ecma_string_t`.
import { Program, ProgramField } from '../../firmware/program-format.ts';
import { CHARACTER_NAMES, fitsNameHash, namesHash } from './names-hash.ts';
import type { Parsed } from './parser.ts';

/** A program with its header, as it would lie at address 0. */
export interface Unplaced {
  bytes: Buffer;
  /** The offset of each word that holds one of its own addresses. */
  pointers: number[];
}

/** The low three bits of a value. The rest of a string's or a double's is its address. */
const enum Type {
  String = 1,
  Double = 2,
  Mask = 7,
}

const enum Code {
  FlagsOffset = 4,
  WideCounts = 0x2,
  /** The top four bits of the flags are the kind. A regular expression's is 0. */
  KindShift = 12,
  /** The one kind of function that has no name. */
  Constructor = 2,
  PatternOffset = 16,
}

/** The low three bits of a string's first word. */
const enum Container {
  Short,
  Long,
  Index,
  Ascii,
}

/** In a string's first word: its references are not counted, so nothing writes to it. */
const STATIC_STRING = 8;
/** Where a long string has the address of its text. */
const LONG_TEXT_POINTER = 8;
/** JerryScript's own names come before those of the table. */
const BUILT_IN_NAMES = 406;

/**
 * A name equals no string on the heap. So it must not be a text that the engine can make without looking in the table,
 * as it does when it spells a number.
 */
const canBeName = (text: string): boolean => fitsNameHash(text) && String(Number(text)) !== text;

const nameValue = (index: number): number => ((BUILT_IN_NAMES + index) << 5) | 0b01101;

/** A string of the heap: all its bytes, and its text with a character for each byte. */
function stringAt(memory: Buffer): { bytes: Buffer; container: Container; text: string } {
  const container: Container = memory[0] & 7;
  const [start, sizeBytes] = {
    [Container.Short]: [12, memory.readUInt16LE(8)],
    [Container.Long]: [20, memory.readUInt32LE(12)],
    [Container.Index]: [8, 0],
    [Container.Ascii]: [9, memory[8] + 1],
  }[container];
  const bytes = memory.subarray(0, start + sizeBytes);
  return { bytes, container, text: bytes.toString('latin1', start) };
}

/** The offsets of a function's words that are values, and of those that point at other bytecode. */
function wordsOf(code: Buffer): { values: number[]; children: number[] } {
  const flags = code.readUInt16LE(Code.FlagsOffset);
  const kind = flags >> Code.KindShift;
  if (kind === 0) return { values: [Code.PatternOffset], children: [] };
  const isWide = flags & Code.WideCounts;
  const count = (index: number): number => (isWide ? code.readUInt16LE(6 + 2 * index) : code[6 + index]);
  // Literals are numbered on from the registers.
  const [registerEnd, constantEnd, literalEnd] = [count(2), count(4), count(5)];
  const offsets = (from: number, to: number): number[] =>
    Array.from({ length: to - from }, (_, index) => (isWide ? 20 : 12) + 4 * (from + index - registerEnd));
  const name = kind === Code.Constructor ? [] : [code.length - 4];
  return {
    values: [...offsets(registerEnd, constantEnd), ...name],
    children: offsets(constantEnd, literalEnd),
  };
}

/** Lays out a script that has been parsed. It has no tagged templates, whose objects could not lie in flash. */
export function extract({ memoryAt, script, kalumaNames }: Exclude<Parsed, { error: string }>): Unplaced {
  const parts: Buffer[] = [];
  const pointers: number[] = [];
  let end = 0;
  /** Each word that is to hold a name, by the name. */
  const namings = new Map<string, [Buffer, number][]>();
  const copiedCode = new Map<number, number>();
  const copiedConstants = new Map<string, number>();

  /** Adds a copy of some bytes, aligned as the heap aligns them. */
  function add(bytes: Uint8Array): { copy: Buffer; point: (offset: number, to: number) => void; at: number } {
    const [copy, at] = [Buffer.concat([bytes], (bytes.length + 7) & ~7), end];
    parts.push(copy);
    end += copy.length;
    const point = (offset: number, to: number): void => {
      copy.writeUInt32LE(to, offset);
      pointers.push(at + offset);
    };
    return { copy, point, at };
  }

  /** Equal constants share a copy. */
  function addConstant(type: Type, bytes: Buffer, key: string, isLong = false): number {
    if (!copiedConstants.has(key)) {
      const { copy, point, at } = add(bytes);
      if (type === Type.String) copy[0] |= STATIC_STRING;
      if (isLong) point(LONG_TEXT_POINTER, at + 20);
      copiedConstants.set(key, at + type);
    }
    return copiedConstants.get(key)!;
  }

  function addCode(address: number): number {
    if (copiedCode.has(address)) return copiedCode.get(address)!;
    const memory = memoryAt(address);
    const { copy, point, at } = add(memory.subarray(0, 8 * memory.readUInt16LE(0)));
    copiedCode.set(address, at);
    const { values, children } = wordsOf(copy);
    for (const offset of values) {
      const value = copy.readUInt32LE(offset);
      const type = value & Type.Mask;
      if (type === Type.Double) {
        const bytes = memoryAt(value - type).subarray(0, 8);
        point(offset, addConstant(type, bytes, `double ${bytes.toString('hex')}`));
      } else if (type === Type.String) {
        const { bytes, container, text } = stringAt(memoryAt(value - type));
        if (container === Container.Index)
          point(offset, addConstant(type, bytes, `index ${bytes.readUInt32LE(4)}`));
        else if (!canBeName(text))
          point(offset, addConstant(type, bytes, `string ${text}`, container === Container.Long));
        else if (!namings.get(text)?.push([copy, offset])) namings.set(text, [[copy, offset]]);
      }
    }
    for (const offset of children) point(offset, addCode(copy.readUInt32LE(offset)));
    return at;
  }

  const header = add(Buffer.alloc(ProgramField.End));
  header.point(ProgramField.Script, addCode(script));

  // Kaluma's names stay in the table, or its own modules would take more heap.
  const inKaluma = new Map(
    kalumaNames.map(([at, sizeBytes]) => [memoryAt(at).toString('latin1', 0, sizeBytes), at]),
  );
  const names = [...new Set([...inKaluma.keys(), ...namings.keys(), ...CHARACTER_NAMES])].sort(
    (a, b) => a.length - b.length || (a < b ? -1 : 1),
  );
  const ownTexts = names.map((name) => (inKaluma.has(name) ? '' : `${name}\0`));
  let textAt = add(Buffer.from(ownTexts.join(''), 'latin1')).at;
  const table = add(new Uint8Array(Uint32Array.from(names, (name) => inKaluma.get(name) ?? 0).buffer));
  names.forEach((name, index) => {
    if (ownTexts[index]) table.point(4 * index, textAt);
    textAt += ownTexts[index].length;
    for (const [code, offset] of namings.get(name) ?? []) code.writeUInt32LE(nameValue(index), offset);
  });
  header.point(ProgramField.Names, table.at);
  header.point(
    ProgramField.NameSizes,
    add(new Uint8Array(Uint32Array.from(names, ({ length }) => length).buffer)).at,
  );
  header.point(ProgramField.NameHash, add(namesHash(names, memoryAt)).at);
  header.point(ProgramField.Address, 0);
  header.copy.writeUInt32LE(names.length, ProgramField.NameCount);
  header.copy.writeUInt32LE(Program.Magic, ProgramField.Magic);
  header.copy.writeUInt32LE(end, ProgramField.Bytes);
  return { bytes: Buffer.concat(parts), pointers };
}

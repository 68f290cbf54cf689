import { Word } from '../../../firmware/compiled-format.ts';
import { NameHash } from '../../../firmware/program-format.ts';
import { Type } from './types.ts';

/** A word that only the linker knows. Functions are named by their numbers. */
export type Link =
  | { kind: 'helper'; name: string }
  /** A name's number, a string, and the address of a list of names' numbers. */
  | { kind: 'name'; text: string }
  | { kind: 'string'; text: string }
  | { kind: 'names'; texts: string[] }
  | { kind: 'double'; number: number }
  /** What a closure is made of, and a compiled function's first instruction. */
  | { kind: 'header'; function: number }
  | { kind: 'code'; function: number }
  | { kind: 'places' }
  | { kind: 'replacements' };

/** A value of JavaScript that a literal can have. */
export type Literal = number | string | boolean | null | undefined;

/** An operand that takes no register. */
export interface Constant {
  op: 'constant';
  type: Type;
  /** Or the offset of a record in the frame, whose address it is. */
  word: number | Link | { kind: 'record'; words: number };
  /** Unless it is raw or a mark. */
  literal?: Literal;
}

/**
 * Whether a text goes into the program's table of names. A name equals no string on the heap. So it must not be a text
 * that the engine can make without looking in the table, as it does when it spells a number.
 */
export const isName = (text: string): boolean =>
  text.length <= NameHash.MostBytes && !/[\x80-\uffff]/.test(text) && String(Number(text)) !== text;

/** Whether a number lies in its word. */
export const isSmallInteger = (number: number): boolean => Object.is((number << 4) >> 4, number);

/** Plain bits, or an address. */
export const raw = (word: Constant['word']): Constant => ({ op: 'constant', type: Type.Raw, word });

/** One of the engine's marks. */
export const mark = (word: Word): Constant => ({ op: 'constant', type: Type.Mark, word });

/** The number of a name. */
export const nameOf = (text: string): Constant => raw({ kind: 'name', text });

function represent(literal: Literal): [Type, Constant['word']] {
  if (typeof literal === 'string')
    return [isName(literal) ? Type.Name : Type.Text, { kind: 'string', text: literal }];
  if (typeof literal === 'boolean') return [Type.Boolean, literal ? Word.True : Word.False];
  if (literal === null) return [Type.Null, Word.Null];
  if (literal === undefined) return [Type.Undefined, Word.Undefined];
  return isSmallInteger(literal)
    ? [Type.Integer, literal << 4]
    : [Type.Double, { kind: 'double', number: literal }];
}

/** A value of JavaScript. */
export function constant(literal: Literal): Constant {
  const [type, word] = represent(literal);
  return { op: 'constant', type, word, literal };
}

/** Text that is equal for equal words. */
export function keyOfWord(word: Constant['word']): string {
  if (typeof word === 'number') return String(word | 0);
  if (word.kind === 'double') return `double ${Object.is(word.number, -0) ? '-0' : word.number}`;
  const [kind, detail] = Object.values(word);
  return detail === undefined ? `${kind}` : `${kind} ${JSON.stringify(detail)}`;
}

/** A typed array, an `arguments` and the like answer to these in their own ways, so they are looked up as any key is. */
export const KEYED_NAMES = new Set(['length', 'callee']);

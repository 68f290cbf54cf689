// What each operation can become, given what is known of its operands.
import { Operation } from '../../../firmware/compiled-format.ts';
import {
  type Constant,
  constant,
  isName,
  KEYED_NAMES,
  keyOfWord,
  type Literal,
  nameOf,
  raw,
} from '../ir/constants.ts';
import type { Value } from '../ir/ir.ts';
import type { Op } from '../ir/primitives.ts';
import { isWithin, mayBeBig, Type } from '../ir/types.ts';

/** Makes an instruction before the one that is being looked at. For a test, it takes that one's place. */
export type Make = (op: Op, ...operands: Value[]) => Value;

/** Gives the value to use instead, or how a test comes out, or nothing if the operation is to stay. */
type Rule = (operands: Value[], make: Make) => Value | boolean | undefined;

const isLiteral = (value: Value): value is Constant => value.op === 'constant' && 'literal' in value;
const bitsOf = (value: Value): number | undefined =>
  value.op === 'constant' && typeof value.word === 'number' ? value.word : undefined;

/** Works an operator out now if its operands are literals. */
const folding =
  (operator: (a: number, b: number) => Literal, otherwise?: Rule): Rule =>
  (operands, make) =>
    operands.every(isLiteral)
      ? constant(operator(...(operands.map(({ literal }) => literal) as [number, number])))
      : otherwise?.(operands, make);

/** With a constant on the left of an operator that commutes, it goes to the right. */
const commuting =
  (op: Op, requires = Type.Any | Type.Raw | Type.Mark): Rule =>
  ([a, b], make) =>
    a.op === 'constant' && b.op !== 'constant' && isWithin(a.type | b.type, requires)
      ? make(op, b, a)
      : undefined;

const rawOperator =
  (op: Op, operator: (a: number, b: number) => number, commutes: boolean): Rule =>
  ([a, b], make) => {
    const [x, y] = [bitsOf(a), bitsOf(b)];
    if (x !== undefined && y !== undefined) return raw(operator(x, y) | 0);
    if (op !== 'rawAnd' && y !== undefined && (commutes ? y : y & 31) === 0) return a;
    return commutes ? commuting(op)([a, b], make) : undefined;
  };

/** Unless both might be BigInts, a bitwise operator works on 32 plain bits. */
const onBits =
  (op: Op): Rule =>
  ([a, b], make) =>
    mayBeBig(a.type) && mayBeBig(b.type)
      ? undefined
      : make('fromInt32', make(op, make('toInt32', a), make('toInt32', b)));

/** How far operands are followed. */
const MAX_DEPTH = 6;

/** The most bits that a raw value has beside its sign, and whether it may be negative. */
function rangeOf(value: Value, depth = 0): { bits: number; isSigned: boolean } {
  const word = bitsOf(value);
  if (word !== undefined) return { bits: 32 - Math.clz32(word < 0 ? ~word : word), isSigned: word < 0 };
  if (value.op === 'untag') return { bits: 27, isSigned: true };
  const anything = { bits: 31, isSigned: true };
  if (value.op === 'constant' || !/^raw(And|Or|Xor|Shift)/.test(value.op) || depth > MAX_DEPTH)
    return anything;
  const [a, b] = value.operands.map((operand) => rangeOf(operand, depth + 1));
  const places = (bitsOf(value.operands[1]) ?? 0) & 31;
  if (value.op === 'rawShiftLeft')
    return places && a.bits + places <= 31 ? { ...a, bits: a.bits + places } : anything;
  if (value.op === 'rawShiftRight' && a.isSigned)
    return places ? { bits: 32 - places, isSigned: false } : anything;
  if (value.op.startsWith('rawShift')) return { ...a, bits: Math.max(a.bits - places, 0) };
  const masks = value.op === 'rawAnd' ? [a, b].filter(({ isSigned }) => !isSigned) : [];
  if (masks.length) return { bits: Math.min(...masks.map(({ bits }) => bits)), isSigned: false };
  return { bits: Math.max(a.bits, b.bits), isSigned: a.isSigned || b.isSigned };
}

const RAW_ARITHMETIC: Partial<Record<Op, Op>> = {
  add: 'rawAdd',
  subtract: 'rawSubtract',
  multiply: 'rawMultiply',
};
/** A double holds any whole number of so many bits, so its low 32 are those that plain arithmetic gives. */
const EXACT_BITS = 53;

/** The most bits that a number has beside its sign, if it is sure to be whole; or else Infinity. */
function wholeBitsOf(value: Value, depth = 0): number {
  if (value.op === 'constant')
    return Number.isInteger(value.literal)
      ? Math.ceil(Math.log2(Math.abs(value.literal as number) + 1))
      : Infinity;
  if (value.op === 'tag') return rangeOf(value.operands[0]).bits + 1;
  if (value.type === Type.Integer) return 28;
  if (value.op === 'fromInt32' || value.op === 'fromUint32') return 32;
  if (!(value.op in RAW_ARITHMETIC) || depth > MAX_DEPTH) return Infinity;
  const [a, b] = value.operands.map((operand) => wholeBitsOf(operand, depth + 1));
  return value.op === 'multiply' ? Math.max(a, 1) + Math.max(b, 1) : Math.max(a, b) + 1;
}

const strictEqual: Rule = ([a, b], make) => {
  if (isLiteral(a) && isLiteral(b)) return a.literal === b.literal;
  if (isWithin(a.type, Type.Unique) || isWithin(b.type, Type.Unique)) return make('same', a, b);
  if (b.type === Type.Integer) return make('same', make('canonical', a), b);
  return a.type === Type.Integer ? make('same', make('canonical', b), a) : undefined;
};

const comparing =
  (operator: (a: number, b: number) => boolean): Rule =>
  ([a, b]) =>
    isLiteral(a) && isLiteral(b) ? operator(a.literal as number, b.literal as number) : undefined;

const asText: Rule = ([value]) => (isWithin(value.type, Type.String | Type.Integer) ? value : undefined);
const ofInteger: Rule = ([value]) => (value.type === Type.Integer ? value : undefined);

const namedKey = (key: Value): string | undefined =>
  isLiteral(key) && typeof key.literal === 'string' && isName(key.literal) ? key.literal : undefined;

/** The rule of each operation that has one. */
export const RULES: Partial<Record<Op, Rule>> = {
  add: folding((a, b) => a + b, commuting('add', Type.Number)),
  subtract: folding((a, b) => a - b),
  multiply: folding((a, b) => a * b, commuting('multiply', Type.Any & ~Type.Object)),
  divide: folding((a, b) => a / b),
  remainder: folding((a, b) => a % b),
  negate: folding((a) => -a),
  increment: ([value, step], make) =>
    isWithin(value.type, Type.Number) ? make('add', value, step) : undefined,
  toNumber: ([value]) => (isWithin(value.type, Type.Number) ? value : undefined),
  canonical: ([value]) => (value.type & Type.Double ? undefined : value),
  checkInitialized: ([value]) => (value.type & Type.Mark ? undefined : value),
  toText: asText,
  sumText: asText,
  mathFloor: ofInteger,
  mathCeil: ofInteger,
  mathRound: ofInteger,
  mathTrunc: ofInteger,

  and: onBits('rawAnd'),
  or: onBits('rawOr'),
  xor: onBits('rawXor'),
  bitwise: ([a, b, operation], make) => {
    if (bitsOf(operation) === Operation.Not)
      return onBits('rawXor')([a, mayBeBig(a.type) ? a : constant(-1)], make);
    return onBits(bitsOf(operation) === Operation.ShiftLeft ? 'rawShiftLeft' : 'rawShiftRightSigned')(
      [a, b],
      make,
    );
  },
  toInt32: ([value], make) => {
    if (isLiteral(value)) return raw((value.literal as number) | 0);
    if (value.op === 'fromInt32' || value.op === 'fromUint32' || value.op === 'tag') return value.operands[0];
    if (value.type === Type.Integer) return make('untag', value);
    if (wholeBitsOf(value) > EXACT_BITS) return undefined;
    return make(RAW_ARITHMETIC[value.op]!, ...value.operands.map((operand) => make('toInt32', operand)));
  },
  untag: ([value]) => (isLiteral(value) ? raw(value.literal as number) : undefined),
  fromInt32: ([bits], make) => {
    if (bitsOf(bits) !== undefined) return constant(bitsOf(bits));
    return rangeOf(bits).bits <= 27 ? make('tag', bits) : undefined;
  },
  fromUint32: ([bits], make) => {
    if (bitsOf(bits) !== undefined) return constant(bitsOf(bits)! >>> 0);
    return rangeOf(bits).isSigned ? undefined : make('fromInt32', bits);
  },
  rawAnd: rawOperator('rawAnd', (a, b) => a & b, true),
  rawOr: rawOperator('rawOr', (a, b) => a | b, true),
  rawXor: rawOperator('rawXor', (a, b) => a ^ b, true),
  rawShiftLeft: rawOperator('rawShiftLeft', (a, b) => a << b, false),
  rawShiftRight: rawOperator('rawShiftRight', (a, b) => a >>> b, false),
  rawShiftRightSigned: rawOperator('rawShiftRightSigned', (a, b) => a >> b, false),

  strictEqual,
  looseEqual: ([a, b], make) => {
    const areAlike = [Type.Number, Type.String, Type.Boolean].some((type) => isWithin(a.type | b.type, type));
    return areAlike ? make('strictEqual', a, b) : undefined;
  },
  same: ([a, b], make) => {
    if (a.op === 'constant' && b.op === 'constant') return keyOfWord(a.word) === keyOfWord(b.word);
    return a.type & b.type ? commuting('same')([a, b], make) : false;
  },
  less: comparing((a, b) => a < b),
  lessOrEqual: comparing((a, b) => a <= b),
  greater: comparing((a, b) => a > b),
  greaterOrEqual: comparing((a, b) => a >= b),
  truthy: ([value], make) => {
    if (isLiteral(value)) return Boolean(value.literal);
    if (value.type === Type.Object) return true;
    return isWithin(value.type, Type.Boolean | Type.Undefined | Type.Null)
      ? make('same', value, constant(true))
      : undefined;
  },
  isInteger: ([{ type }]) => (type === Type.Integer ? true : type & Type.Integer ? undefined : false),

  getElement: ([object, key], make) => {
    const name = namedKey(key);
    if (name === 'length') return make('length', object);
    return name === undefined || KEYED_NAMES.has(name) ? undefined : make('get', object, nameOf(name));
  },
  setElement: ([object, key, value], make) => {
    const name = namedKey(key);
    return name === undefined || KEYED_NAMES.has(name) ? undefined : make('set', object, nameOf(name), value);
  },
};

// The instructions that the compiler emits, from section A6.7 of the ARMv6-M Architecture Reference Manual.

/** Where an operand goes: its lowest bit, its count of bits, and the unit that it is counted in. */
type Field = readonly [shift: number, bits: number, unit?: number];

const [R0, R3, R6, R8]: Field[] = [0, 3, 6, 8].map((shift) => [shift, 3]);
const BYTE: Field = [0, 8];
const ofTwo = (name: string, base: number) => [`${name} r%, r%`, base, R0, R3] as const;
const ofThree = (name: string, base: number) => [`${name} r%, r%, r%`, base, R0, R3, R6] as const;
const withByte = (name: string, base: number) => [`${name} r%, #%`, base, R8, BYTE] as const;
const shift = (name: string, base: number) => [`${name} r%, r%, #%`, base, R0, R3, [6, 5] as Field] as const;

/** Each form's text as GNU `as` takes it, its fixed bits, and its fields. */
export const FORMS = {
  move: ofTwo('movs', 0x0000),
  moveByte: withByte('movs', 0x2000),
  fromHigh: ['mov r%, r%', 0x4600, R0, [3, 4]],
  add: ofThree('adds', 0x1800),
  subtract: ofThree('subs', 0x1a00),
  addSmall: ['adds r%, r%, #%', 0x1c00, R0, R3, R6],
  subtractSmall: ['subs r%, r%, #%', 0x1e00, R0, R3, R6],
  addByte: withByte('adds', 0x3000),
  subtractByte: withByte('subs', 0x3800),
  shiftLeft: shift('lsls', 0x0000),
  shiftRight: shift('lsrs', 0x0800),
  shiftRightSigned: shift('asrs', 0x1000),
  and: ofTwo('ands', 0x4000),
  xor: ofTwo('eors', 0x4040),
  shiftLeftBy: ofTwo('lsls', 0x4080),
  shiftRightBy: ofTwo('lsrs', 0x40c0),
  shiftRightSignedBy: ofTwo('asrs', 0x4100),
  compare: ofTwo('cmp', 0x4280),
  compareByte: withByte('cmp', 0x2800),
  compareStack: ['cmp sp, r%', 0x4585, [3, 4]],
  or: ofTwo('orrs', 0x4300),
  multiply: ofTwo('muls', 0x4340),
  load: ['ldr r%, [r%, #%]', 0x6800, R0, R3, [6, 5, 4]],
  loadByte: ['ldrb r%, [r%, #%]', 0x7800, R0, R3, [6, 5]],
  loadIndexed: ['ldr r%, [r%, r%]', 0x5800, R0, R3, R6],
  loadByteIndexed: ['ldrb r%, [r%, r%]', 0x5c00, R0, R3, R6],
  loadSignedByteIndexed: ['ldrsb r%, [r%, r%]', 0x5600, R0, R3, R6],
  loadHalfIndexed: ['ldrh r%, [r%, r%]', 0x5a00, R0, R3, R6],
  loadSignedHalfIndexed: ['ldrsh r%, [r%, r%]', 0x5e00, R0, R3, R6],
  store: ['str r%, [r%, #%]', 0x6000, R0, R3, [6, 5, 4]],
  storeIndexed: ['str r%, [r%, r%]', 0x5000, R0, R3, R6],
  storeByteIndexed: ['strb r%, [r%, r%]', 0x5400, R0, R3, R6],
  storeHalfIndexed: ['strh r%, [r%, r%]', 0x5200, R0, R3, R6],
  loadLiteral: ['ldr r%, [pc, #%]', 0x4800, R8, [0, 8, 4]],
  loadLocal: ['ldr r%, [sp, #%]', 0x9800, R8, [0, 8, 4]],
  storeLocal: ['str r%, [sp, #%]', 0x9000, R8, [0, 8, 4]],
  addressOfLocal: ['add r%, sp, #%', 0xa800, R8, [0, 8, 4]],
  growStack: ['sub sp, #%', 0xb080, [0, 7, 4]],
  shrinkStack: ['add sp, #%', 0xb000, [0, 7, 4]],
} as const satisfies Record<string, readonly [string, number, ...Field[]]>;

/** The name of a form. */
export type Form = keyof typeof FORMS;

/** In the order of their codes. Each even one is followed by its opposite. */
export const CONDITIONS = [
  'eq',
  'ne',
  'cs',
  'cc',
  'mi',
  'pl',
  'vs',
  'vc',
  'hi',
  'ls',
  'ge',
  'lt',
  'gt',
  'le',
] as const;

/** What a branch asks of the flags. */
export type Condition = (typeof CONDITIONS)[number];

/** The condition that holds when this one does not. */
export const opposite = (condition: Condition): Condition => CONDITIONS[CONDITIONS.indexOf(condition) ^ 1];

/** An instruction's halfword. An operand that does not fit is a fault of the compiler. */
export function encode(form: Form, operands: number[]): number {
  const [text, base, ...fields] = FORMS[form] as readonly [string, number, ...Field[]];
  return fields.reduce((bits, [lowest, count, unit = 1], index) => {
    const value = operands[index] / unit;
    if (!Number.isInteger(value) || value >>> count) throw new Error(`${operands} do not fit in ${text}`);
    return bits | (value << lowest);
  }, base);
}

const maskOf = (registers: number[]): number => registers.reduce((mask, one) => mask | (1 << one), 0);

/** Pushes low registers and lr. */
export const encodePush = (registers: number[]): number => 0xb500 | maskOf(registers);

/** Pops low registers and pc. */
export const encodePop = (registers: number[]): number => 0xbd00 | maskOf(registers);

/** A branch by so many bytes from its own address: up to 256 with a condition, and 2,048 without. */
export function encodeBranch(distance: number, condition?: Condition): number {
  const halfwords = (distance - 4) >> 1;
  return condition
    ? 0xd000 | (CONDITIONS.indexOf(condition) << 8) | (halfwords & 0xff)
    : 0xe000 | (halfwords & 0x7ff);
}

/** The halfwords of a `bl` by up to 4 MB from its own address. */
export function encodeCall(distance: number): [number, number] {
  const halfwords = (distance - 4) >> 1;
  return [0xf000 | ((halfwords >> 11) & 0x7ff), 0xf800 | (halfwords & 0x7ff)];
}

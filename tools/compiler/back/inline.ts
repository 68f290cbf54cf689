// The operations that have code of their own. One that gives `false` is left to its helper after all.
import { ObjectKind, State, Word } from '../../../firmware/compiled-format.ts';
import type { Link } from '../ir/constants.ts';
import type { Op } from '../ir/primitives.ts';
import { Type } from '../ir/types.ts';
import { Label } from '../thumb/assembler.ts';
import type { Condition, Form } from '../thumb/encode.ts';
import { Fixed, type Machine } from './machine.ts';

type Inline = (machine: Machine) => false | void;

/** Byte offsets in an object, and in a function and an array. */
const enum ObjectField {
  Kind = 2,
  Scope = 16,
  Self = 24,
  Shape = 20,
}
const OBJECT_TAG = 3;
/** The shape of an array that has no holes. */
const DENSE = 0xf1;

const isByte = (word: number | undefined): word is number => word !== undefined && word >>> 8 === 0;

/** Flash is slow until it is cached, so only a loop is worth the longer code. */
const mayBeIntegersInLoop = ({ instruction: { block, operands } }: Machine): boolean =>
  block.loop !== undefined && operands.every(({ type }) => type & Type.Integer);

/** Sets Z if all operands are integers, unless that is known. It gives whether it emitted a test. */
function testIntegers(machine: Machine): boolean {
  const [first, second] = machine.instruction.operands.flatMap(({ type }, index) =>
    type === Type.Integer ? [] : [machine.operand(index)],
  );
  if (first === undefined) return false;
  if (second !== undefined) {
    machine.emit('move', 3, first);
    machine.emit('or', 3, second);
  }
  machine.emit('shiftLeft', 3, second === undefined ? first : 3, 28);
  return true;
}

/** Makes the result in a register, and then takes the helper's instead unless the flags meet what `fast` gives. */
function guarded(machine: Machine, fast: (target: number, slow: Label) => Condition): void {
  const [target, slow, done] = [machine.spareTarget, new Label(), new Label()];
  machine.branch(done, fast(target, slow));
  machine.bind(slow);
  machine.callHelper();
  machine.copy(target, 0);
  machine.bind(done);
  machine.result(target);
}

const sum =
  (form: 'add' | 'subtract'): Inline =>
  (machine) => {
    if (!mayBeIntegersInLoop(machine)) return false;
    const [a, word] = [machine.operand(0), machine.word(1)];
    const b = word !== undefined && isByte(Math.abs(word)) ? undefined : machine.operand(1);
    guarded(machine, (target, slow) => {
      if (testIntegers(machine)) machine.branch(slow, 'ne');
      if (b !== undefined) {
        machine.emit(form, target, a, b);
      } else {
        machine.copy(target, a);
        machine.emit(word! < 0 === (form === 'add') ? 'subtractByte' : 'addByte', target, Math.abs(word!));
      }
      return 'vc';
    });
  };

/** By a positive constant, which gives no -0. The other factor must leave room for its bits. */
const multiply: Inline = (machine) => {
  const factor = (machine.word(1) ?? 0) >> 4;
  if (!mayBeIntegersInLoop(machine) || factor <= 0 || factor >= 1 << 16) return false;
  const a = machine.operand(0);
  guarded(machine, (target, slow) => {
    if (testIntegers(machine)) machine.branch(slow, 'ne');
    machine.number(target, factor);
    machine.emit('multiply', target, a);
    machine.emit('shiftRightSigned', 3, a, Math.clz32(factor) - 1);
    machine.emit('addByte', 3, 1);
    machine.emit('compareByte', 3, 1);
    return 'ls';
  });
};

const compareWords: Inline = (machine) => {
  const [a, word] = [machine.operand(0), machine.word(1)];
  if (isByte(word)) machine.emit('compareByte', a, word);
  else machine.emit('compare', a, machine.operand(1));
};

const comparison: Inline = (machine) => {
  const areIntegers = machine.instruction.operands.every(({ type }) => type === Type.Integer);
  if (areIntegers) return compareWords(machine);
  if (!mayBeIntegersInLoop(machine)) return false;
  const [fast, done] = [new Label(), new Label()];
  testIntegers(machine);
  machine.branch(fast, 'eq');
  machine.callHelper();
  machine.branch(done);
  machine.bind(fast);
  compareWords(machine);
  machine.bind(done);
};

/** An instruction with one operand and a constant. */
const unary =
  (form: Form, constant: number): Inline =>
  (machine) => {
    machine.emit(form, machine.target, machine.operand(0), constant);
    machine.result(machine.target);
  };

/** An instruction that works in place on its first operand. */
function inPlace(machine: Machine, form: Form, a: number, b: number): void {
  const target = machine.target === b ? 2 : machine.target;
  machine.copy(target, a);
  machine.emit(form, target, b);
  machine.result(target);
}

const logic =
  (form: Form): Inline =>
  (machine) =>
    inPlace(machine, form, machine.operand(0), machine.operand(1));

const shift =
  (form: 'shiftLeft' | 'shiftRight' | 'shiftRightSigned'): Inline =>
  (machine) => {
    const places = machine.word(1);
    if (places !== undefined) return unary(places & 31 ? form : 'shiftLeft', places & 31)(machine);
    machine.emit('moveByte', 3, 31);
    machine.emit('and', 3, machine.operand(1));
    inPlace(machine, `${form}By`, machine.operand(0), 3);
  };

/** Sets Z for an object of a kind. `further` may test more of it, given the register that has its address. */
const hasKind =
  (kind: ObjectKind, further?: (machine: Machine, object: number) => void): Inline =>
  (machine) => {
    const done = new Label();
    machine.emit('subtractSmall', 3, machine.operand(0), OBJECT_TAG);
    machine.emit('shiftLeft', 2, 3, 29);
    machine.branch(done, 'ne');
    machine.emit('loadByte', 2, 3, ObjectField.Kind);
    machine.emit('compareByte', 2, kind);
    if (further) machine.branch(done, 'ne');
    further?.(machine, 3);
    machine.bind(done);
  };

const ofThree =
  (form: 'add' | 'subtract'): Inline =>
  (machine) => {
    machine.emit(form, machine.target, machine.operand(0), machine.operand(1));
    machine.result(machine.target);
  };

/** The code of each operation that has any. That of a test leaves the flags. */
export const INLINE: Partial<Record<Op, Inline>> = {
  read: (machine) => machine.result(machine.allocation.homes.get(machine.instruction.local!)!),
  write: (machine) =>
    machine.copy(machine.allocation.homes.get(machine.instruction.local!)!, machine.operand(0)),
  found: (machine) => machine.result(machine.operand(0)),
  checkInitialized: (machine) => {
    const [value, done] = [machine.operand(0), new Label()];
    machine.emit('compareByte', value, Word.Uninitialized);
    machine.branch(done, 'ne');
    machine.helper('jsUninitialized');
    machine.bind(done);
    machine.result(value);
  },

  add: sum('add'),
  increment: sum('add'),
  subtract: sum('subtract'),
  multiply,
  same: compareWords,
  strictEqual: comparison,
  less: comparison,
  lessOrEqual: comparison,
  greater: comparison,
  greaterOrEqual: comparison,
  isInteger: (machine) => machine.emit('shiftLeft', 3, machine.operand(0), 28),
  isPlainArray: hasKind(ObjectKind.Array),
  isDenseArray: hasKind(ObjectKind.Array, (machine, array) => {
    machine.emit('load', 2, array, ObjectField.Shape);
    machine.emit('compareByte', 2, DENSE);
  }),
  isMap: hasKind(ObjectKind.Map),
  isSet: hasKind(ObjectKind.Set),
  hasOwnBuiltIns: (machine) => {
    machine.emit('fromHigh', 0, Fixed.State);
    machine.emit('load', 0, 0, State.BuiltInsChanged);
    machine.emit('compareByte', 0, 0);
  },
  argument: (machine) => {
    machine.emit('shiftRight', 3, machine.operand(1), 2);
    machine.emit('loadIndexed', machine.target, machine.operand(0), 3);
    machine.result(machine.target);
  },
  canonical: (machine) => {
    const [value, done] = [machine.operand(0), new Label()];
    machine.copy(0, value);
    machine.emit('subtractSmall', 3, 0, 2);
    machine.emit('shiftLeft', 3, 3, 29);
    machine.branch(done, 'ne');
    machine.helper('jsCanonical');
    machine.bind(done);
    machine.result(0);
  },

  toInt32: (machine) => {
    if (!mayBeIntegersInLoop(machine)) return false;
    const value = machine.operand(0);
    guarded(machine, (target) => {
      machine.emit('shiftRightSigned', target, value, 4);
      machine.emit('shiftLeft', 3, value, 28);
      return 'eq';
    });
  },
  fromInt32: (machine) => {
    if (!machine.instruction.block.loop) return false;
    const bits = machine.operand(0);
    guarded(machine, (target) => {
      machine.emit('shiftLeft', target, bits, 4);
      machine.emit('shiftRightSigned', 3, target, 4);
      machine.emit('compare', 3, bits);
      return 'eq';
    });
  },
  untag: unary('shiftRightSigned', 4),
  tag: unary('shiftLeft', 4),
  rawAdd: ofThree('add'),
  rawSubtract: ofThree('subtract'),
  rawMultiply: logic('multiply'),
  rawAnd: logic('and'),
  rawOr: logic('or'),
  rawXor: logic('xor'),
  rawShiftLeft: shift('shiftLeft'),
  rawShiftRight: shift('shiftRight'),
  rawShiftRightSigned: shift('shiftRightSigned'),

  topScope: (machine) => {
    machine.emit('fromHigh', 0, Fixed.State);
    machine.emit('load', machine.target, 0, State.TopScope);
    machine.result(machine.target);
  },
  scopeOf: (machine) => {
    machine.emit('load', 0, machine.operand(0), ObjectField.Scope);
    machine.emit('shiftRight', 0, 0, 3);
    machine.emit('shiftLeft', 0, 0, 3);
    machine.result(0);
  },
  selfSlotOf: (machine) => {
    machine.copy(0, machine.operand(0));
    machine.emit('addByte', 0, ObjectField.Self);
    machine.result(0);
  },
  callDirectly: (machine) => {
    machine.passOperands(1);
    machine.emit('addressOfLocal', 2, 0);
    machine.call((machine.instruction.operands[0] as { word: Link }).word);
    machine.result(0);
  },
};

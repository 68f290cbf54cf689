// Variables, arguments and direct calls.
import { State, Word } from '../../../firmware/compiled-format.ts';
import type { Link } from '../ir/constants.ts';
import type { Op } from '../ir/primitives.ts';
import { Type } from '../ir/types.ts';
import { Fixed, type Inline, type Machine } from './machine.ts';

/** Byte offsets in a function object. */
const enum FunctionField {
  Scope = 16,
  Self = 24,
}

/** The furthest that a load reaches past its register. */
const MAX_LOAD_OFFSET = 124;

/** Leaves the address of a top-level variable in r3. It changes r2. */
function topSlot(machine: Machine): void {
  const offset = machine.word(0)!;
  machine.emit('fromHigh', 3, Fixed.TopSlots);
  if (offset <= MAX_LOAD_OFFSET) return machine.emit('load', 3, 3, offset);
  machine.number(2, offset);
  machine.emit('loadIndexed', 3, 3, 2);
}

/** An integer or an object has no owner, and shows that the variable has been given a value. */
const loadTop: Inline = (machine) => {
  if (!machine.isBusy) return false;
  const { target } = machine;
  const isObject = machine.allocation.isUsedAsObject(machine.instruction);
  machine.tryInPlace(target, (slow) => {
    topSlot(machine);
    machine.emit('load', target, 3, 0);
    if (isObject) machine.emit('subtractSmall', 3, target, 3);
    machine.emit('shiftLeft', 3, isObject ? 3 : target, isObject ? 29 : 28);
    machine.branch(slow, 'ne');
  });
};

/** For one integer over another. */
const storeTop: Inline = (machine) => {
  if (!machine.isBusy || !(machine.instruction.operands[1].type & Type.Integer)) return false;
  const value = machine.operand(1);
  machine.tryInPlace(undefined, (slow) => {
    topSlot(machine);
    machine.emit('load', 2, 3, 0);
    machine.emit('or', 2, value);
    machine.emit('shiftLeft', 2, 2, 28);
    machine.branch(slow, 'ne');
    machine.emit('store', value, 3, 0);
  });
};

/** The code of each. */
export const FRAMES: Partial<Record<Op, Inline>> = {
  read: (machine) => machine.result(machine.allocation.homes.get(machine.instruction.local!)!),
  write: (machine) =>
    machine.copy(machine.allocation.homes.get(machine.instruction.local!)!, machine.operand(0)),
  loadTop,
  loadFixedTop: loadTop,
  peekFixedTop: loadTop,
  storeTop,
  found: (machine) => machine.result(machine.operand(0)),
  checkInitialized: (machine) => {
    const value = machine.operand(0);
    machine.emit('compareByte', value, Word.Uninitialized);
    machine.branch(
      machine.aside(() => machine.helper('jsUninitialized')),
      'eq',
    );
    machine.result(value);
  },
  hasOwnBuiltIns: (machine) => {
    machine.emit('fromHigh', 0, Fixed.State);
    machine.emit('load', 0, 0, State.BuiltInsChanged);
    machine.emit('compareByte', 0, 0);
  },
  topScope: (machine) => {
    machine.emit('fromHigh', 0, Fixed.State);
    machine.emit('load', machine.target, 0, State.TopScope);
    machine.result(machine.target);
  },
  scopeOf: (machine) => {
    machine.emit('load', 0, machine.operand(0), FunctionField.Scope);
    machine.emit('shiftRight', 0, 0, 3);
    machine.emit('shiftLeft', 0, 0, 3);
    machine.result(0);
  },
  selfSlotOf: (machine) => {
    machine.copy(0, machine.operand(0));
    machine.emit('addByte', 0, FunctionField.Self);
    machine.result(0);
  },
  argument: (machine) => {
    machine.emit('shiftRight', 3, machine.operand(1), 2);
    machine.emit('loadIndexed', machine.target, machine.operand(0), 3);
    machine.result(machine.target);
  },
  callDirectly: (machine) => {
    machine.passOperands(1);
    machine.emit('addressOfLocal', 2, 0);
    machine.call((machine.instruction.operands[0] as { word: Link }).word);
    machine.result(0);
  },
};

// Variables, arguments and direct calls.
import { State, Word } from '../../../firmware/compiled-format.ts';
import type { Link } from '../ir/constants.ts';
import type { Op } from '../ir/primitives.ts';
import { Fixed, type Inline } from './machine.ts';

/** Byte offsets in a function object. */
const enum FunctionField {
  Scope = 16,
  Self = 24,
}

/** The code of each. */
export const FRAMES: Partial<Record<Op, Inline>> = {
  read: (machine) => machine.result(machine.allocation.homes.get(machine.instruction.local!)!),
  write: (machine) =>
    machine.copy(machine.allocation.homes.get(machine.instruction.local!)!, machine.operand(0)),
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

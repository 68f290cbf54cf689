// Tests of an object's kind. Where the code is busy, the kind of array that an operation expects is tried in place.
import { ObjectKind, Word } from '../../../firmware/compiled-format.ts';
import type { Op } from '../ir/primitives.ts';
import { Type } from '../ir/types.ts';
import { Label } from '../thumb/assembler.ts';
import type { Form } from '../thumb/encode.ts';
import type { Inline, Machine } from './machine.ts';

/** Byte offsets in the engine's objects: any, an array, a typed array, and a buffer. */
const enum Field {
  Kind = 2,
  Elements = 8,
  Length = 16,
  Shape = 20,
  Buffer = 20,
  ViewOffset = 24,
  ViewLength = 28,
  ByteCount = 20,
  Bytes = 24,
}
const OBJECT_TAG = 3;
/** The shape of an array that has no holes. */
const DENSE = 0xf1;

/** By the engine's number for a typed array's elements, as far as they are integers: how they are read and written. */
const TYPED: [shift: number, load: Form, store?: Form][] = [
  [0, 'loadSignedByteIndexed', 'storeByteIndexed'],
  [0, 'loadByteIndexed', 'storeByteIndexed'],
  [0, 'loadByteIndexed'],
  [1, 'loadSignedHalfIndexed', 'storeHalfIndexed'],
  [1, 'loadHalfIndexed', 'storeHalfIndexed'],
  [2, 'loadIndexed', 'storeIndexed'],
];

/** Leaves the first operand's address in `object`, and the flags as comparing its kind does. Another value branches. */
function compareKind(machine: Machine, kind: ObjectKind, [object, spare]: number[], label: Label): void {
  machine.emit('subtractSmall', object, machine.operand(0, object), OBJECT_TAG);
  machine.emit('shiftLeft', spare, object, 29);
  machine.branch(label, 'ne');
  machine.emit('loadByte', spare, object, Field.Kind);
  machine.emit('compareByte', spare, kind);
}

const hasKind =
  (kind: ObjectKind, isDense = false): Inline =>
  (machine) => {
    const done = new Label();
    compareKind(machine, kind, [3, 2], done);
    if (isDense) {
      machine.branch(done, 'ne');
      machine.emit('load', 2, 3, Field.Shape);
      machine.emit('compareByte', 2, DENSE);
    }
    machine.bind(done);
  };

/** The layout of a kind of array, unless its elements are fractions or too large for a word. */
function layoutOf(kind: ObjectKind) {
  const bits = kind - ObjectKind.Typed;
  const isTyped = kind !== ObjectKind.Array;
  const [shift, load, store] = isTyped ? (TYPED[bits & 15] ?? []) : TYPED[5];
  const [isView, isExternal] = [ObjectKind.View, ObjectKind.External].map(
    (bit) => isTyped && Boolean(bits & bit),
  );
  return load && { kind, isTyped, isView, isExternal, shift, load, store };
}
type Layout = NonNullable<ReturnType<typeof layoutOf>>;

/** Leaves an array's length in `spare`, times the size of an element unless it is told, and gives the power of two that is. */
function loadLength(machine: Machine, layout: Layout, [object, spare]: number[], slow: Label): number {
  compareKind(machine, layout.kind, [object, spare], slow);
  machine.branch(slow, 'ne');
  if (!layout.isTyped || layout.isView) {
    machine.emit('load', spare, object, layout.isView ? Field.ViewLength : Field.Length);
    return 0;
  }
  machine.emit('load', object, object, Field.Buffer);
  machine.emit('subtractByte', object, OBJECT_TAG);
  machine.emit('load', spare, object, Field.ByteCount);
  return layout.shift;
}

/** The index's register, after checking it against the length in `spare`, which counts in 2 to the `unit`. A small constant has none. */
function checkIndex(
  machine: Machine,
  unit: number,
  [spare, third]: number[],
  slow: Label,
): number | undefined {
  const known = machine.word(1)! >>> 4;
  const index = machine.word(1) !== undefined && known < 64 ? undefined : machine.operand(1, third);
  if (index === undefined) {
    machine.emit('compareByte', spare, known << unit);
  } else {
    machine.emit('shiftLeft', spare, spare, 4 - unit);
    machine.emit('compare', spare, index);
  }
  machine.branch(slow, 'ls');
  if (machine.instruction.operands[1].type !== Type.Integer) {
    machine.emit('shiftLeft', spare, index!, 28);
    machine.branch(slow, 'ne');
  }
  return index;
}

/** Leaves the address of the elements in the first of the registers, and the offset of the one wanted in the second. */
function locate(machine: Machine, layout: Layout, registers: number[], slow: Label): void {
  const [object, spare, third] = registers;
  let index;
  if (!layout.isTyped) {
    index = checkIndex(machine, loadLength(machine, layout, registers, slow), [spare, third], slow);
    machine.emit('load', object, object, Field.Elements);
  } else {
    let owner = machine.operand(machine.instruction.operands.length - 1, object);
    machine.emit('load', spare, owner, layout.isView ? Field.ViewLength : Field.ByteCount);
    index = checkIndex(machine, layout.isView ? 0 : layout.shift, [spare, third], slow);
    if (layout.isView) {
      machine.emit('load', spare, owner, Field.ViewOffset);
      machine.emit('load', object, owner, Field.Buffer);
      machine.emit('subtractByte', object, OBJECT_TAG);
      owner = object;
    }
    if (layout.isExternal) {
      machine.emit('load', object, owner, Field.Bytes);
    } else {
      machine.copy(object, owner);
      machine.emit('addByte', object, Field.Bytes);
    }
    if (layout.isView) machine.emit('add', object, object, spare);
  }
  if (index === undefined) machine.number(spare, (machine.word(1)! >>> 4) << layout.shift);
  else machine.emit('shiftRight', spare, index, 4 - layout.shift);
}

const openTyped: Inline = (machine) => {
  const [layout, registers, { target }] = [layoutOf(machine.word(1)!)!, machine.spares, machine];
  const [object] = registers;
  machine.tryInPlace(target, (slow) => {
    compareKind(machine, layout.kind, registers, slow);
    machine.branch(slow, 'ne');
    if (layout.isView) return machine.copy(target, object);
    machine.emit('load', object, object, Field.Buffer);
    machine.emit('subtractSmall', target, object, OBJECT_TAG);
  });
};

/** The layout to try for the instruction, if trying is worth the longer code. */
function expectedLayout({ instruction: { expects, operands }, isBusy }: Machine): Layout | undefined {
  const mayFit = operands[0].type & Type.Object && (operands[1]?.type ?? Type.Integer) & Type.Integer;
  return (isBusy && mayFit && expects && layoutOf(expects)) || undefined;
}

/** The same for an element. A typed array is tried only if it has been opened. */
function elementLayout(machine: Machine): Layout | undefined {
  const layout = expectedLayout(machine);
  return layout?.isTyped && machine.instruction.operands.at(-1)!.op !== 'openTyped' ? undefined : layout;
}

const getBits: Inline = (machine) => {
  const [layout, registers, { target }] = [layoutOf(machine.instruction.expects!)!, machine.spares, machine];
  const slowly = (): void => {
    machine.callHelper('getElement');
    machine.helper('jsToInt32');
  };
  machine.tryInPlace(
    target,
    (slow) => {
      locate(machine, layout, registers, slow);
      machine.emit(layout.load, target, registers[0], registers[1]);
    },
    slowly,
  );
};

const setBits: Inline = (machine) => {
  const [layout, registers] = [layoutOf(machine.instruction.expects!)!, machine.spares];
  machine.tryInPlace(undefined, (slow) => {
    locate(machine, layout, registers, slow);
    machine.emit(layout.store!, machine.operand(2, registers[2]), registers[0], registers[1]);
  });
};

const getElement: Inline = (machine) => {
  const layout = elementLayout(machine);
  if (!layout) return false;
  const [registers, { target }] = [machine.spares, machine];
  const [value, spare, third] = registers;
  machine.tryInPlace(target, (slow) => {
    locate(machine, layout, registers, slow);
    machine.emit(layout.load, value, value, spare);
    if (layout.isTyped && layout.shift === 2) {
      machine.emit('shiftLeft', spare, value, 4);
      machine.emit('shiftRightSigned', third, spare, 4);
      machine.emit('compare', third, value);
      machine.branch(slow, 'ne');
    }
    if (layout.isTyped) return machine.emit('shiftLeft', target, value, 4);

    // An object or an integer, of which the likelier is tried first.
    const tests = [
      () => machine.emit('shiftLeft', spare, value, 28),
      () => (
        machine.emit('subtractSmall', spare, value, OBJECT_TAG),
        machine.emit('shiftLeft', spare, spare, 29)
      ),
    ];
    const [first, second] = machine.allocation.isUsedAsObject(machine.instruction) ? tests.reverse() : tests;
    const fits = new Label();
    const otherwise = machine.aside(() => {
      second();
      machine.branch(fits, 'eq');
      machine.branch(slow);
    });
    first();
    machine.branch(otherwise, 'ne');
    machine.bind(fits);
    machine.copy(target, value);
  });
};

/** As `unlessAmong UNOWNED` in firmware/compiled/macros.h. */
function unlessUnowned(machine: Machine, value: number, spare: number, label: Label): void {
  machine.number(spare, 0x94949494);
  machine.emit('rotateBy', spare, value);
  machine.branch(label, 'pl');
}

const setElement: Inline = (machine) => {
  const layout = elementLayout(machine);
  const { type } = machine.instruction.operands[2];
  if (!layout?.store || !(type & (layout.isTyped ? Type.Integer : ~Type.Double))) return false;
  const registers = machine.spares;
  const [elements, offset, third] = registers;
  machine.tryInPlace(undefined, (slow) => {
    locate(machine, layout, registers, slow);
    if (layout.isTyped) {
      if (type !== Type.Integer) {
        machine.emit('shiftLeft', third, machine.operand(2, third), 28);
        machine.branch(slow, 'ne');
      }
      machine.emit('shiftRightSigned', third, machine.operand(2, third), 4);
      return machine.emit(layout.store!, third, elements, offset);
    }
    // Neither the old value nor the new may have an owner.
    machine.emit('add', elements, elements, offset);
    machine.emit('load', offset, elements, 0);
    machine.emit('compareByte', offset, Word.Hole);
    machine.branch(slow, 'eq');
    const mayPoint = type & (Type.Object | Type.String);
    if (mayPoint) unlessUnowned(machine, offset, third, slow);
    const value = machine.operand(2, third);
    if (mayPoint) {
      unlessUnowned(machine, value, offset, slow);
    } else {
      machine.emit('or', offset, value);
      machine.emit('shiftLeft', offset, offset, 29);
      machine.branch(slow, 'ne');
    }
    machine.emit('store', value, elements, 0);
  });
};

/** The code of each. */
export const ELEMENTS: Partial<Record<Op, Inline>> = {
  isPlainArray: hasKind(ObjectKind.Array),
  isDenseArray: hasKind(ObjectKind.Array, true),
  isSimple: hasKind(ObjectKind.Simple),
  isMap: hasKind(ObjectKind.Map),
  isSet: hasKind(ObjectKind.Set),
  isNew: (machine) => machine.emit('compareByte', machine.operand(0), Word.Empty),
  openTyped,
  getElement,
  setElement,
  getBits,
  setBits,
  length: (machine) => {
    const layout = expectedLayout(machine);
    if (!layout) return false;
    const [registers, { target }] = [machine.spares, machine];
    machine.tryInPlace(target, (slow) =>
      machine.emit('shiftLeft', target, registers[1], 4 - loadLength(machine, layout, registers, slow)),
    );
  },
  arrayLength: (machine) => {
    machine.emit('subtractSmall', 3, machine.operand(0), OBJECT_TAG);
    machine.emit('load', 3, 3, Field.Length);
    machine.emit('shiftLeft', machine.target, 3, 4);
    machine.result(machine.target);
  },
};

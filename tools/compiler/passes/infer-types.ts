import { type Graph, instructionsOf } from '../ir/ir.ts';
import { primitive } from '../ir/primitives.ts';
import { Type } from '../ir/types.ts';

/** Gives each value the least type that is sure to hold. */
export function inferTypes(graph: Graph): void {
  const dependent = instructionsOf(graph).filter((instruction) => {
    const { type } = primitive(instruction.op);
    instruction.type = typeof type === 'function' ? Type.None : type;
    return typeof type === 'function';
  });
  for (let hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (const instruction of dependent) {
      const types = instruction.operands.map(({ type }) => type);
      if (instruction.op !== 'phi' && types.includes(Type.None)) continue;
      const type = instruction.type | (primitive(instruction.op).type as (types: Type[]) => Type)(types);
      hasChanged ||= type !== instruction.type;
      instruction.type = type;
    }
  }
  // What is left depends on something that always throws.
  for (const instruction of dependent) instruction.type ||= Type.Any;
}

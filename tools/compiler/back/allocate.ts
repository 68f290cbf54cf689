// Gives each value a home. r4 to r7 outlast every helper, so they go to the busiest values, and the rest lie in the frame.
import { type Graph, type Instruction, instructionsOf, type Local, type Value } from '../ir/ir.ts';
import { primitive } from '../ir/primitives.ts';
import { conflictsOf } from './liveness.ts';

/** A register's number, or `FRAME` plus the offset of a word from the stack pointer. */
export type Home = number;
/** See `Home`. */
export const FRAME = 16;

/** Where everything of a function lies. The frame has the arguments of calls, then values, then records. */
export interface Allocation {
  /** A value that is never used has none. One that only the next instruction uses has r0. */
  homes: Map<Value | Local, Home>;
  /** Those that the function must save. */
  registers: number[];
  recordsOffset: number;
  /** With the saved registers and the return address, it is a multiple of 8. */
  frameBytes: number;
  isUsedAsObject(value: Value): boolean;
}

const REGISTERS = [4, 5, 6, 7];
/** How often a loop is taken to go round. */
const ROUNDS = 8;
const GIVEN = new Set(['callee', 'self', 'argumentsAddress', 'argumentCount', 'parameter', 'phi']);

/** Values that are to share a home. */
interface Group {
  members: Value[];
  weight: number;
}

/** An array that has been opened is itself wanted only on the slow way. */
const isRareUse = ({ operands }: Instruction, value: Value): boolean =>
  operands[0] === value && operands.at(-1)!.op === 'openTyped';

const weightOf = ({ block }: Instruction): number => ROUNDS ** (block.loop?.depth ?? 0);

function argumentWords({ op, operands }: Instruction): number {
  const { stackFrom, maySet } = primitive(op);
  return stackFrom === undefined ? Number(maySet ?? 0) : operands.length - stackFrom;
}

function usersOf(instructions: Instruction[]): Map<Value, Instruction[]> {
  const users = new Map<Value, Instruction[]>();
  for (const user of instructions)
    for (const operand of user.operands)
      if (operand.op !== 'constant' && !users.get(operand)?.push(user)) users.set(operand, [user]);
  return users;
}

function isUsedAsObject(users: Map<Value, Instruction[]>, value: Value): boolean {
  return (users.get(value) ?? []).some((user) =>
    user.op === 'checkInitialized'
      ? isUsedAsObject(users, user)
      : /^(get|set|length|start|is|open|new$|call$)/.test(user.op) &&
        user.operands[Number(user.op.startsWith('start'))] === value,
  );
}

/** A phi shares with its operands where it can, which saves the moves. The busiest groups come first. */
function groupsOf(
  users: Map<Value, Instruction[]>,
  conflicts: Map<Value, Set<Value>>,
  mayJoin: boolean,
): Group[] {
  const values = [...conflicts.keys()] as Instruction[];
  const groups = new Map<Value, Group>();
  for (const value of values)
    groups.set(value, {
      members: [value],
      weight: users
        .get(value)!
        .reduce((sum, user) => sum + (isRareUse(user, value) ? 0 : weightOf(user)), weightOf(value)),
    });
  const phis = values.filter(({ op }) => op === 'phi' && mayJoin).sort((a, b) => weightOf(b) - weightOf(a));
  for (const phi of phis) {
    for (const operand of phi.operands) {
      const [group, other] = [groups.get(phi)!, groups.get(operand)];
      if (!other || other === group) continue;
      if (other.members.some((one) => group.members.some((member) => conflicts.get(one)!.has(member))))
        continue;
      group.members.push(...other.members);
      group.weight += other.weight;
      for (const member of other.members) groups.set(member, group);
    }
  }
  return [...new Set(groups.values())].sort((a, b) => b.weight - a.weight);
}

/** Chooses the homes. The graph's edges have been split. */
export function allocate(graph: Graph): Allocation {
  const instructions = instructionsOf(graph);
  const users = usersOf(instructions);
  const homes = new Map<Value | Local, Home>();
  let end = FRAME + 4 * instructions.reduce((most, one) => Math.max(most, argumentWords(one)), 0);
  const newWord = (): Home => (end += 4) - 4;

  const lasting = new Set<Value>();
  instructions.forEach((instruction, index) => {
    const { local, op, isPinned } = instruction;
    if (local && !homes.has(local)) homes.set(local, newWord());
    const [user, another] = users.get(instruction) ?? [];
    if (!user) return;
    if (isPinned) homes.set(instruction, newWord());
    else if (!another && user === instructions[index + 1] && !GIVEN.has(op)) homes.set(instruction, 0);
    else lasting.add(instruction);
  });

  // An exception can come at any time in a `try`, so there no word of the frame may have a second use.
  const conflicts = conflictsOf(graph, lasting);
  const choices = [...REGISTERS];
  for (const { members } of groupsOf(users, conflicts, !graph.hasTry)) {
    const taken = new Set(
      members.flatMap((member) => [...conflicts.get(member)!].map((other) => homes.get(other))),
    );
    let home = choices.find((choice) => !taken.has(choice));
    if (home === undefined) {
      home = newWord();
      if (!graph.hasTry) choices.push(home);
    }
    for (const member of members) homes.set(member, home);
  }

  const used = new Set(homes.values());
  const registers = REGISTERS.filter((register) => used.has(register));
  const bytes = end - FRAME + 4 * graph.recordWords;
  return {
    homes,
    isUsedAsObject: (value) => isUsedAsObject(users, value),
    registers,
    recordsOffset: end - FRAME,
    frameBytes: bytes + ((bytes + 4 * registers.length + 4) & 4),
  };
}

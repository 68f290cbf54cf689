import { keyOfWord } from './constants.ts';
import { type Graph, instructionsOf, type Value } from './ir.ts';
import { Type } from './types.ts';

const TYPE_NAMES: [Type, string][] = [
  [Type.Any, 'any'],
  [Type.Number, 'number'],
  [Type.String, 'string'],
  ...'integer double boolean undefined null name text object symbol bigint mark raw'
    .split(' ')
    .map((name, bit): [Type, string] => [1 << bit, name]),
];

function typeText(type: Type): string {
  const names = [];
  for (const [bits, name] of TYPE_NAMES) {
    if ((type & bits) !== bits) continue;
    names.push(name);
    type &= ~bits;
  }
  return names.join('|');
}

/** A function as text, for tests and for reading. */
export function print(graph: Graph): string {
  const numbers = new Map<Value, number>();
  for (const one of instructionsOf(graph)) if (one.type) numbers.set(one, numbers.size);
  const text = (value: Value): string => {
    if (value.op !== 'constant') return `v${numbers.get(value)}`;
    if (!('literal' in value)) return `<${keyOfWord(value.word)}>`;
    return typeof value.literal === 'string' ? JSON.stringify(value.literal) : String(value.literal);
  };
  const lines = graph.blocks.flatMap((block, index) => [
    `b${index}:`,
    ...block.instructions.map((one) => {
      const next = one === block.instructions.at(-1) ? block.successors : [];
      const result = one.type ? `${text(one)}: ${typeText(one.type)} = ` : '';
      const targets = next.map((successor) => ` -> b${graph.blocks.indexOf(successor)}`).join('');
      return `  ${result}${[one.op, one.operands.map(text).join(', ')].join(' ').trim()}${targets}`;
    }),
  ]);
  return lines.join('\n');
}

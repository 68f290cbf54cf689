// Finds where each option's branch ends, and which options stand together.
import { type Command, type Group, isSpace, type Node, type Option } from './syntax.ts';

/** The group that an arm ends with. Its options could join those around the block. */
function lastGroup(nodes: Node[]): Group | undefined {
  const last = nodes.findLast((node) => !isSpace(node));
  return last?.type === 'group' && !last.gathered ? last : undefined;
}

/** The depth of a block's options, if it is an `{if}` or `{once}` that holds some: with `only`, and nothing else. */
function depthOfBlock(node: Node | undefined, only: boolean): number | undefined {
  if (node?.type !== 'command' || !/^(if|once)$/.test(node.head.name)) return undefined;
  const isBare = ({ nodes }: Command['arms'][0]) =>
    nodes.every((each) => isSpace(each) || each === lastGroup(nodes));
  return only && !node.arms.every(isBare)
    ? undefined
    : node.arms.map(({ nodes }) => lastGroup(nodes)).find(Boolean)?.depth;
}

function depthOf(node: Node | undefined): number | undefined {
  return node?.type === 'option' ? node.depth : depthOfBlock(node, true);
}

/** Takes the options out of a block, each guarded by its arm. With `stays`, the block is to run, and notes that arm. */
function liftOptions(block: Command, stays: boolean): Option[] {
  return block.arms.flatMap(({ nodes }, arm) => {
    const group = lastGroup(nodes);
    const guard = { block, arm };
    if (!group) return [];
    nodes.splice(nodes.indexOf(group), 1, ...(stays ? [{ type: 'taken', guard } as const] : []));
    for (const option of group.options) option.guards.unshift(guard);
    return group.options;
  });
}

/** Turns the flat options and gathers of one arm, or of a file, into groups. Blocks within it have had their turn. */
export function formGroups(nodes: Node[]): Node[] {
  const nextSolid = (from: number): number => {
    while (from < nodes.length && isSpace(nodes[from])) from++;
    return from;
  };

  function branchEnd(option: Option, from: number): number {
    let isIndented: boolean | undefined;
    let blank: number | undefined;
    for (let i = from; i < nodes.length; i++) {
      const node = nodes[i];
      if (node.type === 'anchor') return i;
      if (node.type === 'break' && node.size === 2) blank ??= i;
      if (node.type !== 'line') continue;
      const first = nodes[i + 1];
      const depth = first?.type === 'gather' ? first.depth : depthOf(first);
      isIndented ??= node.indent > option.indent;
      if (depth ? depth <= option.depth : isIndented ? node.indent <= option.indent : blank !== undefined)
        return blank ?? i;
      blank = undefined;
    }
    return blank ?? nodes.length;
  }

  const result: Node[] = [];
  for (let i = 0; i < nodes.length;) {
    const node = nodes[i];
    const options: Option[] = [];
    let depth = depthOf(node);
    if (!depth) {
      // Options after some prose in a block join those that follow the block.
      depth = depthOfBlock(node, false);
      i++;
      if (node.type !== 'gather') result.push(node);
      else if (node.bare) result.push({ type: 'layout', layout: { rule: 1 } }, { type: 'break', size: 1 });
      if (!depth || depthOf(nodes[nextSolid(i)]) !== depth) continue;
      options.push(...liftOptions(node as Command, true));
    }
    let next = nextSolid(i);
    for (; (depthOf(nodes[next]) ?? 0) >= depth; next = nextSolid(i)) {
      const item = nodes[next] as Option | Command;
      i = next + 1;
      if (item.type === 'command') {
        for (const option of liftOptions(item, false)) options.push(option);
        continue;
      }
      i = branchEnd(item, i);
      item.nodes = formGroups(nodes.slice(next + 1, i));
      options.push(item);
    }
    const gather = nodes[next];
    const gathered = gather?.type === 'gather' && gather.depth >= depth;
    if (gathered) i = next + 1;
    result.push({ type: 'group', depth, options, gathered });
    if (gathered) result.push({ type: 'break', size: 2 });
  }
  return result;
}

import jsonc, { type JSONPath, type Node } from 'jsonc-parser';
import type { Place } from './fault.ts';

/** A path as messages show it, such as `levels[0].legend["#"]`. The whole file has none. */
export function formatPath(path: JSONPath): string | undefined {
  const steps = path.map((step) =>
    /^[A-Za-z_$]\w*$/.test(`${step}`) ? `.${step}` : `[${JSON.stringify(step)}]`,
  );
  return steps.join('').replace(/^\./, '') || undefined;
}

/** Gives the line and column of any offset in `text`. Columns count code points. */
export function positionsIn(text: string): (offset: number) => { line: number; col: number } {
  const lineStarts = [0];
  for (const match of text.matchAll(/\r\n|\r|\n/g)) lineStarts.push(match.index + match[0].length);
  return (offset) => {
    let line = 0;
    for (let step = 2 ** 24; step >= 1; step /= 2) if (lineStarts[line + step] <= offset) line += step;
    const before = text.slice(lineStarts[line], offset);
    const pairs = before.match(/[\udc00-\udfff]/g)?.length ?? 0;
    return { line: line + 1, col: before.length - pairs + 1 };
  };
}

/** Gives the place of any path in a sound JSON text. Most runs ask for none, so the tree waits for the first. */
export function placesIn(text: string, file: string): (path: JSONPath) => Place {
  let tree: Node | undefined;
  let positionAt: ReturnType<typeof positionsIn> | undefined;
  return (path) => {
    if (path.length === 0 && !tree) return { file, ...positionsIn(text)(firstTokenOffset(text)) };
    tree ??= jsonc.parseTree(text, [], { allowTrailingComma: true })!;
    positionAt ??= positionsIn(text);
    return { file, ...positionAt(nearestNode(tree, path).offset), path: formatPath(path) };
  };
}

function firstTokenOffset(text: string): number {
  const scanner = jsonc.createScanner(text, true);
  scanner.scan();
  return scanner.getTokenOffset();
}

function nearestNode(node: Node, [step, ...rest]: JSONPath): Node {
  // The last of a repeated key is the one that counts.
  const child =
    node.type === 'object'
      ? node.children!.findLast((member) => member.children![0].value === step)?.children![1]
      : typeof step === 'number' && node.children?.[step];
  return child ? nearestNode(child, rest) : node;
}

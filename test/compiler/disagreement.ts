// Compares what a function's body gives in Node with what it gives on the chip.
import { inNode, onChip, type RunOptions } from './on-chip.ts';

/** The first line in which the chip's text differs from Node's, if there is one. */
export async function disagreement(body: string, options: RunOptions): Promise<string | undefined> {
  const wanted = inNode(body).split('\n');
  const given = await onChip(body, options).then(
    ({ text }) => text.split('\n'),
    (error) => [`failed: ${error.message}`],
  );
  const index = [...wanted, undefined].findIndex((line, at) => line !== given[at]);
  return index < 0 ? undefined : `line ${index + 1}:\n  Node: ${wanted[index]}\n  chip: ${given[index]}`;
}

/** How far the heap's figures have grown between the second run of a body and the third. Caches fill before that. */
export async function leakOf(body: string, options: RunOptions): Promise<number[]> {
  const { engine } = await onChip(body, options);
  const rerun = (): number[] => (engine.run('void start()'), engine.figures());
  const before = rerun();
  return rerun().map((figure, index) => figure - before[index]);
}

import type { RollupOptions } from 'rollup';
import type ts from 'typescript';
import { sourcesFor, stockBlob } from './assemble.ts';
import { memberNotes } from './member-notes.ts';
import { bundleOptions } from './rollup-options.ts';
import { isInRuntime, slimming } from './slimming.ts';

/** Rollup's options for writing the stock player's blob, for the default board, to `dist/`. */
export function stockPlayerConfig(): RollupOptions {
  const sources = sourcesFor();
  const factory = (program: ts.Program) => () => memberNotes(program, (path) => isInRuntime(sources, path));
  const options = bundleOptions(sources, slimming(sources), {
    transformers: { before: [{ type: 'program', factory }] },
  });
  const wrapper = { name: 'wrapper', renderChunk: stockBlob };
  return { ...options, output: { ...options.output, file: 'dist/stock-player.js', plugins: [wrapper] } };
}

import type { RollupOptions } from 'rollup';
import { sourcesFor, stockBlob } from './assemble.ts';
import { bundleOptions } from './compile.ts';

/** Rollup's options for writing the stock player's blob, for the default board, to `dist/`. */
export async function stockPlayerConfig(): Promise<RollupOptions> {
  const options = await bundleOptions(sourcesFor());
  const wrapper = { name: 'wrapper', renderChunk: stockBlob };
  return { ...options, output: { ...options.output, file: 'dist/stock-player.js', plugins: [wrapper] } };
}

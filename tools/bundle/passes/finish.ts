import { minify, type MinifyOptions } from 'terser';
import { withLookupOrder } from './lookup-order.ts';
import { withoutScannerFault } from './scanner-fault.ts';
import type { SourceLines } from './source-lines.ts';
import { withoutUnusualNames } from './unusual-names.ts';

const TERSER_OPTIONS: MinifyOptions = {
  ecma: 2017,
  module: true,
  compress: {
    // Moving a function into its only caller would allocate a closure on every call of that caller.
    reduce_funcs: false,
    // They keep a game's own statements apart until the blob is laid out in lines.
    drop_debugger: false,
  },
  // A name costs no RAM, and `withLookupOrder` tells the top-level variables from others by theirs.
  mangle: { module: false, toplevel: false },
  // Kaluma reads a plain blob as bytes up to a NUL.
  format: { ascii_only: true, comments: false },
};

/** Turns rollup's output into the statements of a blob. `lines` has the game's own code, if any. */
export async function finish(bundle: string, lines?: SourceLines): Promise<string> {
  const { code } = await minify(lines?.mark(bundle) ?? bundle, TERSER_OPTIONS);
  const script = withLookupOrder(withoutScannerFault(withoutUnusualNames(code!)));
  return lines?.layOut(script) ?? script;
}

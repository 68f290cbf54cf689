import { minify, type CompressOptions, type MinifyOptions } from 'terser';
import { LOADER_NAMES } from './extract-deferred.ts';

async function minified(code: string, options: MinifyOptions): Promise<string> {
  // Kaluma reads the program as bytes up to a NUL.
  const format = { ascii_only: true, comments: false };
  return (await minify(code, { ecma: 2017, module: true, format, ...options })).code!;
}

/** Top-level variables keep their names and no two others share one, so a later pass can tell them apart by name. */
export function compressed(code: string, more: CompressOptions): Promise<string> {
  let count = 0;
  return minified(code, {
    compress: {
      // Moving a function into its only caller would allocate a closure on every call of that caller.
      reduce_funcs: false,
      // They keep a game's own statements apart until the blob is laid out in lines.
      drop_debugger: false,
      ...more,
    },
    mangle: { module: false, toplevel: false, nth_identifier: { get: () => `PICOGAME_${count++}` } },
  });
}

/** The script with short names: those in `chosen`, and terser's for the rest. */
export async function renamed(
  code: string,
  chosen: Map<string, string>,
): Promise<{ code: string; newNameOf: (name: string) => string }> {
  // Terser adds the top-level names that it chooses itself.
  const nameCache = {
    vars: { props: Object.fromEntries([...chosen].map(([from, to]) => [`$${from}`, to])) },
  };
  return {
    code: await minified(code, { compress: false, mangle: { reserved: [...LOADER_NAMES] }, nameCache }),
    newNameOf: (name) => nameCache.vars.props[`$${name}`] ?? name,
  };
}

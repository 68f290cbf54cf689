// Starts the tools from a bundle in the cache. Loading their TypeScript file by file costs every command half a
// second, which is more than most of them take. Plain JavaScript, so that `node` runs it as it is.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Cache, cacheFolder } from '../base/cache.js';

/** @import { Inputs } from '../base/cache.js' */

const ROOT = resolve(fileURLToPath(import.meta.url), '../../..');
// Named outright, or whatever tsconfig.json the working folder has would apply.
const TSCONFIG = join(ROOT, 'tsconfig.json');
/** A command that is still running may yet load more of its bundle. */
const KEEP_OLD_MS = 24 * 60 * 60 * 1000;

/** @type {Cache<string>} The path of each bundle's first file. */
const bundles = new Cache('command-line', 20);

/**
 * Where a package is. Each place where it could be is noted, so that one that moves or arrives makes the bundle stale.
 * @param {string} name
 * @param {Inputs} inputs
 */
function urlOf(name, inputs) {
  const packageName = name.split('/', name.startsWith('@') ? 2 : 1).join('/');
  for (const folder of createRequire(import.meta.url).resolve.paths(name) ?? [])
    inputs.note(join(folder, packageName, 'package.json'));
  try {
    return import.meta.resolve(name);
  } catch {
    // It is optional, and not installed.
    return name;
  }
}

/**
 * Leaves packages and plain JavaScript where they are, and each module's `import.meta` as it would be unbundled.
 * @param {Inputs} inputs
 * @returns {import('esbuild').Plugin}
 */
function inPlace(inputs) {
  return {
    name: 'in-place',
    setup(build) {
      build.onResolve({ filter: /^[^.]/ }, ({ path, kind }) =>
        kind === 'entry-point' ? undefined : { path: urlOf(path, inputs), external: true },
      );
      build.onResolve({ filter: /\.c?js$/ }, ({ path, resolveDir }) => ({
        path: pathToFileURL(resolve(resolveDir, path)).href,
        external: true,
      }));
      build.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        const meta = JSON.stringify({
          url: pathToFileURL(path).href,
          filename: path,
          dirname: dirname(path),
        });
        const contents = readFileSync(path, 'utf8').replace(/\bimport\.meta(?=\.)/g, () => `(${meta})`);
        return { contents, loader: 'ts' };
      });
    },
  };
}

/** @param {Inputs} inputs */
async function makeBundle(inputs) {
  const { build } = await import('esbuild');
  const folder = join(cacheFolder(), 'tools');
  mkdirSync(folder, { recursive: true });
  for (const path of readdirSync(folder).map((name) => join(folder, name))) {
    if (Date.now() - statSync(path).mtimeMs > KEEP_OLD_MS) rmSync(path, { recursive: true, force: true });
  }
  const outdir = mkdtempSync(join(folder, 'bundle-'));
  await build({
    entryPoints: [join(ROOT, 'tools/cli/main.ts')],
    absWorkingDir: ROOT,
    tsconfig: TSCONFIG,
    outdir,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    logLevel: 'silent',
    plugins: [inPlace(inputs)],
  });
  for (const name of readdirSync(outdir)) inputs.note(join(outdir, name));
  return join(outdir, 'main.mjs');
}

/** @returns {Promise<typeof import('./main.ts')>} */
export async function loadCommandLine() {
  const bundle = await bundles.getOrMake(ROOT, makeBundle).catch(() => undefined);
  if (bundle) return import(pathToFileURL(bundle).href);
  // With no cache to write to, or a source file that does not compile, tsx loads what the command needs.
  const { register } = await import('tsx/esm/api');
  register({ tsconfig: TSCONFIG });
  return import('./main.ts');
}

// Starts the tools from a bundle in the cache. Loading their TypeScript file by file costs every command half a
// second, which is more than most of them take. Plain JavaScript, so that `node` runs it as it is.
import { createHash } from 'node:crypto';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const LOADER = fileURLToPath(import.meta.url);
const ROOT = resolve(LOADER, '../../..');
// Named outright, or whatever tsconfig.json the working folder has would apply.
const TSCONFIG = join(ROOT, 'tsconfig.json');
/** A command that is still running may yet load more of its bundle. */
const KEEP_OLD_MS = 24 * 60 * 60 * 1000;

/** Changes when the file does. Unlike the time of modification, this time is not one that npm or an archive sets. */
function stampOf(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  return `${stats?.ctimeMs} ${stats?.size}`;
}

/** Where a package is. An optional one may be absent, and then its arrival must make the bundle stale. */
function urlOf(name, stamps) {
  try {
    return import.meta.resolve(name);
  } catch {
    const places = createRequire(LOADER)
      .resolve.paths(name)
      .map((folder) => join(folder, name));
    for (const place of places) stamps[place] = stampOf(place);
    return name;
  }
}

/** Leaves packages where they are, and each module's `import.meta` as it would be unbundled. */
function inPlace(stamps) {
  return {
    name: 'in-place',
    setup(build) {
      build.onResolve({ filter: /^[^.]/ }, ({ path, kind }) => {
        if (kind === 'entry-point') return undefined;
        const url = urlOf(path, stamps);
        if (url.startsWith('file:')) stamps[fileURLToPath(url)] = stampOf(fileURLToPath(url));
        return { path: url, external: true };
      });
      build.onLoad({ filter: /\.(ts|m?js)$/ }, ({ path }) => {
        stamps[path] = stampOf(path);
        const meta = JSON.stringify({
          url: pathToFileURL(path).href,
          filename: path,
          dirname: dirname(path),
        });
        const contents = readFileSync(path, 'utf8').replace(/\bimport\.meta(?=\.)/g, () => `(${meta})`);
        return { contents, loader: path.endsWith('.ts') ? 'ts' : 'js' };
      });
    },
  };
}

async function makeBundle(folder) {
  const { build } = await import('esbuild');
  mkdirSync(folder, { recursive: true });
  const outdir = mkdtempSync(join(folder, 'bundle-'));
  const stamps = { [LOADER]: stampOf(LOADER), [TSCONFIG]: stampOf(TSCONFIG) };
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
    plugins: [inPlace(stamps)],
  });
  for (const name of readdirSync(outdir)) stamps[join(outdir, name)] = stampOf(join(outdir, name));
  // The rename publishes the bundle whole, so any number of commands can start at once.
  const latest = { bundle: basename(outdir), stamps };
  writeFileSync(join(outdir, 'latest.json'), JSON.stringify(latest));
  renameSync(join(outdir, 'latest.json'), join(folder, 'latest.json'));
  for (const path of readdirSync(folder).map((name) => join(folder, name))) {
    if (Date.now() - statSync(path).mtimeMs > KEEP_OLD_MS) rmSync(path, { recursive: true, force: true });
  }
  return latest;
}

function freshBundle(folder) {
  try {
    const latest = JSON.parse(readFileSync(join(folder, 'latest.json'), 'utf8'));
    return Object.entries(latest.stamps).every(([path, stamp]) => stampOf(path) === stamp)
      ? latest
      : undefined;
  } catch {
    return undefined;
  }
}

/** The exports of `main.ts`. */
export async function loadCommandLine() {
  const cache = resolve(process.env.PICOGAME_CACHE || join(homedir(), '.cache', 'picogame'));
  const folder = join(cache, 'tools', createHash('sha256').update(ROOT).digest('hex').slice(0, 16));
  const latest = freshBundle(folder) ?? (await makeBundle(folder).catch(() => undefined));
  if (latest) return import(pathToFileURL(join(folder, latest.bundle, 'main.mjs')).href);
  // With no cache to write to, or a source file that does not compile, tsx loads what the command needs.
  const { register } = await import('tsx/esm/api');
  register({ tsconfig: TSCONFIG });
  return import('./main.ts');
}

import { readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { Plugin } from 'esbuild';
import { type Digests, Inputs, isFresh } from '../../base/cache.js';
import { Fault } from '../../base/fault.ts';
import { PACKAGE_ROOT, writeAtomically } from '../../base/files.ts';
import { bundleRuntime } from '../../build/device-loader.ts';
import type { PageFile } from '../../play/page-files.ts';
import { STAGE_ENTRY } from '../render/stage-api.ts';

const PAGE = 'tools/editor/page';
/** One file holds the whole page, so that it is replaced in one step. */
const BUILT = join(PACKAGE_ROOT, 'tools/editor/built/page.json');
const SHIM = 'shim';
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.txt': 'text/plain',
};

interface BuiltPage {
  /** The package's own files that it was made from. */
  digests: Digests;
  /** The version of each library in it. An installed package does not have them, so the manifest says. */
  versions: Record<string, string | undefined>;
  files: Record<string, string>;
}

const read = (path: string) => readFileSync(join(PACKAGE_ROOT, path), 'utf8');

function versionOf(name: string): string | undefined {
  const { dependencies, devDependencies } = JSON.parse(read('package.json'));
  return dependencies[name] ?? devDependencies?.[name];
}

/** The page takes functions from files that also have others, which only Node can run. */
const withoutNode: Plugin = {
  name: 'without-node',
  setup(build) {
    // The quantiser requires its library on first use, and that is all that anything here requires.
    build.onResolve({ filter: /^node:module$/ }, ({ path }) => ({ path, namespace: SHIM }));
    build.onLoad({ filter: /./, namespace: SHIM }, () => ({
      contents: "export const createRequire = () => () => require('image-q');",
      resolveDir: PACKAGE_ROOT,
    }));
    build.onResolve({ filter: /^(node:|pngjs$|jsonc-parser$)/ }, ({ path }) => ({
      path,
      external: true,
      sideEffects: false,
    }));
  },
};

/** The page cannot bundle the stage as Node does, so it is given the result. */
const withStageCode = (code: string): Plugin => ({
  name: 'stage-code',
  setup: (build) => build.onLoad({ filter: /stage-code\.ts$/ }, () => ({ contents: code, loader: 'text' })),
});

async function buildPage(): Promise<BuiltPage> {
  const { build } = await import('esbuild');
  const stage = await bundleRuntime(STAGE_ENTRY);
  const { outputFiles, metafile } = await build({
    entryPoints: [`${PAGE}/editor.tsx`],
    absWorkingDir: PACKAGE_ROOT,
    tsconfig: join(PACKAGE_ROOT, 'tsconfig.json'),
    outdir: 'out',
    bundle: true,
    format: 'esm',
    target: 'es2022',
    minify: true,
    metafile: true,
    write: false,
    plugins: [withoutNode, withStageCode(stage.code)],
  });
  const outputs = Object.values(metafile.outputs);
  const unmet = outputs.flatMap(({ imports }) => imports).filter(({ kind }) => kind === 'import-statement');
  if (unmet.length > 0) throw Error(`the editor's page needs ${unmet[0].path}, which a browser lacks`);
  const inputs = Object.keys(metafile.inputs);
  const sources = new Inputs();
  for (const path of [...inputs, ...stage.inputs, `${PAGE}/index.html`]) {
    if (!path.includes('node_modules') && !path.startsWith(`${SHIM}:`))
      sources.note(join(PACKAGE_ROOT, path));
  }
  const homes = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const packages = [...homes].map((home) => home.split('node_modules/').at(-1)!);
  const files = {
    '/': read(`${PAGE}/index.html`),
    '/licences.txt': [
      ...[...homes].map((home, index) => `${packages[index]}\n\n${read(`${home}/LICENSE`)}`),
      `Terminus Font\n\n${read('firmware/font/OFL.txt')}`,
    ].join('\n\n'),
    ...Object.fromEntries(outputFiles.map(({ path, text }) => [`/editor${extname(path)}`, text])),
  };
  const versions = Object.fromEntries(packages.map((name) => [name, versionOf(name)]));
  return { digests: sources.digests, versions, files };
}

function freshPage(): BuiltPage | undefined {
  try {
    const page: BuiltPage = JSON.parse(readFileSync(BUILT, 'utf8'));
    const hasSameLibraries = Object.entries(page.versions).every(
      ([name, version]) => version === versionOf(name),
    );
    return hasSameLibraries && isFresh(page.digests) ? page : undefined;
  } catch {
    return undefined;
  }
}

/** The editor's page, by the path that each file is served at. It is built only if a source has changed. */
export async function editorPage(): Promise<Map<string, PageFile>> {
  let page = freshPage();
  if (!page) {
    page = await buildPage();
    try {
      writeAtomically(BUILT, JSON.stringify(page));
    } catch (error) {
      // A checkout that cannot be written to only builds again next time.
      if (!(error instanceof Fault)) throw error;
    }
  }
  const served = Object.entries(page.files);
  return new Map(
    served.map(([path, text]) => [
      path,
      { type: TYPES[extname(path) || '.html'], content: Buffer.from(text) },
    ]),
  );
}

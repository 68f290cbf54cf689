import test from 'ava';
import { build } from 'esbuild';
import { RECIPE_FILES } from '../../../tools/bundle/bundle-cache.ts';
import { PACKAGE_ROOT } from '../../../tools/base/files.ts';

test('the cache of bundles knows every step of the compiler, so that changing one compiles again', async (t) => {
  const { metafile } = await build({
    entryPoints: ['tools/bundle/compile.ts'],
    absWorkingDir: PACKAGE_ROOT,
    platform: 'node',
    format: 'esm',
    packages: 'external',
    bundle: true,
    metafile: true,
    write: false,
  });
  const steps = Object.keys(metafile.inputs).filter((path) => /^(tools\/build\/|rollup)/.test(path));
  t.deepEqual(steps.sort(), [...RECIPE_FILES].sort());
});

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';
import type { Target } from './engine/target.ts';

const FOLDER = join(PACKAGE_ROOT, 'test/fuzz/targets');

/** Each file in `targets/` is one. */
export const TARGET_NAMES = readdirSync(FOLDER).map((file) => file.replace(/\.ts$/, ''));

/** The file whose default export is the target. */
export const sourceOf = (name: string): string => join(FOLDER, `${name}.ts`);

/** A target as it is, with no counters. */
export async function loadTarget(name: string): Promise<Target> {
  return (await import(pathToFileURL(sourceOf(name)).href)).default;
}

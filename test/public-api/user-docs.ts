import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';

const MAINTAINERS_PAGES = ['design.md', 'emulator.md', 'fuzzing.md', 'kernel.md'];

/** The names and flags that a page sets as code. Prose does not count, since most names are also plain words. */
function namesOn(page: string): Set<string> {
  const code = readFileSync(join(PACKAGE_ROOT, page), 'utf8').match(/(`+).+?\1/gs) ?? [];
  return new Set(code.flatMap((text) => [...text.split(/[^\w$]+/), ...text.split(/[^\w-]+/)]));
}

const PAGES = readdirSync(join(PACKAGE_ROOT, 'docs'))
  .filter((name) => name.endsWith('.md') && !MAINTAINERS_PAGES.includes(name))
  .map((name) => `docs/${name}`)
  .concat('README.md')
  .map(namesOn);

/** Whether one page of the user docs shows all of `names`, such as a class and a member, or a command and a flag. */
export const isShown = (...names: string[]): boolean =>
  PAGES.some((page) => names.every((name) => page.has(name)));

/** Those of `names` that stand on a page with more than half of them: a type can be documented without being named. */
export function shownTogether(names: string[]): string[] {
  const pages = PAGES.filter((page) => names.filter((name) => page.has(name)).length > names.length / 2);
  // Single characters are given as ranges, such as the keys 'a' to 'z'.
  return names.filter((name) => pages.some((page) => page.has(name) || name.length === 1));
}

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import test from 'ava';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';

const pagesIn = (folder: string): string[] =>
  readdirSync(join(PACKAGE_ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md') && !name.includes('node_modules'))
    .map((name) => join(folder, name));

const PAGES = ['README.md', ...pagesIn('docs'), ...pagesIn('games')];

const proseOf = (page: string): string =>
  readFileSync(join(PACKAGE_ROOT, page), 'utf8').replace(/^ *```.*?^ *```$/gms, '');

/** As GitHub makes them from the headings. */
const anchorsOf = (page: string): string[] =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );

/** The links within the repository. */
const linksOf = (page: string): string[] =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)\s]+)\)/g)].map(([, link]) => link);

function isSound(page: string, link: string): boolean {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(page), path) : page;
  return existsSync(join(PACKAGE_ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor));
}

test('every link of the manual leads to a file and a heading, and a wrong one would not', (t) => {
  const broken = PAGES.flatMap((page) =>
    linksOf(page).flatMap((link) => (isSound(page, link) ? [] : `${page}: ${link}`)),
  );
  t.deepEqual(broken, []);
  t.false(isSound('README.md', 'docs/nothing.md'));
  t.false(isSound('README.md', 'docs/api.md#nothing'));
});

test('the README links to every page of the manual', (t) => {
  const linked = linksOf('README.md').map((link) => join(link.split('#')[0]));
  t.deepEqual(
    pagesIn('docs').filter((page) => !linked.includes(page)),
    [],
  );
});

import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { createProgram } from '../../tools/cli/main.ts';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';
import { programOf, surfaceOf } from './exports.ts';
import { isShown, shownTogether } from './user-docs.ts';

/** A line for each thing that the user docs show or once showed, and that users may therefore rely on. */
export const LISTING_PATH = join(import.meta.dirname, 'listing.txt');

/** The lines that are committed. */
export const pinnedLines = (): string[] => readFileSync(LISTING_PATH, 'utf8').split(/\r?\n/).filter(Boolean);

const wordOf = (part: string) => part.replace(/^\.|^ = "|"$/g, '');

/**
 * An export that the docs name has the lines `Name`, `Name.member` and `Name = "choice"`. One that they only describe,
 * such as a function's options, may be renamed. Its line is `{ rate uncapped }`, which holds while one export has them all.
 */
function exportLines(start: string, surface: ReturnType<typeof surfaceOf>, pinned: Set<string>): string[] {
  return surface.flatMap(({ name, parts }) => {
    const words = parts.map(wordOf);
    const described = shownTogether(words);
    const isDocumented = (word: string) => isShown(name, word) || (isShown(name) && described.includes(word));
    const isStillHere = (line: string) =>
      line.startsWith(`${start}{ `) &&
      line
        .slice(start.length + 2, -2)
        .split(' ')
        .every((word) => words.includes(word));
    return [
      ...['', ...parts]
        .filter((part) => pinned.has(start + name + part) || isDocumented(wordOf(part) || name))
        .map((part) => start + name + part),
      ...(!isShown(name) && described.length > 0 ? [`${start}{ ${described.join(' ')} }`] : []),
      ...[...pinned].filter(isStillHere),
    ];
  });
}

function importLines(pinned: Set<string>): string[] {
  const { exports } = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8'));
  const entries = Object.entries<string>(exports)
    .map(([name, path]) => ({ name: `import picogame-ts${name.slice(1)}`, path: join(PACKAGE_ROOT, path) }))
    .filter(({ path }) => existsSync(path));
  const modules = entries.filter(({ path }) => path.endsWith('.ts'));
  const program = programOf(modules.map(({ path }) => path));
  return [
    ...entries.map(({ name }) => name),
    ...modules.flatMap(({ name, path }) => exportLines(`${name}: `, surfaceOf(program, path), pinned)),
  ];
}

function commandLines(command: Command, pinned: Set<string>, start = 'command'): string[] {
  const name = `${start} ${command.name()}`;
  if (!pinned.has(name) && !isShown(command.name())) return [];
  const kept = (line: string, ...names: string[]) =>
    pinned.has(`${name}: ${line}`) || isShown(command.name(), ...names) ? [line] : [];
  const places = command.registeredArguments.map(
    ({ required, variadic }, index) =>
      `argument ${index + 1}${required ? '' : ', optional'}${variadic ? ', repeated' : ''}`,
  );
  const flags = command.options.flatMap(({ short, long, required, argChoices = [], envVar }) => [
    ...[short, long].flatMap((flag) => (flag ? kept(required ? `${flag} VALUE` : flag, flag) : [])),
    ...argChoices.flatMap((choice) => kept(`${long} ${choice}`, long!, choice)),
    ...(envVar ? kept(`${long} from ${envVar}`, envVar) : []),
  ]);
  return [
    name,
    ...[...places, ...flags].map((line) => `${name}: ${line}`),
    ...command.commands.flatMap((child) => commandLines(child, pinned, name)),
  ];
}

function statusLines(): string[] {
  const cases = {
    done: ['--version'],
    'faulty input': ['fmt', 'no-such-folder'],
    'wrong usage': ['fmt', '--no-such-flag'],
  };
  return Object.entries(cases).map(([meaning, args]) => {
    const { status } = spawnSync(process.execPath, ['tools/picogame.js', ...args], { cwd: PACKAGE_ROOT });
    return `exit status ${status}: ${meaning}`;
  });
}

/** The lines that the code has now, sorted: those that the user docs show, and those that are already pinned. */
export async function currentLines(): Promise<string[]> {
  const pinned = new Set(pinnedLines());
  return [
    ...new Set([...importLines(pinned), ...commandLines(await createProgram([]), pinned), ...statusLines()]),
  ].sort();
}

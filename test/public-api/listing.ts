import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { createProgram } from '../../tools/cli/main.ts';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';
import { programOf, surfaceOf } from './exports.ts';

/** A line for each thing that users may rely on. */
export const LISTING_PATH = join(import.meta.dirname, 'listing.txt');

/** The lines that are committed. */
export const pinnedLines = (): string[] => readFileSync(LISTING_PATH, 'utf8').split(/\r?\n/).filter(Boolean);

function importLines(): string[] {
  const { exports } = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8'));
  const entries = Object.entries<string>(exports)
    .map(([name, path]) => ({ name: `import picogame-ts${name.slice(1)}`, path: join(PACKAGE_ROOT, path) }))
    .filter(({ path }) => existsSync(path));
  const modules = entries.filter(({ path }) => path.endsWith('.ts'));
  const program = programOf(modules.map(({ path }) => path));
  return [
    ...entries.map(({ name }) => name),
    ...modules.flatMap(({ name, path }) => surfaceOf(program, path).map((line) => `${name}: ${line}`)),
  ];
}

function commandLines(command: Command, start = 'command'): string[] {
  const name = `${start} ${command.name()}`;
  const places = command.registeredArguments.map(
    ({ required, variadic }, index) =>
      `argument ${index + 1}${required ? '' : ', optional'}${variadic ? ', repeated' : ''}`,
  );
  const flags = command.options.flatMap(({ short, long, required, argChoices = [], envVar }) => [
    ...[short, long].flatMap((flag) => (flag ? [required ? `${flag} VALUE` : flag] : [])),
    ...argChoices.map((choice) => `${long} ${choice}`),
    ...(envVar ? [`${long} from ${envVar}`] : []),
  ]);
  return [
    name,
    ...[...places, ...flags].map((line) => `${name}: ${line}`),
    ...command.commands.flatMap((child) => commandLines(child, name)),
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

/** The lines that the code has now, sorted. */
export async function currentLines(): Promise<string[]> {
  return [...new Set([...importLines(), ...commandLines(await createProgram([])), ...statusLines()])].sort();
}

// Finds a `--level` or a `--flag` that changes nothing. A game's code may know better, so these are warnings.
import type { Problem } from '../base/fault.ts';
import type { GameJson } from '../project/format/game-json.ts';
import { gameShape } from '../project/format/game-shape.ts';
import { openProject } from '../project/read/find-game.ts';
import type { ProjectFolder } from '../project/read/folder.ts';
import type { Project } from '../project/read/project.ts';
import { quote, remedy } from '../base/suggest.ts';
import { readCodeFacts } from './code-facts.ts';
import { Findings, type Sound } from './findings.ts';
import { checkShape } from '../base/shape/check-shape.ts';
import { checkStory, fitsForm } from './story-check.ts';

/** Warns of a level and of flags that the project at `path` does not know. */
export async function startWarnings(
  path: string,
  { story }: Project,
  level?: string,
  flags: string[] = [],
): Promise<Problem[]> {
  if (level === undefined && flags.length === 0) return [];
  const { folder, game } = openProject(path);
  // The project's own faults are for `check` to report.
  const unreported = new Findings(() => ({}));
  const json = game ? (checkShape(gameShape, game.root, [], unreported) as Sound<GameJson>) : {};
  const { flagsSet, flagsUnset } = checkStory(json, new Map(), unreported);
  const known = new Set([...flagsSet, ...flagsUnset.map(([flag]) => flag), ...(story?.flagsSet ?? [])]);
  return [...levelWarnings(json, level), ...(await flagWarnings(folder, known, flags))];
}

function levelWarnings({ levels = [] }: Sound<GameJson>, level?: string): Problem[] {
  const names = levels.flatMap((each) => each?.name ?? []);
  if (level === undefined || names.includes(level)) return [];
  const message = `the game has no level ${quote(level)}; ${remedy(level, names, 'leave it out')}`;
  return [{ file: '--level', message }];
}

async function flagWarnings(folder: ProjectFolder, known: Set<string>, flags: string[]): Promise<Problem[]> {
  // Reading the code takes a compiler.
  if (flags.every((flag) => known.has(flag))) return [];
  const code = await readCodeFacts(folder);
  const all = new Set([...known, ...code.flagsSet, ...code.flagsTested.map(({ text }) => text)]);
  return [...new Set(flags)]
    .filter((flag) => !all.has(flag) && !code.flagForms.some((form) => fitsForm(flag, form)))
    .map((flag) => ({
      file: '--flag',
      message: `the game never sets ${quote(flag)}; ${remedy(flag, all, 'leave it out')}`,
    }));
}

import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { CompiledStory, Diagnostic, StoryInput } from '../compiler/api.ts';
import { GAME_JSON, MAIN_TS } from '../../base/file-names.ts';
import { compileStory } from '../compiler/compile.ts';
import type { PackageFiles } from './package-files.ts';
import { readPackage } from './read-package.ts';
import { record, type StoryRecord } from './records.ts';

const GAME_FILES = [GAME_JSON, MAIN_TS];

/** A story that has been read and compiled. */
export interface LoadedStory {
  files: PackageFiles;
  /** Its sources, by name. */
  texts: Record<string, string>;
  compiled: CompiledStory;
  /** The package's and the compiler's. Reading the pictures adds to them. */
  records: StoryRecord[];
}

/** A diagnostic as a record, with its file as messages show it. */
export function recordOf(
  files: PackageFiles,
  { severity, code, message, file, line, col }: Diagnostic,
): StoryRecord {
  return record(severity, code, message, { file: files.show(file), line, col });
}

/**
 * Reads and compiles the story at `path`. Only a package that is refused whole is a Fault. Unless the options say
 * otherwise, it is `hosted` if it is the story of a folder that has a game.
 */
export function loadStory(path: string, options: Pick<StoryInput, 'hosted' | 'cover'> = {}): LoadedStory {
  const { files, input, records } = readPackage(path);
  const compiled = compileStory({
    ...input,
    hosted: GAME_FILES.some((name) => existsSync(join(path, name))),
    ...options,
  });
  return {
    files,
    texts: input.texts,
    compiled,
    records: [...records, ...compiled.diagnostics.map((found) => recordOf(files, found))],
  };
}

/** The story's title, or else the name of its file or folder. */
export function storyName(path: string, { manifest }: CompiledStory): string {
  return manifest.title?.trim() || basename(resolve(path)).replace(/\.rea(st)?$/i, '');
}

// What `-o` may replace. In a project, that is only what a command wrote there before.
import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Fault } from '../../base/fault.ts';
import { GAME_JSON, MAIN_TS } from '../../base/file-names.ts';
import { displayPath, readBytes } from '../../base/files.ts';
import { writeTogether } from '../../base/write-together.ts';
import type { Project } from '../../project/read/project.ts';

/** A file that a command writes. */
export interface Output {
  path: string;
  content: Uint8Array | string;
  /** Whether a file that is there is an earlier output of this kind. */
  isOwn(old: Buffer): boolean;
}

/** Whether two paths lead to one file or folder, whatever their links and letter case. */
export function isSameFile(a: string, b: string): boolean {
  return existsSync(a) && existsSync(b) && realpathSync.native(a) === realpathSync.native(b);
}

/** The project that holds `path`: one of `projects`, or another game's. */
function projectFolderOf(path: string, projects: Project[]): string | undefined {
  const folder = dirname(path);
  if (folder === path) return undefined;
  const isProject =
    projects.some((project) => isSameFile(project.folder, folder)) ||
    [GAME_JSON, MAIN_TS].some((name) => existsSync(join(folder, name)));
  return isProject ? folder : projectFolderOf(folder, projects);
}

/** The same, by the path as it is given or else by where its links lead. */
function homeOf(path: string, projects: Project[]): string | undefined {
  return (
    projectFolderOf(resolve(path), projects) ??
    (existsSync(path) ? projectFolderOf(realpathSync(path), projects) : undefined)
  );
}

/** A Fault if writing `path` would replace a file of the maker's. `projects` are those that the command has read. */
export function refuseToReplace({ path, isOwn }: Omit<Output, 'content'>, projects: Project[]): void {
  // A folder is for the write to refuse.
  if (!existsSync(path) || !statSync(path).isFile()) return;
  const file = displayPath(path);
  if (projects.some(({ sourcePaths }) => sourcePaths.some((source) => isSameFile(source, path))))
    throw new Fault('the game is made from this picture; choose another name, or delete it first', { file });
  if (!homeOf(path, projects)) return;
  const bytes = Buffer.from(readBytes(path));
  if (bytes.length > 0 && !isOwn(bytes))
    throw new Fault(
      'this is a file of the project, and no earlier output; choose another name, or delete it first',
      { file },
    );
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** Writes a command's outputs, all or none. */
export function writeOutputs(outputs: Output[], projects: Project[]): void {
  for (const output of outputs) refuseToReplace(output, projects);
  const home = homeOf(outputs[0].path, projects);
  writeTogether(
    new Map(outputs.map(({ path, content }) => [path, content])),
    home && isWritable(home) ? home : undefined,
  );
}

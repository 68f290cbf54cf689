import { readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { Fault } from '../../base/fault.ts';
import { displayPath, fileFault, isTaken } from '../../base/files.ts';
import { mendKilledWrites } from '../../base/journal.ts';
import { writeTogether } from '../../base/write-together.ts';
import { newId } from '../read/project.ts';
import { manifestFor } from './manifest.ts';
import { type Template, templateFiles } from './templates.ts';

/** What `createProject` made. */
export interface NewProject {
  /** An absolute path. */
  folder: string;
  template: Template;
  /** Paths in the folder. */
  files: string[];
}

/** What `git init`, an editor or a file manager leaves in a folder that its owner sees as empty. */
const UNSEEN = /^(\.(git|vscode|idea|DS_Store)|thumbs\.db|desktop\.ini)$/i;

/** Makes a project in a new or empty folder, and names the game after it. A failure leaves nothing behind. */
export function createProject(path: string, template: Template): NewProject {
  const folder = resolve(path);
  const name = basename(folder).normalize();
  const files = new Map<string, Buffer | string>(templateFiles(template));
  const game = files.get('game.json')?.toString();
  const id = newId(name);
  // With a string for the replacement, `$&` in a name would be a pattern.
  if (game)
    files.set(
      'game.json',
      game.replace('"My Game"', () => `${JSON.stringify(name)},\n "id": "${id}"`),
    );
  files.set('package.json', manifestFor(name, game ? undefined : { id }));

  if (isTaken(folder)) refuseUnlessEmpty(folder);
  writeTogether(new Map([...files].map(([file, content]) => [join(folder, file), content])));
  return { folder, template, files: [...files.keys()].sort() };
}

function refuseUnlessEmpty(folder: string): void {
  const place = { file: displayPath(folder) };
  mendKilledWrites(folder);
  let names;
  try {
    names = readdirSync(folder).filter((name) => !UNSEEN.test(name));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOTDIR') throw fileFault('read', folder, error);
    throw new Fault('it is a file; name a new or empty folder', place);
  }
  if (names.length)
    throw new Fault(`it is not empty: it holds "${names[0]}"; name a new or empty folder`, place);
}

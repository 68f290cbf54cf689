// The project's `.picogame` folder: the unsaved draft, and whatever lost a clash.
import { lstatSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Fault } from '../../base/fault.ts';
import { displayPath, isTaken, readBytes, writeAtomically } from '../../base/files.ts';
import { decodeText } from '../../base/text.ts';
import { refuseLinksOut } from '../../play/confine.ts';
import { ProjectFolder } from '../../project/read/folder.ts';
import { writeTogether } from '../../base/write-together.ts';
import { decode, encode, unpackTree } from '../model/wire.ts';
import { type Draft, DRAFT_VERSION } from '../model/protocol.ts';
import { jsonNameIn, type Site } from './disk.ts';
import { draftFiles } from './open-draft.ts';

const FOLDER = '.picogame';

function keptPath(site: Site, name: string): string {
  const [folder, path] = [join(site.folder, FOLDER), join(site.folder, FOLDER, name)];
  const link = [folder, path].find((step) => isTaken(step) && lstatSync(step).isSymbolicLink());
  if (link)
    throw new Fault('this is a link, and the editor keeps its own files here; remove it', {
      file: displayPath(link),
    });
  return path;
}

const draftPath = (site: Site) => keptPath(site, `${jsonNameIn(site, new ProjectFolder(site.folder))}.draft`);
const timeName = () => new Date().toISOString().replace(/[:.]/g, '-');

function hideFromGit(site: Site): void {
  if (!isTaken(keptPath(site, '.gitignore'))) writeAtomically(keptPath(site, '.gitignore'), '*\n');
}

/** Keeps a draft, or with none forgets the last. */
export function keepDraft(site: Site, draft?: Draft): void {
  if (!draft) return rmSync(draftPath(site), { force: true });
  hideFromGit(site);
  writeAtomically(draftPath(site), encode(draft));
}

/** The draft that is kept. One that cannot be read is renamed, so that the next does not replace it. */
export function keptDraft(site: Site): Draft | undefined {
  const path = draftPath(site);
  if (!isTaken(path)) return undefined;
  const bytes = readBytes(path);
  try {
    const draft = decode<Draft>(decodeText(bytes, displayPath(path)));
    if (draft.tree) unpackTree(draft.tree);
    if (draft.version === DRAFT_VERSION && [draft.base, draft.files].every(Array.isArray)) return draft;
  } catch {
    // It goes the same way as one of another version.
  }
  const aside = `${path}.${timeName()}`;
  renameSync(path, aside);
  console.error(`warning: ${displayPath(aside)} holds unsaved work that this version cannot read`);
  return undefined;
}

/** Copies the draft's files, or those of `names` on disk, into a new folder. Gives its path in the project. */
export function setAside(site: Site, draft: Draft, names: string[], loser: 'mine' | 'disk'): string {
  refuseLinksOut(site.folder);
  const folder = new ProjectFolder(site.folder);
  const onDisk = () =>
    names
      .filter((name) => !name.startsWith('.') && folder.find(name))
      .map((name) => [name, folder.read(name)] as const);
  const files = loser === 'mine' ? [...draftFiles(draft, jsonNameIn(site, folder))] : onDisk();
  const name = `replaced-${timeName()}`;
  hideFromGit(site);
  writeTogether(new Map(files.map(([file, bytes]) => [join(keptPath(site, name), file), bytes])));
  return `${FOLDER}/${name}`;
}

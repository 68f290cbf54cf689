// Nothing here renames across folders or removes one: on the emulator, doing both has made Kaluma's littlefs lose a
// third folder.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import { Fault } from '../base/fault.ts';
import { displayPath, readBytes } from '../base/files.ts';
import { writeTogether } from '../base/write-together.ts';
import type { Agent } from './agent.ts';

/** A file on the board's disk. Its name runs from the root, as `saves/quest/story`. */
export interface BoardFile {
  name: string;
  sizeBytes: number;
}

const DISK_BYTES = FlashMap.End - FlashMap.Littlefs;
/** What a file is called until it takes its place. The runtime's saves use the same name, and clear it away. */
const DRAFT = '.new';
const FOLDER = -1;

/** A name as the user typed it, in the form of `BoardFile.name`. The root is empty. */
export function boardName(typed: string): string {
  const steps = typed.split(/[/\\]/).filter((step) => step && step !== '.');
  if (!steps.includes('..')) return steps.join('/');
  throw new Fault(
    `${JSON.stringify(typed)} leads out of its folder; write a name as \`picogame files list\` shows it`,
  );
}

const within = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);

/** The files that have these names, or are in folders that have. */
export async function listFiles(agent: Agent, names: string[]): Promise<BoardFile[]> {
  const found = new Map<string, number>();
  const visit = async (name: string): Promise<void> => {
    agent.onProgress(`Listing /${name}`);
    const sizeBytes = name ? await agent.size(`/${name}`) : FOLDER;
    if (sizeBytes === null)
      throw new Fault(`the board has no ${JSON.stringify(name)}; see \`picogame files list\``);
    if (sizeBytes !== FOLDER) return void found.set(name, sizeBytes);
    for (const entry of (await agent.call<string[]>(['readdir', `/${name}`])).sort())
      await visit(within(name, entry));
  };
  for (const name of names) await visit(name);
  return [...found].map(([name, sizeBytes]) => ({ name, sizeBytes }));
}

/** The content of those files, by name. */
export async function readFiles(agent: Agent, names: string[]): Promise<Map<string, Uint8Array>> {
  const contents = new Map<string, Uint8Array>();
  for (const { name, sizeBytes } of await listFiles(agent, names)) {
    contents.set(name, await agent.read(`/${name}`, sizeBytes, name));
  }
  return contents;
}

/** Writes files, each of which a power cut leaves as it was or as it should be. */
export async function writeFiles(agent: Agent, contents: ReadonlyMap<string, Uint8Array>): Promise<void> {
  for (const [name, content] of contents) {
    const folder = `/${name}`.replace(/\/[^/]*$/, '');
    await agent.makeFolder(folder);
    await agent.write(`${folder}/${DRAFT}`, content, name);
    await agent.call(['rename', `${folder}/${DRAFT}`, `/${name}`]);
  }
}

/** Removes files, and with `recursive` all those in folders. Nothing goes unless all can. Returns their names. */
export async function removeFiles(agent: Agent, names: string[], recursive: boolean): Promise<string[]> {
  const files = (await listFiles(agent, names)).map(({ name }) => name);
  const folder = names.find((name) => !files.includes(name));
  if (folder !== undefined && !recursive)
    throw new Fault(`/${folder} is a folder; add --recursive to remove all in it`);
  for (const name of files) await agent.call(['unlink', `/${name}`]);
  return files;
}

/** Stores a board's files below `folder`, under their names. Without `force`, one that differs there stops all. */
export function saveBackup(folder: string, contents: ReadonlyMap<string, Uint8Array>, force: boolean): void {
  for (const [name, content] of contents) {
    if (boardName(name) !== name)
      throw new Fault(`${JSON.stringify(name)} cannot be a file's name here; pull the others`);
    const path = join(folder, name);
    if (!force && existsSync(path) && Buffer.compare(readBytes(path), content) !== 0) {
      throw new Fault("it differs from the board's; pull into another folder, or add --force", {
        file: displayPath(path),
      });
    }
  }
  writeTogether(new Map([...contents].map(([name, content]) => [join(folder, name), content])), folder);
}

/** The files below `folder` that have these names, or are in folders that have. Hidden ones there are left out. */
export function loadBackup(folder: string, names: string[]): Map<string, Uint8Array> {
  const contents = new Map<string, Uint8Array>();
  const visit = (name: string): void => {
    const path = join(folder, name);
    if (!existsSync(path) || !statSync(path).isDirectory()) contents.set(name, readBytes(path, DISK_BYTES));
    else for (const entry of readdirSync(path).sort()) if (!entry.startsWith('.')) visit(within(name, entry));
  };
  names.forEach(visit);
  return contents;
}

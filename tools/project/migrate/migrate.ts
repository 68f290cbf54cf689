import { lstatSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { soundFileName } from '../../../runtime/sound/sound-format.ts';
import { sidecarName } from '../../import/art/pal8.ts';
import { Fault, type Problem } from '../../base/fault.ts';
import { displayPath, isTaken, readBytes, rewriteTarget, readText } from '../../base/files.ts';
import { formatGame } from '../write/fmt.ts';
import type { GameDocument } from '../format/normalize.ts';
import { openProject } from '../read/find-game.ts';
import { GAME_JSON, MAIN_TS, STORY_TS } from '../../base/file-names.ts';
import type { ProjectFolder } from '../read/folder.ts';
import { isObject } from '../../base/json-file.ts';
import { type FileChanges, writeTogether } from '../../base/write-together.ts';
import { moveScripts } from './story-stubs.ts';

/** What `migrate` did. Paths are absolute. */
export interface Migration {
  /** The game's JSON comes last. */
  written: string[];
  /** Where the original is now. */
  legacyPath: string;
  warnings: Problem[];
}

type Files = Map<string, Uint8Array | string>;

const LEGACY_FOLDER = 'legacy';

/** Each picture and sound that the game names and that is in its folder or inside its save, by its relative path. */
function filesOf({ root, art }: GameDocument, folder: ProjectFolder): Files {
  const sources = (table: unknown) =>
    Object.values(isObject(table) ? table : {}).map((entry) => (isObject(entry) ? entry.src : entry));
  const names = [...sources(root.assets), ...sources(root.sounds), root.icon].filter(
    (name) => typeof name === 'string',
  );
  const files: Files = new Map(art);
  for (const name of names.flatMap((src) => [src, sidecarName(src), soundFileName(src)])) {
    const isInside = name.split(/[/\\]/).every((step) => /^[^.:\0][^:\0]*$/.test(step));
    const path = folder.pathOf(name);
    if (isInside && !files.has(name) && isTaken(path) && !lstatSync(path).isDirectory())
      files.set(name, folder.read(name));
  }
  return files;
}

/** Refuses to write below `folder` through a link, which could lead anywhere. */
function refuseLinks(folder: string, relativePath: string): void {
  for (let step = dirname(relativePath); step !== '.'; step = dirname(step)) {
    const path = join(folder, step);
    if (isTaken(path) && !lstatSync(path).isDirectory()) {
      throw new Fault('this is a link or a file, and a folder is needed here; move it away', {
        file: displayPath(path),
      });
    }
  }
}

/** A name in `legacy/` that no earlier original has, and that is not the output's. */
function legacyPathFor(folder: string, name: string, output: string): string {
  refuseLinks(folder, join(LEGACY_FOLDER, name));
  let path = join(folder, LEGACY_FOLDER, name);
  for (let count = 2; isTaken(path) || path === output; count++)
    path = join(folder, LEGACY_FOLDER, name.replace(/(?=\.)|$/, `-${count}`));
  return path;
}

/**
 * Rewrites a version 1 scene or project, or an editor save, as `output`: by default `game.json` beside it.
 * The original then moves to `legacy/`. If anything fails, nothing has changed. The game itself is not checked.
 */
export function migrateProject(path: string, output?: string): Migration {
  const { folder, jsonName, game } = openProject(path);
  if (!game || !jsonName)
    throw new Fault('this project is only code; there is nothing to migrate', { file: displayPath(path) });
  const original = folder.pathOf(jsonName);
  const { scripts } = game.root;
  const hasScripts = isObject(scripts) && Object.keys(scripts).length > 0;
  if (game.form === 'current' && !hasScripts) {
    throw new Fault('this is version 2 already; to tidy it, run `picogame fmt`', {
      file: displayPath(original),
    });
  }
  const target = resolve(output ?? join(folder.path, GAME_JSON));
  if (target !== original && isTaken(target)) {
    throw new Fault('this exists already; move it away, or name another output with -o', {
      file: displayPath(target),
    });
  }

  const home = dirname(target);
  const files: Files = new Map();
  const warnings: Problem[] = [];
  for (const [name, content] of home === folder.path ? game.art : filesOf(game, folder)) {
    refuseLinks(home, name);
    const filePath = join(home, name);
    if (!isTaken(filePath)) files.set(filePath, content);
    else if (Buffer.compare(readBytes(filePath), Buffer.from(content)) !== 0) {
      const message = `${jsonName} has another ${basename(name)}, and this one is kept; check that it is the right one`;
      warnings.push({ file: displayPath(filePath), message });
    }
  }
  if (hasScripts) {
    const storyPath = rewriteTarget(home, join(home, STORY_TS));
    const story = isTaken(storyPath) ? readText(storyPath) : '';
    const { text, names } = moveScripts(game.root, scripts, story);
    files.set(storyPath, text);
    for (const name of names.values()) {
      const line = text.slice(0, text.lastIndexOf(`\nexport function* ${name}(`)).split('\n').length + 1;
      warnings.push({
        file: displayPath(storyPath),
        line,
        col: 1,
        message: `the Python of ${name} is kept as comments; write it as TypeScript`,
      });
    }
  }
  for (const python of ['code.py', 'story.py'].filter((name) => folder.find(name))) {
    const successor = python === 'code.py' ? 'main.ts, or let the stock player run the game' : STORY_TS;
    warnings.push({ file: folder.show(python), message: `Python is never run; write it as ${successor}` });
  }
  for (const code of [MAIN_TS, STORY_TS].filter((name) => home !== folder.path && folder.find(name))) {
    const message = `code is not moved; copy it, and the files that it uses, into ${displayPath(home)}`;
    warnings.push({ file: folder.show(code), message });
  }

  const formatted = formatGame(game);
  const legacyPath = legacyPathFor(folder.path, jsonName, target);
  files.set(target, formatted.text);
  // In this order the original is somewhere at every moment, even if it is upgraded under its own name.
  const changes: FileChanges = new Map([[legacyPath, folder.read(jsonName)], ...files]);
  if (target !== original) changes.set(original, null);
  writeTogether(changes, folder.path);
  return {
    written: [...files.keys()],
    legacyPath,
    warnings: [
      ...formatted.warnings.map((warning) => ({ ...warning, file: displayPath(legacyPath) })),
      ...warnings,
    ],
  };
}

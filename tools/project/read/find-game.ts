import { statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { attempt, Fault } from '../../base/fault.ts';
import { GAME_JSON, MAIN_TS } from '../../base/file-names.ts';
import { displayPath, fileFault } from '../../base/files.ts';
import { isEditorSave } from '../format/editor-save.ts';
import { type GameDocument, upgrade } from '../format/normalize.ts';
import { MANIFEST_JSON } from '../../rea/package/manifest.ts';
import { findStory, isStoryFile } from '../../rea/package/read-package.ts';
import { isDataFile, ProjectFolder } from './folder.ts';
import { MAX_JSON_MEGABYTES, parseJsonFile } from '../../base/json-file.ts';
import { holdsAscii } from '../../base/text.ts';

const EDITOR_SAVE_NAME = /\.pgproj(\.json)?$/i;

/** A project's folder and, unless it is only code or a story, its game. */
export interface OpenProject {
  folder: ProjectFolder;
  jsonName?: string;
  game?: GameDocument;
  /** Its Rea story: the folder itself, a `.rea` or a `.reast`. */
  storyPath?: string;
  /** The story's own file was named, so what else is in the folder is no part of the project. */
  isLoneStory?: boolean;
}

/** Finds and parses the game at `path`, a folder, a story or a JSON file in any form. Only its syntax is checked. */
export function openProject(path: string): OpenProject {
  const isFolder = isDirectory(path);
  const folder = new ProjectFolder(isFolder ? resolve(path) : dirname(resolve(path)));
  if (!isFolder && isStoryFile(path)) return { folder, storyPath: resolve(path), isLoneStory: true };
  const storyPath = findStory(folder.path, folder.names);
  const namesFolder = isFolder || (storyPath && basename(path) === MANIFEST_JSON);
  const jsonName = namesFolder ? findGameJson(folder) : basename(path);
  return {
    folder,
    jsonName,
    game: jsonName === undefined ? undefined : readGame(jsonName, folder),
    storyPath,
  };
}

function isDirectory(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch (error) {
    throw fileFault('read', resolve(path), error);
  }
}

/**
 * The name of the JSON file that a folder's game is in, or undefined for a project that is only code or a story.
 * Files are judged by their text, not parsed, so that a broken one is still found and its fault shown.
 */
export function findGameJson(folder: ProjectFolder): string | undefined {
  if (folder.find(GAME_JSON)) return GAME_JSON;
  const hasCode = Boolean(folder.find(MAIN_TS));
  // Beside code, a file with "levels" may well be the game's own data, so it must declare its format.
  const looksLikeGame = hasCode
    ? /"format"\s*:\s*"picogame-(project|scene)"/
    : /"format"\s*:\s*"picogame-|"(levels|layers)"\s*:/;
  const isGame = (name: string) =>
    attempt([], () => holdsAscii(folder.read(name, MAX_JSON_MEGABYTES), looksLikeGame));
  let games = folder.names.filter((name) => /\.json$/i.test(name) && isDataFile(name) && isGame(name));
  // A scene beside an editor save is its export, and what was played.
  if (games.length === 0 && !hasCode) games = folder.names.filter((name) => EDITOR_SAVE_NAME.test(name));
  if (games.length === 1) return games[0];
  if (hasCode || (games.length === 0 && findStory(folder.path, folder.names))) return undefined;

  const file = displayPath(folder.path);
  if (games.length > 1) {
    throw new Fault(`there is no ${GAME_JSON}, and several scenes (${games.join(', ')}); name one`, { file });
  }
  throw new Fault(
    `there is no ${GAME_JSON} or ${MAIN_TS} here, and no Rea story; name a project's folder or its JSON file`,
    {
      file,
    },
  );
}

/** Whether a folder has one game in it, of any form. */
export function holdsProject(folder: ProjectFolder): boolean {
  return attempt([], () => findGameJson(folder) ?? true) !== undefined;
}

function readGame(name: string, folder: ProjectFolder): GameDocument {
  const file = folder.show(name);
  if (!folder.find(name) && !folder.findIgnoringCase(name)) {
    throw new Fault("this is not an ordinary file; name a project's folder or its JSON file", { file });
  }
  if (!/\.(json[c5]?|pgproj)$/i.test(name)) {
    throw new Fault("this is not a .json file; name a project's folder or its JSON file", { file });
  }
  const source = parseJsonFile(folder.read(name, MAX_JSON_MEGABYTES), file);
  const { root } = source;
  if (root.tiledversion != null && root.type === 'map') {
    throw new Fault('this is a Tiled map; import it with `picogame tiled`', { file });
  }
  if (name !== GAME_JSON && !root.levels && !root.layers && !isEditorSave(root)) {
    throw new Fault('this has no "levels" or "layers", so it is not a game; name a scene or a project', {
      file,
    });
  }
  const game = upgrade(source, name);
  for (const [picture, bytes] of game.art) folder.embed(picture, bytes, name);
  return game;
}

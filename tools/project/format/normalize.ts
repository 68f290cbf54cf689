import type { JSONPath } from 'jsonc-parser';
import { Fault, type Problem } from '../../base/fault.ts';
import { isObject, type JsonDocument, type JsonFile, type JsonObject, noteOf } from '../../base/json-file.ts';
import { canonicalText } from './canonical-text.ts';
import { convertEditorSave, isEditorSave } from './editor-save.ts';
import { gameShape, NEWEST_VERSION, PROJECT_FORMAT } from './game-shape.ts';
import { gridsToRows, mergeLegends, objectsIn } from './legends.ts';
import { type Renaming, slugLevelNames } from './level-names.ts';

/** A game in any form, seen as version 2. `placeOf` leads back to the file as it was written. */
export interface GameDocument extends JsonFile {
  /** The file as it was parsed. Its `root` may share objects with this one's. */
  source: JsonDocument;
  form: 'current' | 'version 1 project' | 'version 1 scene' | 'editor save';
  renamings: Renaming[];
  /** The pictures inside an editor save, by file name. */
  art: Map<string, Uint8Array>;
}

const SCENE_FORMAT = 'picogame-scene';

/** A file's name up to its first dot. */
export function stemOf(fileName: string): string {
  return fileName.split('.')[0];
}

/** Moves the members that belong to a level out of a scene, and gives the level. */
function extractLevel({ root, notes }: JsonDocument): JsonObject {
  const level: JsonObject = Object.create(null);
  for (const key of Object.keys(root)) {
    if (key !== 'name' && Object.hasOwn(gameShape.fields, key)) continue;
    level[key] = root[key];
    delete root[key];
    const note = notes.get(root)?.get(key);
    if (note) Object.assign(noteOf(notes, level, key), note);
    notes.get(root)?.delete(key);
  }
  return level;
}

/**
 * Upgrades a parsed file, in place, to the structure of version 2, with level names that are identifiers.
 * Its maps stay as they were written, so that faults in them keep their places. A newer version is a Fault.
 */
export function upgrade(source: JsonDocument, fileName: string): GameDocument {
  const save = isEditorSave(source.root) ? convertEditorSave(source) : undefined;
  const root = save?.root ?? source.root;
  const origins = save?.origins ?? new Map<unknown, JSONPath>();
  const { format, version } = root;
  if (typeof version === 'number' && version > NEWEST_VERSION) {
    const message = `version ${version} is newer than ${NEWEST_VERSION}; update picogame-ts`;
    throw new Fault(message, source.placeOf(['version']));
  }

  const isScene = root.levels == null && (format === SCENE_FORMAT || root.layers != null);
  const isOld = isScene || version == null || version === 1;
  if (isScene) {
    const level = extractLevel(source);
    level.name ||= stemOf(fileName);
    origins.set(level, []);
    root.levels = [level];
    root.sounds ??= {};
  }
  if (isOld) {
    if (format == null || format === SCENE_FORMAT) root.format = PROJECT_FORMAT;
    root.version = NEWEST_VERSION;
    root.name ??= stemOf(fileName);
    const firstName = objectsIn(root.levels)[0]?.name;
    if (!isScene && typeof firstName === 'string') root.start ??= firstName;
  }
  const renamings = slugLevelNames(root, isScene || version === 1);

  const placeOf = (path: JSONPath) => {
    let original = [...(origins.get(root) ?? []), ...path];
    let value: unknown = root;
    path.forEach((step, index) => {
      value = isObject(value) || Array.isArray(value) ? (value as JsonObject)[step] : undefined;
      if (origins.has(value)) original = [...origins.get(value)!, ...path.slice(index + 1)];
    });
    return source.placeOf(original);
  };
  const form = save ? 'editor save' : isScene ? 'version 1 scene' : isOld ? 'version 1 project' : 'current';
  return { root, placeOf, source, form, renamings, art: save?.art ?? new Map() };
}

/** Finishes what `upgrade` began, in place: legends move to their assets, and grids become rows. */
export function normalizedText(game: GameDocument): { text: string; warnings: Problem[] } {
  const { root, source, form } = game;
  const kept = form === 'version 1 project' ? mergeLegends(root, source.notes) : [];
  gridsToRows(root, source.notes);
  const message = "this legend disagrees with its asset's, so the layer keeps it";
  return {
    text: canonicalText(root, source.notes),
    warnings: kept.map((path) => ({ ...game.placeOf(path), message })),
  };
}

/** A problem for each key that an object has twice. Rewriting the file would lose the first. */
export function repeatedKeyProblems({ repeatedKeys, placeOf }: JsonDocument): Problem[] {
  return repeatedKeys.slice(0, 100).map((path) => ({
    ...placeOf(path),
    message: `the key ${JSON.stringify(path.at(-1))} is here twice, and only the last counts; remove or rename one`,
  }));
}

// Which level a Tiled map belongs to. A level is only ever refreshed by the map that it came from.
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, parse, relative, resolve, sep } from 'node:path';
import { Fault } from '../../base/fault.ts';
import { isObject, type JsonObject } from '../../base/json-file.ts';
import type { Importing } from '../../import/tiled/importing.ts';
import { digestOfMap } from '../../import/tiled/map-digest.ts';
import { identifier, Names } from '../../import/tiled/names.ts';
import type { TiledMap } from '../../import/tiled/read-map.ts';
import type { MapSource } from '../format/game-json.ts';
import { IDENTIFIER } from '../format/value-shapes.ts';

const MAP_EXTENSIONS = ['.tmx', '.tmj', '.json', '.xml'];

/** A folder with its links followed. It need not exist. */
const realPath = (path: string): string =>
  existsSync(path)
    ? realpathSync.native(path)
    : dirname(path) === path
      ? path
      : join(realPath(dirname(path)), basename(path));
const levelName = (text: string) => identifier(text, 'level').replace(/^(?=\p{N})/u, 'l_');

/** What a level records of its map. With no `projectPath` the map's folder is left out. */
export function sourceOf(map: TiledMap, mapPath: string, projectPath: string | undefined): MapSource {
  const folder = projectPath && relative(realPath(projectPath), realPath(dirname(mapPath)));
  return {
    // A `.tmj` beside a `.tmx` is its export, so the extension does not count.
    map: parse(mapPath).name,
    ...(folder !== undefined && { folder: folder.replaceAll(sep, '/') || '.' }),
    digest: digestOfMap(map),
  };
}

/** The name of the level that a map refreshes or adds. `namesakes` are levels that may or may not be the map's. */
export function chooseLevel(
  levels: JsonObject[],
  source: MapSource,
  projectPath: string,
  wanted: string | undefined,
  importing: Importing,
): { name: string; namesakes: string[] } {
  if (wanted !== undefined) {
    if (IDENTIFIER.test(wanted)) return { name: wanted, namesakes: [] };
    throw new Fault(
      `"${wanted}" cannot name a level; use letters, digits and _, such as "${levelName(wanted)}"`,
    );
  }
  const stem = source.map.normalize();
  const plainName = levelName(stem);
  const folderOf = ({ folder }: { folder?: unknown }) =>
    typeof folder === 'string' ? realPath(resolve(realPath(projectPath), folder)) : undefined;
  const here = folderOf(source);
  const others = levels.flatMap(({ name, tiled: old }) => {
    if (typeof name !== 'string' || !isObject(old) || `${old.map}`.normalize() !== stem) return [];
    const folder = folderOf(old);
    const isInPlace =
      !!folder && MAP_EXTENSIONS.some((extension) => existsSync(resolve(folder, old.map + extension)));
    return { name, folder, isInPlace, digest: old.digest, path: `${old.folder}` };
  });
  // A map that is still where its level says is not this one, however alike they are.
  const unplaced = others.filter(({ isInPlace }) => !here || !isInPlace);
  const own = [
    others.filter(({ folder }) => here && folder === here),
    unplaced.filter(({ digest }) => digest === source.digest),
    // The project has moved away from its maps.
    unplaced.filter(
      ({ path }) =>
        path.startsWith('../') && here?.replaceAll(sep, '/').endsWith(path.replace(/^(\.\.\/)+/, '/')),
    ),
  ].find((found) => found.length > 0);
  // A level that was duplicated records the map of its original.
  if (own) return { name: (own.find(({ name }) => name === plainName) ?? own[0]).name, namesakes: [] };

  const unrecorded = levels.find(({ name, tiled }) => name === plainName && !tiled);
  if (unrecorded) {
    importing.warn(
      `level "${plainName}"`,
      'it did not record its map, so it was refreshed by its name and now records this one; ' +
        'if it came from another map, import that again',
    );
    return { name: plainName, namesakes: [] };
  }
  const taken = levels.map(({ name }) => `${name}`);
  const name = new Names(taken).claim(
    here && taken.includes(plainName) ? levelName(`${basename(here)}_${stem}`) : plainName,
  );
  for (const other of here ? unplaced : []) {
    importing.warn(
      `level "${other.name}"`,
      `it came from a map of this name that cannot be found, so this map was added as "${name}"; ` +
        `if they are one map, remove "${name}" and import it with --level and the old level's name`,
    );
  }
  return { name, namesakes: unplaced.map((other) => other.name) };
}

/** What the ids of a level's assets start with. A level that was renamed keeps the ids in `ownIds`, which code may use. */
export function assetPrefixOf(name: string, { map }: MapSource, ownIds: string[]): string {
  const stem = levelName(map);
  const starts = ownIds.map((id) => id.slice(0, Math.max(0, id.indexOf(`${stem}_`)) + stem.length));
  const isRenamed = !ownIds.some((id) => id.startsWith(`${name.toLowerCase()}_`));
  return (isRenamed && starts.find((start) => start.endsWith(stem))) || name.toLowerCase();
}

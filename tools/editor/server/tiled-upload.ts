// The importer works on folders, so it is given a scratch one: the draft, and the files that the maker chose.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { Fault, type Problem } from '../../base/fault.ts';
import { writeAtomically } from '../../base/files.ts';
import { GAME_JSON } from '../../base/file-names.ts';
import { decodeText, holdsAscii } from '../../base/text.ts';
import { importMap } from '../../project/write/import-map.ts';
import { readTiledFile } from '../../import/tiled/tiled-file.ts';
import { isObject } from '../model/values.ts';
import type { Draft, ImportedMap, Media, Upload } from '../model/protocol.ts';
import { mediaOf, type Site } from './disk.ts';
import { plainTextOf, treeOf } from './game-text.ts';
import { requirePlainName } from './open-draft.ts';
import { idForGame } from './starters.ts';

const REFERENCES = new Map<string, 'tileset' | 'template' | undefined>([
  ['source', 'tileset'],
  ['template', 'template'],
  ['image', undefined],
]);

/** Rewrites a Tiled file so that all that it refers to is beside it: a browser tells no file's folder. It adds each file that it meets to `used`. */
function flatten(
  folder: string,
  name: string,
  kind: 'map' | 'tileset' | 'template',
  chosen: string[],
  used: Set<string>,
): void {
  if (used.has(name)) return;
  used.add(name);
  const visit = (value: unknown): void => {
    if (Array.isArray(value)) return value.forEach(visit);
    if (!isObject(value)) return;
    for (const [key, member] of Object.entries(value)) {
      if (key !== 'properties') visit(member);
      if (!REFERENCES.has(key) || typeof member !== 'string' || !member) continue;
      const wanted = member.split(/[/\\]/).at(-1)!;
      const found = chosen.find((other) => other.normalize() === wanted.normalize());
      if (!found)
        throw new Fault(`it needs ${wanted}; choose that file together with the map`, { file: name });
      value[key] = found;
      if (REFERENCES.get(key)) flatten(folder, found, REFERENCES.get(key)!, chosen, used);
      else used.add(found);
    }
  };
  const root = readTiledFile(join(folder, name), kind);
  visit(root);
  writeAtomically(join(folder, name), JSON.stringify(root));
}

/** The draft with the one map among `uploads` as a level, as `picogame tiled --into` would add it. */
export function importUpload(site: Site, draft: Draft, uploads: Upload[], wantedLevel?: string): ImportedMap {
  const isMap = ([name, bytes]: Upload) =>
    /\.tm[xj]$/i.test(name) || (/\.json$/i.test(name) && holdsAscii(bytes, /"layers"\s*:/));
  const maps = uploads.filter(isMap).map(([name]) => name);
  if (maps.length !== 1)
    throw new Fault('choose one .tmx or .tmj map, together with its tilesets and their pictures');
  const scratch = mkdtempSync(join(tmpdir(), 'picogame-tiled-'));
  const [inputs, project] = [join(scratch, 'map'), join(scratch, 'project')];
  const shorten = (problem: Problem): Problem => ({
    ...problem,
    file: problem.file && basename(problem.file),
  });
  try {
    for (const [name] of uploads) requirePlainName(name);
    for (const [name, bytes] of uploads) writeAtomically(join(inputs, name), bytes);
    if (draft.tree) writeAtomically(join(project, GAME_JSON), plainTextOf(draft.tree));
    const [names, used] = [uploads.map(([name]) => name), new Set<string>()];
    flatten(inputs, maps[0], 'map', names, used);
    const { level, namesakes, written, jsonPath, warnings } = importMap(join(inputs, maps[0]), {
      path: project,
      into: Boolean(draft.tree),
      isCopy: true,
      level: wantedLevel,
    });
    const pictures = written.filter((path) => path.endsWith('.png'));
    const files = pictures.map((path): [string, Media] => [
      basename(path),
      mediaOf(path, readFileSync(path)),
    ]);
    const text = decodeText(readFileSync(jsonPath), GAME_JSON);
    return {
      tree: treeOf(
        draft.tree ? text : JSON.stringify({ ...JSON.parse(text), id: idForGame(site) }),
        GAME_JSON,
      ),
      files,
      map: maps[0],
      level,
      namesakes,
      warnings: warnings.map(shorten),
      unused: names.filter((name) => !used.has(name)),
    };
  } catch (error) {
    throw error instanceof Fault ? new Fault(error.problems.map(shorten)) : error;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

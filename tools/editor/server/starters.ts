import { basename, join } from 'node:path';
import { claimName } from '../../project/format/level-names.ts';
import { attempt } from '../../base/fault.ts';
import { PACKAGE_ROOT } from '../../base/files.ts';
import { openProject } from '../../project/read/find-game.ts';
import { GAME_JSON } from '../../base/file-names.ts';
import { ProjectFolder } from '../../project/read/folder.ts';
import { assembleProject, newId } from '../../project/read/project.ts';
import { objectOf, objectsOf } from '../model/values.ts';
import type { Imported, Media, Starter } from '../model/protocol.ts';
import { picturesOf, type Site } from './disk.ts';
import { treeOf } from './game-text.ts';

/** A first level with room to build in, in the characters of each template's legend. */
const FIRST_LEVELS: Record<Starter, { name: string; hero: number[]; rows: string[] }> = {
  topdown: {
    name: 'meadow',
    hero: [56, 128],
    rows: [
      'TTTTTTTTTTTTTTTTTTTT',
      'TT.,..............TT',
      'T......*.........,.T',
      'T..................T',
      'T..,...............T',
      'T..................T',
      'T..................T',
      'T.::::::...........T',
      'T..................T',
      'T........,.........T',
      'T.*................T',
      'T...............*..T',
      'T.....,............T',
      'TT................TT',
      'TTTTTTTTTTTTTTTTTTTT',
    ],
  },
  platformer: {
    name: 'crater',
    hero: [40, 192],
    rows: [
      '..,.........*...,...',
      '........,...........',
      '.....*........12....',
      '..............34..,.',
      '.,.......,..........',
      '....................',
      '....................',
      '....................',
      '...........oo.......',
      '..........BBBB......',
      '....................',
      '.f..................',
      '====================',
      '####################',
      '####################',
    ],
  },
};

/** The id for a folder's first game. A project of code or of a story keeps the one that its saves are under. */
export function idForGame({ folder }: Site): string {
  return (
    attempt([], () => assembleProject(openProject(folder), []).id) ?? newId(basename(folder).normalize())
  );
}

/** A new game: a template's art and hero, with one nearly empty level. No file of the maker's is replaced. */
export function starterGame(site: Site, starter: Starter): Imported {
  const template = starter === 'platformer' ? starter : 'topdown';
  const { game, folder } = openProject(join(PACKAGE_ROOT, 'templates', template));
  const { $schema: _schema, ...root } = game!.root;
  const { name, hero, rows } = FIRST_LEVELS[template];
  const [{ background, layers }] = objectsOf(root.levels);
  const kept = objectsOf(layers)
    .filter((layer) => layer.kind !== 'sprite' || layer.name === 'player')
    .map((layer) => ({
      ...layer,
      ...(layer.rows ? { rows } : layer.name === 'player' ? { pos: hero } : {}),
    }));

  const taken = new Set(
    new ProjectFolder(site.folder).names.map((file) => file.toLowerCase().replace(/\.[^.]*$/, '')),
  );
  const pictures = new Map(picturesOf(root, folder));
  const files = Object.values(objectOf(root.assets))
    .map(objectOf)
    .map((asset): [string, Media] => {
      const media = pictures.get(`${asset.src}`)!;
      return [(asset.src = `${claimName(basename(`${asset.src}`, '.png'), taken)}.png`), media];
    });
  const fresh = {
    ...root,
    name: basename(site.folder).normalize(),
    id: idForGame(site),
    start: name,
    levels: [{ name, background, layers: kept }],
  };
  return { tree: treeOf(JSON.stringify(fresh), GAME_JSON), files, level: name, warnings: [] };
}

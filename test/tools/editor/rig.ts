// A small game with all that an editor could lose, and the editor's server around it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ExecutionContext } from 'ava';
import { GameDocument } from '../../../tools/editor/model/document.ts';
import { decode, encode, packTree, unpackTree } from '../../../tools/editor/model/wire.ts';
import { readDisk } from '../../../tools/editor/server/disk.ts';
import { type EditOptions, startEdit } from '../../../tools/editor/server/edit.ts';
import { savedTextOf, treeOf } from '../../../tools/editor/server/game-text.ts';
import { Fault } from '../../../tools/base/fault.ts';
import { parseJsonFile } from '../../../tools/base/json-file.ts';
import { formatGameJson } from '../../../tools/project/write/fmt.ts';
import { pngOf, tempFolder } from '../../support/setup.ts';

export const YARD = formatGameJson(`// above all
{
  "format": "picogame-project", "version": 2, "name": "Yard", "start": "yard",
  "serial": 12345678901234567890123, "__proto__": { "mine": true },
  "assets": {
    // the hero
    "hero": { "type": "sprite", "src": "hero.png", "frame": [2, 2], "frames": 2, "animations": { "idle": { "frames": [1, 0] } } },
    "tiles": {
      "type": "tileset_color", "tile": [16, 16], "colors": { "1": [96, 96, 104], "2": [240, 200, 32], "3": [0, 0, 255] },
      "legend": { ".": 0, "█": 1, "🌲": 2, "W": 1 }, "props": { "1": { "solid": true } }
    }
  },
  "levels": [
    {
      "name": "yard", "background": [8, 12, 24], "weather": "rain",
      "layers": [
        { "kind": "tilemap", "asset": "tiles", "rows": [
          "███W██", // the north wall
          "█ ..🌲█",
          "█....█",
          "██████"
        ] },
        // who plays
        { "kind": "sprite", "asset": "hero", "name": "player", "pos": [24, 40], "anim": "idle", "mood": "glad" },
        { "kind": "group", "asset": "hero", "tag": "mice", "instances": [[40, 40], [56, 40]] }
      ],
      "camera": { "target": "player" },
      "zones": [{ "tag": "door", "x": 64, "y": 32, "w": 16, "h": 16, "data": { "goto": ["cave", "mouth"], "toll": 3 } }],
      "effects": [{ "hide": ["player"], "show": "player" }]
    },
    // deep down
    {
      "name": "cave", "layers": [{ "kind": "sprite", "asset": "hero", "name": "player", "pos": [8, 8] }],
      "zones": [{ "x": 0, "y": 32, "w": 8, "h": 8, "data": { "goto": "yard" } }],
      "points": [{ "name": "mouth", "x": 100, "y": 60 }]
    }
  ]
} /* beside */
// below all`);

const HERO_PNG = pngOf('rg.b', 'krgb');
export const MAP = ['levels', 0, 'layers', 0];

export const plain = (value) => JSON.parse(JSON.stringify(value));
export const rootOf = (text = YARD) => unpackTree(treeOf(text, 'game.json'));
export const textOf = (root) => savedTextOf(packTree(root), 'game.json');
export const yardFolder = (t: ExecutionContext, more = {}) =>
  tempFolder(t, { 'game.json': YARD, 'hero.png': HERO_PNG, ...more });
export const readText = (folder: string, name = 'game.json') => readFileSync(join(folder, name), 'utf8');
export const gameIn = (folder: string) =>
  JSON.parse(JSON.stringify(parseJsonFile(readFileSync(join(folder, 'game.json')), '').root));

/** The project as the page gets it. */
export const diskOf = (folder: string) => decode<ReturnType<typeof readDisk>>(encode(readDisk({ folder })));
export const documentOf = (folder: string) => new GameDocument(diskOf(folder));

/** Serves a folder. Unless a test names a board, the server is given a port and a drive that lead nowhere. */
export async function serve(t: ExecutionContext, folder: string, options: EditOptions = {}) {
  const server = await startEdit(folder, {
    port: 0,
    serial: join(folder, '.no-port'),
    drive: join(folder, '.no-drive'),
    ...options,
  });
  let closing: Promise<void> | undefined;
  const close = () => (closing ??= server.close());
  t.teardown(close);
  const call = async (name: string, request?: object) => {
    const headers = { 'Content-Type': 'application/json' };
    const response = await fetch(`${server.url}api/${name}`, {
      method: 'POST',
      headers,
      body: encode({ folder, request }),
    });
    const result = decode<never>(await response.text());
    if (!response.ok) throw new Fault(result);
    return result;
  };
  return { url: server.url, close, call };
}

// Reads a level from `game.json` or from a bank. Each layer is made as soon as it is read, so the heap holds one at a time.
import type { ByteSource } from '../core/files/byte-source.ts';
import { within } from '../core/files/fault.ts';
import {
  deferValue,
  eachElement,
  FileList,
  isListNext,
  readAt,
  readValue,
  skipValue,
} from '../core/files/json.ts';
import type { CellSource } from '../scene/cells.ts';
import type { BankCells } from './bank-format.ts';
import { color, mustBe, object } from './fields.ts';
import type { LayerData, LevelData } from './format.ts';
import type { Game } from './game.ts';
import { Layers } from './layers.ts';
import { View } from './view.ts';

const SETTINGS = ['background', 'camera', 'title', 'worldSize', 'effects', 'music'];

function cellsInBank(file: ByteSource, [position, columns, rows, isTurned]: BankCells): CellSource {
  const size = columns * rows;
  return {
    columns,
    rows,
    fill(tiles, turns) {
      file.read(position, tiles.byteOffset, size);
      if (isTurned) file.read(position + size, turns!().byteOffset, size);
    },
  };
}

/** Makes the level at an index of a game's, and shows it. */
export function loadLevel(game: Game, index: number): View {
  const { file, isBank, positions } = game.project;
  const layers = new Layers(game);

  const readLayerMember = (name: string): unknown => {
    if (name === 'cells') return isBank ? cellsInBank(file, readValue() as BankCells) : void skipValue();
    const mayBeLong = name === 'rows' || name === 'grid' || name === 'instances';
    return mayBeLong && isListNext() ? new FileList() : readValue();
  };
  const addLayer = (place: number): void => {
    try {
      layers.add(readValue(readLayerMember) as LayerData);
    } catch (error) {
      throw within(`layers[${place}]`, error);
    }
  };
  let hasLayers = false;
  const readMember = (name: string): unknown => {
    if (name === 'zones' || name === 'points') return isBank ? readValue() : deferValue();
    if (name !== 'layers' || !isListNext()) return SETTINGS.includes(name) ? readValue() : void skipValue();
    if (hasLayers) mustBe('layers', 'given once');
    hasLayers = true;
    eachElement(addLayer);
  };

  try {
    const expectedBytes = (positions[index + 1] || file.size) - positions[index];
    const read = readAt(
      file,
      positions[index],
      "the layers' names and data",
      () => readValue(readMember),
      expectedBytes,
    );
    const level = object(read as LevelData, 'a level');
    layers.scene.background = color(level.background, 'background', 0);
    if (!hasLayers) mustBe('layers', 'a list');
    layers.finish();
    return new View(game.levels[index], layers, level, game);
  } catch (error) {
    layers.scene.dispose();
    throw error;
  }
}

import { parseText } from '../core/files/json.ts';
import { kernel, words } from '../core/kernel/arena.ts';
import { Header, JsonStatus, Op, SceneField } from '../core/kernel/layout.ts';
import { heapFull } from '../core/kernel/pool.ts';
import type { Scene } from '../scene/scene.ts';
import { color, mustBe, object } from './fields.ts';
import type { Camera, LevelData } from './format.ts';
import type { Bank } from './bank.ts';
import { bakeLayers } from './layers.ts';
import { View } from './view.ts';

const enum Rest {
  /** The longest text that may remain of a level beside its records. More would not fit the heap once parsed. */
  MostBytes = 36 * 1024,
}

/**
 * Makes the level whose text a scan has just left, unless the arena has no room for its records. `columns` is the offset
 * of `Layers.Columns`.
 */
export function bakeLevel(name: string, scene: Scene, bank: Bank, columns: number): View | undefined {
  const what = "the layers' names and data";
  const length = words[Header.Out1];
  // What remains is at most a few bytes longer.
  const room = Math.min(length + 8, Rest.MostBytes);
  const status = kernel(Op.Unpack, length, scene.offset, columns, room);
  if (status === JsonStatus.Full) return;
  if (status === JsonStatus.TooLong) heapFull(what);
  const level = object(parseText(what) as LevelData, 'a level');
  const view = new View(name, scene, level, bank);
  scene.record[SceneField.Background] = color(level.background, 'background', 0);
  if (!Array.isArray(level.layers)) mustBe('layers', 'a list');
  bakeLayers(view, level.layers, bank);
  const { camera } = level;
  if (camera && (camera.target || camera.mode || camera.bounds)) {
    camera.mode = camera.mode || 'follow';
    camera.axis = camera.axis || 'x';
    const bounds = (camera.bounds = camera.bounds || [0, 0].concat(view.size));
    if (!'xy'.includes(camera.axis)) mustBe('camera.axis', '"x", "y" or "xy"');
    if (typeof bounds[2] !== 'number' || typeof bounds[3] !== 'number')
      mustBe('camera.bounds', 'four numbers');
    view.camera = camera as Camera;
  }
  return view;
}

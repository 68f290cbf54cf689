// A level as a list of things to draw, in the loader's order, and where two such lists differ.
import { Canvas, to565 } from '../../../host-sim/reference-kernel/canvas.ts';
import { firstFrameOf } from '../model/assets.ts';
import type { Snapshot } from '../model/document.ts';
import { screenOf } from '../model/levels.ts';
import { type Cells, cellsOf } from '../model/maps.ts';
import { boxOf, kindAt } from '../model/things.ts';
import { getAt } from '../model/tree.ts';
import {
  type Box,
  colorOf,
  type JsonObject,
  listOf,
  numberOf,
  objectOf,
  objectsOf,
  overlap,
  type Pair,
  pairOf,
  type Path,
  textOf,
  union,
} from '../model/values.ts';
import { type Art, artOf } from './bitmaps.ts';
import * as draw from './kernel-drawing.ts';

/** A map, a sprite or a label. Two with the same `key` and `art` look alike, but for a map's cells. */
export interface Drawn {
  path: Path;
  box: Box;
  key: string;
  art?: Art;
  cells?: Cells;
  draw(canvas: Canvas): void;
}

/** All that a level shows. */
export interface LevelLook {
  background: number;
  /** The world, and anything that lies outside it. */
  bounds: Box;
  world: Box;
  items: Drawn[];
}

/** How far the world reaches past a sprite or a point. */
const REACH = 8;

const floored = (position: unknown) => pairOf(position).map(Math.floor) as Pair;

function spriteAt(snapshot: Snapshot, path: Path, layer: JsonObject, position: Pair): Drawn {
  const art = artOf(snapshot, layer.asset);
  const pose = {
    frame: firstFrameOf(snapshot.root, layer),
    anchor: pairOf(layer.anchor),
    angle: Math.floor(numberOf(layer.angle)),
  };
  const { x, y, width, height } = boxOf(snapshot.root, path);
  // A turned sprite stays within its diagonal of its position.
  const reach = Math.ceil(Math.hypot(width, height)) + 1;
  const box = pose.angle
    ? { x: position[0] - reach, y: position[1] - reach, width: 2 * reach, height: 2 * reach }
    : { x: Math.floor(x) - 1, y: Math.floor(y) - 1, width: width + 2, height: height + 2 };
  return {
    path,
    box,
    art,
    key: JSON.stringify([position, pose]),
    draw: (canvas) => art && draw.sprite(canvas, art, position, pose),
  };
}

function drawnFrom(snapshot: Snapshot, path: Path, layer: JsonObject): Drawn[] {
  const kind = kindAt(snapshot.root, path);
  const position = floored(layer.pos);
  const [x, y] = position;
  if (kind === 'sprite') return [spriteAt(snapshot, path, layer, position)];
  if (kind === 'group')
    return listOf(layer.instances).map((member, index) =>
      spriteAt(snapshot, [...path, 'instances', index], layer, floored(member)),
    );
  if (kind === 'label') {
    // The game gives a label its text, so its name stands in.
    const [words, ink, paper] = [
      textOf(layer.name) || 'label',
      colorOf(layer.fg, 0xffffff),
      colorOf(layer.bg),
    ];
    const box = { x, y, width: [...words].length * draw.GLYPH[0], height: draw.GLYPH[1] };
    return [
      {
        path,
        box,
        key: JSON.stringify([position, words, ink, paper]),
        draw: (canvas) => draw.text(canvas, words, position, ink, paper),
      },
    ];
  }
  if (kind !== 'tilemap') return [];
  const art = artOf(snapshot, layer.asset);
  const cells = cellsOf(snapshot.root, path);
  const tile = boxOf(snapshot.root, path);
  const box = { x, y, width: cells.columns * tile.width, height: cells.rows.length * tile.height };
  return [
    {
      path,
      box,
      art,
      cells,
      key: JSON.stringify(box),
      draw: (canvas) => art && draw.tilemap(canvas, art, position, cells),
    },
  ];
}

function worldOf(root: JsonObject, level: JsonObject, items: Drawn[]): Box {
  const corners: Pair[] = [screenOf(root)];
  const reach = ([x, y]: Pair) => corners.push([x + REACH, y + REACH]);
  if (level.worldSize) corners.push(pairOf(level.worldSize));
  else {
    for (const { box, cells } of items) if (cells) corners.push([box.x + box.width, box.y + box.height]);
    for (const { kind, pos, instances } of objectsOf(level.layers))
      (kind === 'sprite' ? [pos] : listOf(instances)).map(floored).forEach(reach);
    for (const { x, y } of objectsOf(level.points)) reach(pairOf([x, y]));
    for (const { x, y, w, h } of objectsOf(level.zones))
      corners.push([numberOf(x) + numberOf(w), numberOf(y) + numberOf(h)]);
  }
  const [width, height] = [0, 1].map((axis) =>
    Math.ceil(corners.reduce((most, corner) => Math.max(most, corner[axis]), 0)),
  );
  return { x: 0, y: 0, width, height };
}

/** How a level looks with the layers that `isShown` passes. */
export function lookOf(
  snapshot: Snapshot,
  index: number,
  isShown: (layer: number) => boolean = () => true,
): LevelLook {
  const { root } = snapshot;
  const level = objectOf(getAt(root, ['levels', index]));
  const layers = objectsOf(level.layers);
  const isFront = ({ kind, fg }: JsonObject) => kind === 'tilemap' && Boolean(fg);
  const hasFront = layers.some(isFront);
  const depthOf = ({ path }: Drawn) =>
    isFront(layers[path[3] as number]) ? 1 : hasFront && kindAt(root, path) === 'label' ? 2 : 0;
  const all = layers.flatMap((layer, at) => drawnFrom(snapshot, ['levels', index, 'layers', at], layer));
  const world = worldOf(root, level, all);
  return {
    background: to565(colorOf(level.background)),
    world,
    bounds: all.filter(({ cells }) => cells).reduce((bounds, { box }) => union(bounds, box), world),
    items: all.filter(({ path }) => isShown(path[3] as number)).sort((a, b) => depthOf(a) - depthOf(b)),
  };
}

/** Draws a rectangle of a level. */
export function renderLevel({ background, items }: LevelLook, box: Box): Canvas {
  const canvas = new Canvas(box.x, box.y, box.width, box.height);
  canvas.pixels.fill(background);
  for (const item of items) if (overlap(item.box, box)) item.draw(canvas);
  return canvas;
}

function changedCells({ box, cells }: Drawn, old: Cells): Box[] {
  const [width, height] = [box.width / cells!.columns, box.height / cells!.rows.length];
  return cells!.rows.flatMap((row, y) => {
    const differs = (cell: number, x: number) => cell !== old.rows[y][x];
    const first = row === old.rows[y] ? -1 : row.findIndex(differs);
    if (first < 0) return [];
    return [
      {
        x: box.x + first * width,
        y: box.y + y * height,
        width: (row.findLastIndex(differs) - first + 1) * width,
        height,
      },
    ];
  });
}

/** Rectangles that cover every pixel in which two looks may differ. */
export function changesBetween(old: LevelLook, look: LevelLook): Box[] {
  if (old.background !== look.background || old.items.length !== look.items.length)
    return [union(old.bounds, look.bounds)];
  return look.items.flatMap((item, index) => {
    const before = old.items[index];
    if (before.key !== item.key || before.art !== item.art) return [before.box, item.box];
    return item.cells && item.art ? changedCells(item, before.cells!) : [];
  });
}

// Tiled's shapes as lists of corners, so that one piece of code can move them and find their cells.
import type { JsonObject } from '../../base/json-file.ts';
import { list, number } from './fields.ts';
import { Flip } from './pictures.ts';

/** `[x, y]` in pixels. */
export type Corner = number[];

/** A filled shape or, if it is not closed, a line. */
export interface Outline {
  corners: Corner[];
  isClosed: boolean;
}

/** The corners that stand for a quarter of an ellipse. */
const CORNERS_PER_ARC = 9;

/** The outline of a box whose top left corner is 0, 0. */
export function boxOutline(width: number, height: number): Outline {
  return {
    corners: [
      [0, 0],
      [width, 0],
      [width, height],
      [0, height],
    ],
    isClosed: true,
  };
}

/** An object's outline from its own position, before it is turned. A point and a text have none. */
export function outlineOf(shape: string, data: JsonObject): Outline | undefined {
  if (shape === 'polygon' || shape === 'polyline') {
    const corners = list(data, shape).map((corner) => [number(corner, 'x'), number(corner, 'y')]);
    return corners.length > 1 ? { corners, isClosed: shape === 'polygon' } : undefined;
  }
  const [width, height] = [number(data, 'width', 0), number(data, 'height', 0)];
  if (!width && !height) return undefined;
  if (shape === 'rectangle') return boxOutline(width, height);
  if (shape !== 'ellipse' && shape !== 'capsule') return undefined;
  const [radiusX, radiusY] = [width, height].map(
    (side) => (shape === 'ellipse' ? side : Math.min(width, height)) / 2,
  );
  const centres = [
    [width - radiusX, height - radiusY],
    [radiusX, height - radiusY],
    [radiusX, radiusY],
    [width - radiusX, radiusY],
  ];
  const corners = centres.flatMap(([x, y], quarter) =>
    Array.from({ length: CORNERS_PER_ARC }, (_, step) => {
      const radians = ((quarter + step / (CORNERS_PER_ARC - 1)) * Math.PI) / 2;
      return [x + radiusX * Math.cos(radians), y + radiusY * Math.sin(radians)];
    }),
  );
  return { corners, isClosed: true };
}

/** An outline turned clockwise about 0, 0 and then moved by `x`, `y`. */
export function placed({ corners, isClosed }: Outline, x: number, y: number, degrees = 0): Outline {
  const [sine, cosine] = [Math.sin, Math.cos].map((wave) => wave((degrees * Math.PI) / 180));
  return {
    corners: corners.map(([across, down]) => [
      x + across * cosine - down * sine,
      y + across * sine + down * cosine,
    ]),
    isClosed,
  };
}

/** An outline on a picture of the size `from`, when that is scaled to `to` and then flipped as `Painter` does it. */
export function transformed(
  { corners, isClosed }: Outline,
  from: number[],
  to: number[],
  flips: number,
): Outline {
  const [first, second] = flips & Flip.Diagonal ? [1, 0] : [0, 1];
  const along = (corner: Corner, axis: number, isFlipped: number) =>
    (isFlipped ? from[axis] - corner[axis] : corner[axis]) * (to[axis] / from[axis]);
  return {
    corners: corners.map((corner) => [
      along(corner, first, flips & Flip.Horizontal),
      along(corner, second, flips & Flip.Vertical),
    ]),
    isClosed,
  };
}

/** An outline's sides, each as its two ends. */
export function sidesOf({ corners, isClosed }: Outline): Corner[][] {
  const sides = corners.map((corner, index) => [corner, corners[(index + 1) % corners.length]]);
  return isClosed ? sides : sides.slice(0, -1);
}

/** Whether an outline encloses whole cells and nothing else, to the nearest pixel. */
export function followsCells(outline: Outline, cellSize: number[]): boolean {
  const { corners, isClosed } = outline;
  return (
    isClosed &&
    [0, 1].every((axis) => corners.some((corner) => Math.round(corner[axis] - corners[0][axis]))) &&
    sidesOf(outline).every(
      ([start, end]) =>
        start.every((value, axis) => Math.round(value) % cellSize[axis] === 0) &&
        start.some((value, axis) => Math.round(value) === Math.round(end[axis])),
    )
  );
}

import { isObject, type JsonObject } from '../../base/json-file.ts';
import { include, noEdges } from './grid.ts';
import type { Importing } from './importing.ts';
import { Names } from './names.ts';
import { boxOutline, placed } from './outlines.ts';
import type { MapLayer } from './read-map.ts';
import type { MapObject } from './read-objects.ts';

/** The keys of story data that hold lines, which Tiled can only give as one text. */
const LINE_KEYS = ['say', 'denied', 'lines', 'done', 'yes', 'no'];

/** Collects a level's zones and points. */
export class Places {
  readonly zones: JsonObject[] = [];
  readonly points: JsonObject[] = [];
  private readonly pointNames = new Names();

  constructor(private readonly importing: Importing) {}

  /** Adds an object that has no tile, or says why not. */
  add(object: MapObject, layer: MapLayer): void {
    const { shape, label, width, height } = object;
    if (shape === 'point' || (shape === 'rectangle' && !width && !height)) this.addPoint(object, layer);
    else if (shape === 'rectangle') this.addZone(object, layer);
    else if (shape === 'text')
      this.importing.warn(label, 'text is left out; add a hudlabel layer, or draw it as art');
    else
      this.importing.warn(
        label,
        `the shape ${shape} is left out; use rectangles for zones and points for places, or give it the class solid for a wall`,
      );
  }

  private addPoint({ name, className, label, x, y, properties }: MapObject, layer: MapLayer): void {
    const wanted = name || className;
    if (!wanted) return this.importing.warn(label, 'a point with no name or class is left out; name it');
    const unique = this.pointNames.claim(wanted);
    if (unique !== wanted)
      this.importing.warn(`${label} as "${unique}"`, 'a point with a repeated name is numbered; rename it');
    const data = { ...(name && className && { class: className }), ...properties };
    this.points.push({
      name: unique,
      x: Math.round(layer.offsetX + x),
      y: Math.round(layer.offsetY + y),
      ...dataKey(data),
    });
  }

  private addZone(object: MapObject, layer: MapLayer): void {
    const { name, className, label, rotation, properties } = object;
    if (rotation % 90)
      this.importing.warn(
        label,
        'a zone cannot be turned, so it is the box around the rectangle; straighten it',
      );
    const [left, top, right, bottom] = boxOf(object, layer);
    const tag = className || name;
    const size = { w: Math.max(1, right - left), h: Math.max(1, bottom - top) };
    this.zones.push({ ...(tag && { tag }), x: left, y: top, ...size, ...dataKey(storyData(properties)) });
    if (name && className && name !== className) {
      this.importing.warn(
        label,
        "a zone's tag is its class, and its name is not kept; to keep it, add it as a property",
      );
    }
  }
}

/** The edges of the upright box around an object that has no tile, in whole pixels. */
export function boxOf({ x, y, width, height, rotation }: MapObject, layer: MapLayer): number[] {
  const edges = noEdges();
  const { corners } = placed(boxOutline(width, height), layer.offsetX + x, layer.offsetY + y, rotation);
  for (const [left, top] of corners) include(edges, left, top, 0, 0);
  return edges.map(Math.round);
}

/** `{ data }`, or nothing if it is empty. */
export function dataKey(data: JsonObject): JsonObject {
  return Object.keys(data).length > 0 ? { data } : {};
}

/** Gives the story's keys the shapes that it reads. */
function storyData(properties: JsonObject): JsonObject {
  const convert = (key: string, value: unknown): unknown => {
    if (key === 'ask' && isObject(value)) return storyData(value);
    if (typeof value !== 'string') return value;
    if (key === 'ask') return storyData({ lines: value });
    if (key === 'goto') return value.split(',').map((part) => part.trim());
    return LINE_KEYS.includes(key) ? value.split(/\r\n?|\n/) : value;
  };
  return Object.fromEntries(Object.entries(properties).map(([key, value]) => [key, convert(key, value)]));
}

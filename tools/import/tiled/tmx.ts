// Gives Tiled's XML the shape of its JSON, so that one reader serves both. Numbers and flags stay text,
// which `fields.ts` accepts.
import type { JsonObject } from '../../base/json-file.ts';
import type { XmlElement } from './xml.ts';

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);
/** The shapes that an object can have, besides a tile and a rectangle. */
const SHAPES = ['ellipse', 'capsule', 'point', 'polygon', 'polyline', 'text'];

const all = (element: XmlElement | undefined, name: string) =>
  element?.children.filter((child) => child.name === name) ?? [];
const first = (element: XmlElement, name: string) => element.children.find((child) => child.name === name);

/** A `<map>`, `<tileset>` or `<template>` as its JSON form has it. */
export function tmxToJson(root: XmlElement): JsonObject {
  if (root.name === 'tileset') return { ...tileset(root), type: 'tileset' };
  const tilesets = all(root, 'tileset').map(tileset);
  if (root.name === 'template') {
    return { type: 'template', tileset: tilesets[0], object: all(root, 'object').map(object)[0] };
  }
  return { ...common(root), type: root.name, tilesets, layers: layers(root) };
}

function common(element: XmlElement): JsonObject {
  return { ...element.attributes, properties: properties(element) };
}

function properties(element: XmlElement): JsonObject[] {
  return all(first(element, 'properties'), 'property').map(property);
}

function property(element: XmlElement): JsonObject {
  const { name, type, value = element.text } = element.attributes;
  if (type === 'list') return { name, type, value: all(element, 'item').map(property) };
  return type === 'class' ? { name, type, members: properties(element) } : { name, type, value };
}

function image(parent: XmlElement): JsonObject {
  const element = first(parent, 'image');
  if (!element) return {};
  const { source, width, height, trans } = element.attributes;
  const embedded = first(element, 'data')?.text;
  return { image: source, embedded, imagewidth: width, imageheight: height, transparentcolor: trans };
}

function tileset(element: XmlElement): JsonObject {
  const tiles = all(element, 'tile').map((tile) => ({
    ...common(tile),
    ...image(tile),
    objectgroup: all(tile, 'objectgroup').map(layer)[0],
    animation: all(first(tile, 'animation'), 'frame').map((frame) => frame.attributes),
  }));
  return {
    ...common(element),
    ...image(element),
    tileoffset: first(element, 'tileoffset')?.attributes,
    tiles,
  };
}

function layers(parent: XmlElement): JsonObject[] {
  return parent.children.filter((child) => LAYER_TYPES.has(child.name)).map(layer);
}

function layer(element: XmlElement): JsonObject {
  const result = { ...common(element), ...image(element), type: LAYER_TYPES.get(element.name) };
  const data = first(element, 'data');
  if (!data) return { ...result, layers: layers(element), objects: all(element, 'object').map(object) };
  const { encoding, compression } = data.attributes;
  const cellsOf = (holder: XmlElement) =>
    encoding ? holder.text : all(holder, 'tile').map((tile) => tile.attributes.gid ?? 0);
  const chunks = all(data, 'chunk').map((chunk) => ({ ...chunk.attributes, data: cellsOf(chunk) }));
  return { ...result, encoding, compression, ...(chunks.length > 0 ? { chunks } : { data: cellsOf(data) }) };
}

/** The shape of an object, unless it is a tile or a rectangle. */
export function shapeOf(object: JsonObject): string | undefined {
  return SHAPES.find((shape) => object[shape]);
}

function object(element: XmlElement): JsonObject {
  const shape = SHAPES.find((name) => first(element, name));
  if (!shape) return common(element);
  const { points = '' } = first(element, shape)!.attributes;
  const corners = (points.match(/\S+/g) ?? []).map((pair) => {
    const [x, ...rest] = pair.split(',');
    return { x, y: rest.join() };
  });
  return { ...common(element), [shape]: shape.startsWith('poly') ? corners : true };
}

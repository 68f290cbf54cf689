import { gameShape } from '../../project/format/game-shape.ts';
import { type Shape, tagsOf } from '../../base/shape/shape.ts';
import { getAt } from './tree.ts';
import { type JsonObject, objectOf, type Path } from './values.ts';

/** The one of a shape's alternatives that `value` is. */
function narrowed(shape: Shape | undefined, value: unknown): Shape | undefined {
  if (shape?.is === 'tagged')
    return shape.variants.find((variant) =>
      tagsOf(shape, variant).includes(objectOf(value)[shape.key] as string),
    );
  if (shape?.is !== 'either') return shape;
  return shape.options.find(({ is }) => is === (Array.isArray(value) ? 'list' : 'record'));
}

/** What the format says of the value at `path`: its shape and, for a known key, what it means. */
export function describeAt(
  root: JsonObject,
  path: Path,
): { shape?: Shape; doc?: string; required?: boolean } {
  return path.reduce<ReturnType<typeof describeAt>>(
    ({ shape: outer }, step, depth) => {
      const shape = narrowed(outer, getAt(root, path.slice(0, depth)));
      if (shape?.is === 'record') return Object.hasOwn(shape.fields, step) ? shape.fields[step] : {};
      return { shape: shape?.is === 'list' ? shape.items : shape?.is === 'table' ? shape.values : undefined };
    },
    { shape: gameShape },
  );
}

/** The keys of the object at `path` that the format does not know. */
export function ownKeysAt(root: JsonObject, path: Path): string[] {
  const value = getAt(root, path);
  const shape = narrowed(describeAt(root, path).shape, value);
  return Object.keys(objectOf(value)).filter(
    (key) => shape?.is !== 'record' || !Object.hasOwn(shape.fields, key),
  );
}

/** The reverse of `formatPath`, which words the places of problems. */
export function parsePath(text = ''): Path {
  const steps = text.matchAll(/\[(\d+|"(?:[^"\\]|\\.)*")\]|([^.[]+)/g);
  return [...steps].map(([, literal, key]) => key ?? JSON.parse(literal));
}

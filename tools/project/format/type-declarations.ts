import { gameShape } from './game-shape.ts';
import type { Shape } from '../../base/shape/shape.ts';

const MAX_TUPLE_LENGTH = 4;

/** The TypeScript types of `game.json` as a maker writes it, unformatted. */
export function gameTypes(): string {
  const declarations = new Map<string, string>();

  function use(shape: Shape): string {
    const { name, doc } = shape;
    if (!name) return define(shape);
    if (!declarations.has(name)) {
      declarations.set(name, '');
      const body =
        shape.is === 'record' ? `interface ${name} ${define(shape)}` : `type ${name} = ${define(shape)};`;
      declarations.set(name, `/** ${doc} */\nexport ${body}`);
    }
    return name;
  }

  function define(shape: Shape): string {
    switch (shape.is) {
      case 'any':
        return 'unknown';
      case 'choice':
        return shape.values.map((value) => JSON.stringify(value)).join(' | ');
      case 'either':
        return shape.options.map(use).join(' | ');
      case 'tagged':
        return shape.variants.map(use).join(' | ');
      case 'table':
        return `Record<string, ${use(shape.values)}>`;
      case 'list': {
        const item = `(${use(shape.items)})`;
        if (shape.max > MAX_TUPLE_LENGTH) return `${item}[]`;
        return `[${Array.from({ length: shape.max }, (_, at) => (at < shape.min ? item : `${item}?`))}]`;
      }
      case 'record': {
        const members = Object.entries(shape.fields).map(([key, { shape, doc, required, neverNull }]) => {
          const orNull = required || neverNull || shape.is === 'any' ? '' : ' | null';
          return `/** ${doc} */\n${key}${required ? '' : '?'}: ${use(shape)}${orNull};`;
        });
        // A zone's data is mostly the game's own.
        if (shape.name === 'ZoneData') members.push('[key: string]: unknown;');
        return `{\n${members.join('\n')}\n}`;
      }
      default:
        return shape.is;
    }
  }

  use(gameShape);
  return ['// Generated from game-shape.ts by `npm run schema`.', ...declarations.values()].join('\n\n');
}

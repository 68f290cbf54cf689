import { gameShape } from './game-shape.ts';
import { type Field, type Shape, tagsOf } from '../../base/shape/shape.ts';

type Schema = Record<string, unknown>;

const finite = (count: number) => (count > 0 && count < Infinity ? count : undefined);

/** The JSON Schema of `game.json`. It is draft 7, which every editor reads. */
export function gameSchema(): Schema {
  const definitions: Record<string, Schema> = {};

  function use(shape: Shape): Schema {
    if (!shape.name) return define(shape);
    definitions[shape.name] ??= { description: shape.doc, ...define(shape) };
    return { $ref: `#/definitions/${shape.name}` };
  }

  function member({ shape, doc, required, neverNull }: Field): Schema {
    const schema = use(shape);
    // Draft 7 ignores whatever stands beside a `$ref`.
    if (required || neverNull) return { description: doc, ...(shape.name ? { allOf: [schema] } : schema) };
    return { description: doc, anyOf: [schema, { type: 'null' }] };
  }

  function define(shape: Shape): Schema {
    switch (shape.is) {
      case 'any':
        return {};
      case 'boolean':
      case 'null':
        return { type: shape.is };
      case 'number':
        return { type: shape.whole ? 'integer' : 'number', minimum: shape.min, maximum: shape.max };
      case 'string':
        return { type: 'string', pattern: shape.pattern?.source };
      case 'choice':
        return { enum: shape.values };
      case 'list':
        return {
          type: 'array',
          items: use(shape.items),
          minItems: finite(shape.min),
          maxItems: finite(shape.max),
        };
      case 'either':
        return { anyOf: shape.options.map(use) };
      case 'table':
        return {
          type: 'object',
          propertyNames: shape.keys && use(shape.keys),
          additionalProperties: use(shape.values),
          minProperties: shape.notEmpty ? 1 : undefined,
        };
      case 'record': {
        const fields = Object.entries(shape.fields);
        const required = fields.filter(([, field]) => field.required).map(([key]) => key);
        return {
          type: 'object',
          properties: Object.fromEntries(fields.map(([key, field]) => [key, member(field)])),
          required: required.length ? required : undefined,
          anyOf: shape.needsOneOf?.map((keys) => ({
            required: keys,
            properties: Object.fromEntries(keys.map((key) => [key, { not: { type: 'null' } }])),
          })),
        };
      }
      case 'tagged':
        // With `oneOf`, an editor would underline a layer for failing to be each of the other kinds.
        return {
          type: 'object',
          required: [shape.key],
          properties: { [shape.key]: { enum: shape.variants.flatMap((variant) => tagsOf(shape, variant)) } },
          allOf: shape.variants.map((variant) => ({
            if: { required: [shape.key], properties: { [shape.key]: { enum: tagsOf(shape, variant) } } },
            then: use(variant),
          })),
        };
    }
  }

  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    $comment: 'Generated from tools/project/format/game-shape.ts by `npm run schema`.',
    title: 'game.json',
    description: gameShape.doc,
    // Visual Studio Code's own keywords for the dialect.
    allowComments: true,
    allowTrailingCommas: true,
    ...define(gameShape),
    definitions,
  };
}

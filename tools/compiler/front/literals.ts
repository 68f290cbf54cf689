// Arrays and objects that are written out.
import type { ArrayExpression, ObjectExpression, Property } from 'acorn';
import { Word } from '../../../firmware/compiled-format.ts';
import { isName, mark, raw } from '../ir/constants.ts';
import type { Value } from '../ir/ir.ts';
import type { Context } from './context.ts';
import { expression } from './expressions.ts';
import { goThrough } from './generators.ts';
import { keyOf } from './patterns.ts';

/** Values wait in the frame until their array or object is made. Beyond so many, they are added one by one. */
const MAX_AT_ONCE = 24;

/** An array of elements, which may be spread. */
export function arrayOf(context: Context, elements: ArrayExpression['elements']): Value {
  const { builder } = context;
  const stop = elements.findIndex(
    (one, index) => one?.type === 'SpreadElement' || (index >= MAX_AT_ONCE && !elements.includes(null)),
  );
  const first = stop < 0 ? elements : elements.slice(0, stop);
  const array = builder.emit(
    'array',
    ...first.map((one) => (one ? expression(context, one) : mark(Word.Hole))),
  );
  for (const one of elements.slice(first.length)) {
    if (one!.type === 'SpreadElement')
      goThrough(context, one.argument, {
        takeAll: (iterable) => builder.emit('appendAll', array, iterable),
        takeOne: (value) => builder.emit('append', array, value),
      });
    else builder.emit('append', array, expression(context, one!));
  }
  return array;
}

function nameIn({ key, computed }: Property): string | undefined {
  const text = computed
    ? undefined
    : key.type === 'Identifier'
      ? key.name
      : key.type === 'Literal'
        ? String(key.value)
        : undefined;
  return text !== undefined && isName(text) ? text : undefined;
}

/** An object. It is made at once with as many properties as have plain names. */
export function objectOf(context: Context, node: ObjectExpression): Value {
  const { builder } = context;
  const properties = node.properties as Property[];
  const texts: string[] = [];
  for (const name of properties.slice(0, MAX_AT_ONCE).map(nameIn)) {
    if (name === undefined || texts.includes(name)) break;
    texts.push(name);
  }
  const values = properties.slice(0, texts.length).map(({ value }) => expression(context, value));
  const mayHide = texts.some((name) => name in Object.prototype);
  const object = builder.emit('object', raw({ kind: 'names', texts }), raw(Number(mayHide)), ...values);
  for (const property of properties.slice(texts.length))
    builder.emit(
      'define',
      object,
      builder.emit('toKey', keyOf(context, property)),
      expression(context, property.value),
    );
  return object;
}

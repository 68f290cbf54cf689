import type { JSONPath } from 'jsonc-parser';
import {
  alternatives,
  type RecordShape,
  type Shape,
  type TableShape,
  type TaggedShape,
  tagsOf,
} from '../project/format/shape.ts';
import { isObject, type JsonObject } from '../base/json-file.ts';
import { nearest, quote } from '../base/suggest.ts';
import type { Findings } from './findings.ts';

function hasTypeOf(shape: Shape, value: unknown): boolean {
  switch (shape.is) {
    case 'any':
      return true;
    case 'null':
      return value === null;
    case 'choice':
      return typeof value === 'string';
    case 'list':
      return Array.isArray(value);
    case 'either':
      return shape.options.some((option) => hasTypeOf(option, value));
    case 'record':
    case 'tagged':
    case 'table':
      return isObject(value);
    default:
      return typeof value === shape.is;
  }
}

/** What the maker most likely meant, where the value itself shows it. */
function correction(shape: Shape, value: unknown): string | undefined {
  if (typeof value !== 'string') return undefined;
  if (shape.is === 'choice') {
    const guess = nearest(value, shape.values);
    return guess && `did you mean ${quote(guess)}?`;
  }
  if (shape.name === 'Rgb' && /^#?([\da-f]{3}){1,2}$/i.test(value)) {
    const digits = value.replace('#', '').replace(/^(.)(.)(.)$/, '$1$1$2$2$3$3');
    return `write [${[...Buffer.from(digits, 'hex')].join(', ')}]`;
  }
  const isQuoted =
    shape.is === 'number' ? /^-?\d+(\.\d+)?$/ : shape.is === 'boolean' ? /^(true|false)$/ : undefined;
  return isQuoted?.test(value) ? `write ${value} without the quotes` : undefined;
}

/**
 * Reports each way in which `value` is not of `shape`. Gives a copy in which whatever is wrong or null is
 * undefined, so that later checks can go on with the rest. Members that the format does not know are left out.
 */
export function checkShape(shape: Shape, value: unknown, path: JSONPath, findings: Findings): unknown {
  const refuse = (what = 'is not allowed here'): undefined => {
    findings.error(
      path,
      () => `${quote(value)} ${what}; ${correction(shape, value) ?? `write ${shape.expected}`}`,
    );
  };
  if (!hasTypeOf(shape, value)) return refuse();
  switch (shape.is) {
    case 'any':
    case 'boolean':
      return value;
    case 'null':
      return undefined;
    case 'number':
      if ((value as number) < shape.min || (value as number) > shape.max) return refuse('is out of range');
      return shape.whole && !Number.isInteger(value) ? refuse('is not a whole number') : value;
    case 'string':
      return !shape.pattern || shape.pattern.test(value as string) ? value : refuse();
    case 'choice':
      return shape.values.includes(value as string) ? value : refuse('is not known');
    case 'either':
      return checkShape(
        shape.options.find((option) => hasTypeOf(option, value))!,
        value,
        path,
        findings,
      );
    case 'list': {
      const items = value as unknown[];
      if (items.length < shape.min) return refuse('is too short');
      if (items.length > shape.max) return refuse(`has ${items.length} items`);
      // A colour is one value to its author.
      if (
        shape.name === 'Rgb' &&
        items.some((item) => !Number.isInteger(item) || (item as number) >> 8 || (item as number) > 255)
      ) {
        return refuse('is not a colour');
      }
      return items.map((item, index) => checkShape(shape.items, item, [...path, index], findings));
    }
    case 'table':
      if (shape.notEmpty && Object.keys(value as object).length === 0) return refuse('is empty');
      return checkTable(shape, value as JsonObject, path, findings);
    case 'record':
      return checkRecord(shape, value as JsonObject, path, findings);
    case 'tagged':
      return checkTagged(shape, value as JsonObject, path, findings);
  }
}

function checkTable({ keys, values }: TableShape, table: JsonObject, path: JSONPath, findings: Findings) {
  const sound: JsonObject = Object.create(null);
  for (const [key, value] of Object.entries(table)) {
    if (keys?.pattern?.test(key) === false) {
      findings.error([...path, key], `${quote(key)} cannot be a key here; write ${keys.expected}`);
    }
    sound[key] = checkShape(values, value, [...path, key], findings);
  }
  return sound;
}

function checkRecord(
  shape: RecordShape,
  record: JsonObject,
  path: JSONPath,
  findings: Findings,
  kin: string[] = [],
) {
  const { fields, needsOneOf } = shape;
  const sound: JsonObject = {};
  const strangers = Object.keys(record).filter((key) => !Object.hasOwn(fields, key));
  for (const [key, field] of Object.entries(fields)) {
    const value = record[key];
    if (value === undefined && field.required) {
      const slip = nearest(key, strangers);
      if (slip !== undefined) strangers.splice(strangers.indexOf(slip), 1);
      const advice =
        slip === undefined ? `add it, as ${field.shape.expected}` : `did you mean it by ${quote(slip)}?`;
      findings.error([...path, key], `"${key}" is missing; ${advice}`);
    } else if (value !== undefined && (value !== null || field.required || field.neverNull)) {
      sound[key] = checkShape(field.shape, value, [...path, key], findings);
    }
  }
  if (needsOneOf?.every((keys) => keys.some((key) => record[key] == null))) {
    const keys = needsOneOf.map(([first]) => first);
    findings.error(
      path,
      `there is no ${alternatives(keys)}; add "${keys[0]}", as ${fields[keys[0]].shape.expected}`,
    );
  }
  for (const key of strangers) {
    // A maker's own keys are welcome, so only one that is very near a known key is doubted.
    const absent = Object.keys(fields).filter((known) => record[known] === undefined);
    const guess = nearest(key, absent, key.length > 7 ? 2 : key.length > 3 ? 1 : 0);
    const data = fields.data?.shape;
    if (data?.is === 'record' && Object.hasOwn(data.fields, key)) {
      findings.warn([...path, key], `${quote(key)} does nothing here; move it into "data"`);
    } else if (guess)
      findings.warn([...path, key], `${quote(key)} means nothing here; did you mean "${guess}"?`);
    else if (kin.includes(key) && record[key] !== null) {
      findings.warn([...path, key], `${quote(key)} does not belong to this kind; remove it`);
    }
  }
  return sound;
}

function checkTagged(shape: TaggedShape, record: JsonObject, path: JSONPath, findings: Findings) {
  const { key, variants } = shape;
  const tag = record[key];
  const variant = variants.find((one) => tagsOf(shape, one).includes(tag as string));
  if (variant) return checkRecord(variant, record, path, findings, shape.name === 'Layer' ? shape.order : []);
  const tags = variants.flatMap((one) => tagsOf(shape, one));
  const guess = typeof tag === 'string' && nearest(tag, tags);
  const what = tag === undefined ? `"${key}" is missing` : `${quote(tag)} is not a known ${key}`;
  findings.error(
    [...path, key],
    `${what}; ${guess ? `did you mean "${guess}"?` : `write ${alternatives(tags)}`}`,
  );
  // Its name still counts, so that what refers to it is not blamed too.
  return { name: typeof record.name === 'string' ? record.name : undefined };
}

// Which of tc39/test262's tests are run. docs/javascript.md gives the rule in words.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** One file of the suite. */
export interface Case {
  /** From the suite's `test` folder. */
  path: string;
  /** As a strict script, without its description. */
  code: string;
  /** The files of `harness` that run before it. */
  includes: string[];
  isAsync: boolean;
  /** The kind of error that it must end in, and whether it must fail to parse. */
  negative?: { type: string; isEarly: boolean };
}

const words = (text: string) => text.trim().split(/\s+/);

const BUILT_INS = words(`
  Array ArrayBuffer ArrayIteratorPrototype AsyncFunction Boolean DataView Date Error Function GeneratorFunction
  GeneratorPrototype Infinity JSON Map MapIteratorPrototype Math NaN NativeErrors Number Object Promise Reflect RegExp
  Set SetIteratorPrototype String StringIteratorPrototype Symbol TypedArray TypedArrayConstructors WeakMap WeakSet
  decodeURI decodeURIComponent encodeURI encodeURIComponent eval global isFinite isNaN parseFloat parseInt undefined`);

/** The suite's names for the features of ES2015 to ES2017, but for shared memory, which needs a second thread. */
const FEATURES = new Set(
  words(`
  ArrayBuffer Array.prototype.includes Array.prototype.values DataView DataView.prototype.getFloat32
  DataView.prototype.getFloat64 DataView.prototype.getInt16 DataView.prototype.getInt32 DataView.prototype.getInt8
  DataView.prototype.getUint16 DataView.prototype.getUint32 DataView.prototype.setUint8 Float32Array Float64Array
  Int16Array Int32Array Int8Array Map Object.is Promise Proxy Reflect Reflect.construct Reflect.set
  Reflect.setPrototypeOf Set String.fromCodePoint String.prototype.endsWith String.prototype.includes Symbol
  Symbol.hasInstance Symbol.isConcatSpreadable Symbol.iterator Symbol.match Symbol.replace Symbol.search Symbol.species
  Symbol.split Symbol.toPrimitive Symbol.toStringTag Symbol.unscopables TypedArray Uint16Array Uint32Array Uint8Array
  Uint8ClampedArray WeakMap WeakSet __getter__ __proto__ __setter__ arrow-function async-functions caller class
  computed-property-names const default-parameters destructuring-assignment destructuring-binding exponentiation for-of
  generators let new.target rest-parameters super tail-call-optimization template u180e`),
);

/** A game is a strict script by the time that the engine meets it. */
const OTHER_MODES = ['noStrict', 'raw', 'module'];
const HOST_HOOKS = /\$262|detachArrayBuffer\.js/;

/** A list in a test's description, which is YAML: `key: [a, b]`, or a line for each. */
function listOf(description: string, key: string): string[] {
  const [, text = ''] = RegExp(`^${key}:\\s*(\\[[^\\]]*\\]|(?:\\s*- .*)+)`, 'm').exec(description) ?? [];
  return text.match(/[\w$][\w$./-]*/g) ?? [];
}

function readCase(suite: string, path: string): Case | undefined {
  const text = readFileSync(join(suite, 'test', path), 'utf8');
  const found = /\/\*---([^]*?)---\*\//.exec(text);
  if (!found || HOST_HOOKS.test(text)) return undefined;
  const [comment, description] = found;
  const flags = listOf(description, 'flags');
  if (flags.some((flag) => OTHER_MODES.includes(flag))) return undefined;
  if (!listOf(description, 'features').every((feature) => FEATURES.has(feature))) return undefined;
  const isAsync = flags.includes('async');
  const type = /^negative:[^]*?type: (\w+)/m.exec(description)?.[1];
  // Reading comments would take much of the chip's time.
  const head = text.slice(0, found.index).replace(/^\/\/.*\s*/gm, '');
  return {
    path,
    code: `"use strict";${head}${text.slice(found.index + comment.length)}`,
    includes: [
      'assert.js',
      'sta.js',
      ...(isAsync ? ['doneprintHandle.js'] : []),
      ...listOf(description, 'includes'),
    ],
    isAsync,
    negative: type ? { type, isEarly: /^\s+phase: parse/m.test(description) } : undefined,
  };
}

/** The tests that the rule picks, of those whose path matches `filter`, but for the part of the rule that asks Node. */
export function selectCases(suite: string, filter: RegExp): Case[] {
  return ['language', ...BUILT_INS.map((name) => `built-ins/${name}`)]
    .filter((folder) => existsSync(join(suite, 'test', folder)))
    .flatMap((folder) =>
      readdirSync(join(suite, 'test', folder), { recursive: true, encoding: 'utf8' }).map(
        (name) => `${folder}/${name.replaceAll('\\', '/')}`,
      ),
    )
    .filter((path) => path.endsWith('.js') && !path.includes('_FIXTURE') && filter.test(path))
    .sort()
    .flatMap((path) => readCase(suite, path) ?? []);
}

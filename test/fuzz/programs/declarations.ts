// The names that the tables use. A program declares only those that it mentions.
import { arithmetic, bounded, numeric } from './expressions.ts';
import { js, oneOf, type Place, type Rule, some, word, write } from './grammar.ts';
import { number, primitive, smallInteger, typedArray, value } from './values.ts';

/** Each may mention only those before it. */
type Declarations = Record<string, Rule>;

const item = oneOf(word('p q'), smallInteger, value);
const variable = word('let let var');
const objectLiteral = oneOf(
  js`{ x: ${item}, y: ${item}, act(p) { return this.x ${arithmetic} p; } }`,
  js`{ y: p, act: mix, get x() { return log(this.y); }, set x(to) { this.y = to; } }`,
);

/** A function's own variables. `m` and `n` are always numbers, and only a loop changes `i`. */
export const LOCALS: Declarations = {
  b: js`${variable} b = ${item};`,
  v: js`let v = ${item};`,
  m: js`${variable} m = ${oneOf(number, smallInteger, word('+p p|0'))};`,
  n: js`let n = ${oneOf(number, smallInteger, word('q-0 q>>>0'))};`,
  i: js`const i = ${word('0 1 2')};`,
  xs: js`const xs = ${oneOf(js`[${some(number, 2, 4)}]`, js`[${some(item, 0, 4)}]`, js`[${item}, , ${item}, ,]`, js`[p, q, ${item}]`, 'new Array(3)')};`,
  ta: js`const ta = new ${typedArray}(${oneOf('4', js`[${some(number, 2, 4)}]`)});`,
  map: js`const map = new Map([${some(js`[${item}, ${item}]`, 0, 3)}]);`,
  set: js`const set = new Set([${some(item, 0, 3)}]);`,
  o: js`const o = ${oneOf(
    objectLiteral,
    objectLiteral,
    js`new ${word('Base Derived')}(${item}, ${item})`,
    js`new (p > q ? Base : Derived)(p, q)`,
    js`Object.create(new Derived(${item}))`,
  )};`,
};

/** Makes the log ASCII, and calls no method that a program patches. */
const SHOW = `function show(x, depth) {
  if (typeof x === 'string') return '"' + escape(x);
  if (typeof x !== 'object' || x === null) return x === 0 && 1 / x < 0 ? '-0' : typeof x === 'function' ? 'f' : '' + x;
  if (x instanceof Error) return x.constructor.name;
  if (depth > 1 || !(Array.isArray(x) || ArrayBuffer.isView(x))) return '{}';
  let text = '[';
  for (let k = 0; k < x.length; k++) text += (k in x ? show(x[k], depth + 1) : '') + ',';
  return text + ']';
}`;

/** All that can be declared at the top. A function that leaves out one of its `LOCALS` shares the one here. */
export const GLOBALS: Declarations = {
  out: "let out = '';",
  show: SHOW,
  log: "function log(x) { out += show(x, 0) + ' '; return x; }",
  attempt:
    "function attempt(call) { try { log(call()); } catch (error) { out += '!'; log(error); } out += '\\n'; }",
  spy: "function spy(x) { return { valueOf() { out += 'valueOf '; return x; } }; }",
  undo: 'let undo = () => {};',
  patch: `function patch(owner, key, to) {
  const had = Object.prototype.hasOwnProperty.call(owner, key), was = owner[key], next = undo;
  undo = () => { if (had) owner[key] = was; else delete owner[key]; if (owner === Array.prototype) owner.length = 0; next(); };
  owner[key] = to;
}`,
  wrap: `function wrap(owner, key) {
  const was = owner[key];
  if (!was.isWrapper) patch(owner, key, Object.assign(function () { out += '*'; return was.apply(this, arguments); }, { isWrapper: true }));
}`,
  counter: js`function counter(end) {
  let k = 0;
  return { [Symbol.iterator]() { return this; }, next: () => ({ done: k >= end, value: k++ }), return() { log('closed'); ${oneOf('return {};', 'return {};', 'return 1;', 'throw k;')} } };
}`,
  series: js`function* series(x) { try { yield x; yield ${primitive}; yield ${primitive}; } finally { log('closed'); } }`,
  p: js`const p = ${primitive};`,
  q: js`const q = ${primitive};`,
  m: LOCALS.m,
  n: LOCALS.n,
  i: LOCALS.i,
  mix: js`function mix(p, q = ${primitive}) { return ${oneOf(js`p ${arithmetic} q`, js`p ${arithmetic} ${bounded}`, numeric)}; }`,
  Base: js`class Base {
  constructor(p, q = ${primitive}) { this.x = p; ${oneOf('this.y = q;', 'if (q) this.y = q;')} }
  get z() { return this.x ${arithmetic} ${primitive}; }
  ${oneOf('set z(to) { this.x = log(to); }', 'set z(to) { this.y = to; }', '')}
  act(p) { return this.${word('x y z')} ${arithmetic} p; }
  static make(p) { return new this(p, ${primitive}); }
}`,
  // It always has a constructor, since engines differ on whether the default one uses a patched iterator.
  Derived: js`class Derived extends Base {
  ${oneOf('constructor(...values) { super(...values); }', js`constructor(p, q) { super(q, ${bounded}); this.${word('y z')} = p; }`, 'constructor(p, q) { if (p === undefined) this.y = q; super(p, q); }')}
  ${oneOf('', js`get z() { return super.z ${arithmetic} ${primitive}; } set z(to) { super.z = to; }`, 'get z() { return this.y; }')}
  ${oneOf('', js`act(p) { return super.act(${bounded}) ${arithmetic} p; }`, js`act(p) { return this.y ${word('-= *= |=')} p; }`)}
  ${oneOf('', js`static make(p) { return super.make(${bounded}); }`)}
}`,
  ...LOCALS,
  // A constructor can throw, and nothing up here would catch that.
  o: js`const o = ${objectLiteral};`,
};

/** The lines that declare what `text` mentions, and what they mention in turn. */
export function declare(declarations: Declarations, text: string, place: Place): string[] {
  const lines: string[] = [];
  for (const [name, rule] of Object.entries(declarations).reverse()) {
    if (RegExp(`(?<!\\w|[^.]\\.)${name}\\b`).test(lines.join() + text)) lines.unshift(write(rule, place));
  }
  return lines;
}

// Statements. Every loop has a bound that its body cannot change, and `xs` stops growing at a few items.
import {
  arithmetic,
  bounded,
  callback,
  comparison,
  condition,
  exponent,
  expression,
  index,
  numeric,
  numericOperator,
  target,
} from './expressions.ts';
import {
  allowing,
  enclosed,
  js,
  nested,
  oneOf,
  repeated,
  type Rule,
  some,
  TURNS,
  word,
  write,
} from './grammar.ts';
import { key, primitive, smallInteger, typedArray } from './values.ts';

const DEPTH = 3;

/** Each wraps a built-in, or puts something where a fast path expects nothing. */
export const patch = oneOf(
  js`wrap(Math, '${word('floor abs min max round sign trunc imul sqrt')}');`,
  js`wrap(Array.prototype, '${word('push pop shift indexOf includes forEach map filter some reduce slice splice sort')}');`,
  js`wrap(${oneOf('Array.prototype, Symbol.iterator', "Object.getPrototypeOf([].keys()), 'next'")});`,
  js`wrap(${oneOf(js`Map.prototype, '${word('get set has')}'`, js`Set.prototype, '${word('add has')}'`, js`String.prototype, '${word('charCodeAt slice indexOf')}'`)});`,
  js`patch(Math, '${word('floor abs min max')}', () => ${smallInteger});`,
  js`patch(${word('Array Object')}.prototype, ${word('1 2 4')}, ${primitive});`,
  js`patch(${word('Object Number String Array')}.prototype, '${key}', ${primitive});`,
  js`patch(${word('Base Derived')}.prototype, 'act', function (p) { return ${bounded}; });`,
);

const exit: Rule = (place) =>
  write(
    oneOf(
      js`return ${expression};`,
      js`throw ${bounded};`,
      ...[...place.jumps, ...place.jumps].map((jump) => `${jump};`),
    ),
    place,
  );

const iterable = oneOf(
  word('xs xs xs ta set map.keys() map.values()'),
  js`String(${word('p q')}).slice(0, 3)`,
  js`counter(${word('0 2 3 3')})`,
  js`series(${bounded})`,
);

const ASSIGNMENTS = oneOf(
  js`${target} = ${expression};`,
  js`${target} += ${bounded};`,
  js`log(${target} ${numericOperator}= ${expression});`,
  js`${word('m n')} ${arithmetic}= ${numeric};`,
  js`${word('m n')} = ${numeric};`,
  js`${word('m n')} = ${expression} ${numericOperator} ${numeric};`,
  oneOf(
    js`${target} **= ${exponent};`,
    js`log(o).${key} ${numericOperator}= log(${expression});`,
    js`xs[log(${index})] = log(${expression});`,
  ),
);

const PATTERNS = oneOf(
  js`[a, b] = [b, ${expression}];`,
  // From an array literal, the chip takes an item before it works out the target. So these have no side effect.
  js`[${some(word('a b o.x o.z xs[0] xs[i] ta[1]'), 2, 3)}] = [${word('a b v')}, ${word('p q m')}];`,
  js`[${word('o ta')}[-${word('a p q')}], ${target}] = ${iterable};`,
  js`[a = ${primitive}, , b] = ${iterable};`,
  js`({ x: a, ${key}: b = ${expression} } = ${word('o o p')});`,
  js`{ const [first = log(${primitive}), ...others] = ${iterable}; log(first); log(others); }`,
  js`{ const { x = ${expression}, y: [z] = [${bounded}] } = ${word('o xs a')}; log(x); log(z); }`,
  js`log([${bounded}, ...${iterable}]);`,
  js`log(mix(...${iterable}));`,
);

const reduce = word('reduce reduceRight');
const reducer = js`(sum, v, i) => sum ${arithmetic} ${repeated(TURNS, expression)}`;

const ARRAYS = oneOf(
  js`if (xs.length < 6) log(xs.${word('push push unshift')}(${some(expression, 1, 2)}));`,
  js`if (xs.length < 6) log(xs.splice(${oneOf(index, bounded)}, ${some(bounded, 1, 3)}));`,
  oneOf(
    js`xs.length = ${numeric} & 3;`,
    js`${word('xs ta')}.reverse();`,
    js`${word('xs ta')}.fill(${bounded}, ${index});`,
  ),
  js`log(${word('xs ta')}.${word('map filter')}(${callback}));`,
  js`log(${word('xs ta')}.filter((v, i, all) => (all[i] = ${repeated(TURNS, bounded)}) ${comparison} v));`,
  js`log(${word('xs ta')}.${reduce}(${reducer}${oneOf('', js`, ${bounded}`, js`, ${bounded}`, ', undefined')}));`,
  js`ta[${numeric}] ${oneOf('', arithmetic)}= ${oneOf(numeric, bounded)};`,
  js`log(xs.${oneOf(js`slice(${some(bounded, 0, 2)})`, js`concat(${bounded}, xs)`, "join('/')")});`,
  js`log(Array.from(${iterable}, (v) => v | 0).sort(${oneOf('', '(x, y) => x - y', '(x, y) => (y & 3) - (x & 3)')}));`,
  js`log(${typedArray}.${oneOf(js`of(${some(bounded, 1, 3)})`, 'from(ta).subarray(1)')});`,
);

const OBJECTS = oneOf(
  js`map.set(${bounded}, ${expression});`,
  js`set.add(${bounded});`,
  js`${word('map set')}.forEach((v, key, all) => { log(key); if (${repeated(TURNS, condition)}) all.delete(${word('key p q')}); });`,
  js`log(Object.${word('keys values entries')}(${word('o o xs')}));`,
  js`if (${condition}) Object.${word('freeze seal preventExtensions')}(${word('o xs')});`,
  js`{ const list = Object.${word('seal preventExtensions')}([p, ${word('q ,q')}]); ${oneOf(js`list[${index}] = ${bounded};`, js`list.${word('push(q) pop() shift() length=1')};`)} log(list); }`,
  js`Object.defineProperty(o, '${key}', { ${oneOf(js`value: ${bounded}, writable: false`, js`get: () => log(${bounded})`)} });`,
  js`Object.setPrototypeOf(o, ${oneOf('Base.prototype', 'Derived.prototype', js`{ z: ${bounded}, act: mix }`)});`,
  js`${word('a b p')}.${key} = ${bounded};`,
);

const simple = oneOf(
  js`log(${expression});`,
  js`log(${expression} ${oneOf(arithmetic, arithmetic, comparison)} ${expression});`,
  js`log(${numeric});`,
  ASSIGNMENTS,
  ASSIGNMENTS,
  ASSIGNMENTS,
  PATTERNS,
  ARRAYS,
  ARRAYS,
  oneOf(OBJECTS, OBJECTS, OBJECTS, js`if (${condition}) ${patch}`),
  (place) => write(place.depth.statement ? js`if (${condition}) ${exit}` : js`log(${expression});`, place),
);

export const statement: Rule = nested('statement', DEPTH, simple, () =>
  oneOf(LOOPS, LOOPS, BRANCHES, TRIES, CLOSURES),
);

const block = some(statement, 1, 2, ' ');
const endingBlock = oneOf(block, js`${block} if (${condition}) ${exit}`, js`${statement} ${exit}`);

/** A statement with a label, which is told apart from those around it by its depth. */
function labelled(make: (label: string) => Rule): Rule {
  return (place) => {
    const label = `level${place.depth.statement}`;
    return `${label}: ${write(make(label), place)}`;
  };
}

/** A loop, given the text before its body and after it. */
function loop(start: Rule, end: Rule = '}'): Rule {
  return labelled((label) => {
    const jumps = ['break', 'continue', `break ${label}`, `continue ${label}`];
    return js`${start} ${repeated(TURNS, allowing(jumps, oneOf(block, js`${statement} if (${condition}) ${exit} ${statement}`)))} ${end}`;
  });
}

/** Three turns that cross the edge of some kind of integer. */
const edgeRange = oneOf(
  ...[2 ** 27, 2 ** 31, 2 ** 32].flatMap((edge) => [
    `k = ${edge - 2}; k <= ${edge}; k++`,
    `k = ${1 - edge}; k > ${-2 - edge}; k--`,
  ]),
  'k = -0; k < 1.5; k += 0.5',
  'k = 33554432; k < 1e9; k *= 4',
);

const LOOPS = oneOf(
  loop(js`for (let i = 0; i < ${word('2 3 3 4')}; i++) {`),
  loop(js`for (let i = 0; i < ${word('xs.length ta.length p')} && i < 4; ++i) { v = ${word('xs ta')}[i];`),
  loop(js`for (let ${edgeRange}) { ${word('m n')} = k;`),
  js`{ let i = 3; ${loop('while (i-- > 0) {')} }`,
  js`{ let i = 0; ${loop('do {', js`} while (++i < 3 && (${condition}));`)} }`,
  loop(js`for (${word('const let')} v of ${word('xs xs ta')}) {`),
  loop(
    js`for (${oneOf('const v', 'b', js`o.${key}`)} of ${oneOf('String(p).slice(0, 3)', 'counter(3)', 'series(p)')}) {`,
  ),
  js`{ let i = 0; ${loop(js`for (const ${oneOf('v of set', '[key, v] of map', '[key, v = p] of xs.entries()')}) { if (++i > 4) break;`)} }`,
  // Engines differ on keys that come or go meanwhile, so this body leaves the object alone.
  js`for (const v in ${word('o o xs p')}) { log(v); if (${repeated(TURNS, numeric)} & 1) ${word('break continue')}; n++; }`,
  js`${word('xs xs ta')}.forEach((v, i) => { ${repeated(TURNS, enclosed(block))} });`,
);

const caseBody = allowing(['break'], js`${statement}${oneOf(' break;', ' break;', '')}`);

const BRANCHES = oneOf(
  js`if (${condition}) { ${block} } else { ${block} }`,
  js`switch (${numeric} & 3) { case 0: ${caseBody} case 1: case 2: ${caseBody} default: ${caseBody} }`,
  js`switch (${expression}) { case ${primitive}: ${caseBody} default: ${caseBody} case ${expression}: case ${word('p q')}: ${caseBody} }`,
  labelled(
    (label) =>
      js`{ ${allowing([`break ${label}`], js`${statement} if (${condition}) ${exit}`)} ${statement} }`,
  ),
);

const TRIES = oneOf(
  js`try { ${endingBlock} } catch (error) { log(error); ${statement} }`,
  js`try { ${endingBlock} } finally { ${oneOf(block, endingBlock)} }`,
  js`try { ${endingBlock} } catch (error) { log(error); ${endingBlock} } finally { ${oneOf(statement, endingBlock)} }`,
);

const closure = enclosed(
  oneOf(
    js`() => ${expression}`,
    js`() => ${word('a b m n')}++ + i`,
    js`function () { ${statement} return i; }`,
  ),
);

const CLOSURES = oneOf(
  js`{ const later = []; for (${oneOf('let', 'let', 'var')} j = 0; j < 3; j++) { const i = j; later[i] = () => j + ${repeated(TURNS, expression)}; ${oneOf('', 'j += n & 1;')} } for (const call of later) if (call) log(call()); }`,
  js`{ const call = ${repeated(2, closure)}; log(call()); ${statement} log(call()); }`,
  js`{ let b = ${word('p q a')}; const peek = () => b; ${block} log(peek()); }`,
  js`log(((p, b = a, ...rest) => { ${enclosed(statement)} return [b, rest.length]; })(${some(bounded, 0, 3)}));`,
  js`try { const early = () => late; if (${condition}) log(${word('early() late late++ (late=p)')}); ${word('let const')} late = ${expression}; log(early()); ${oneOf('', 'late = q;')} } catch (error) { log(error); }`,
  js`log((function down(i, a) { return i > 0 ? down(i - 1, ${repeated(TURNS, expression)}) ${numericOperator} i : a; })(3, ${expression}));`,
  js`{ const steps = (function* () { try { b = yield ${expression}; ${enclosed(statement)} yield* ${iterable}; } finally { log('end'); } })(); log(steps.next().value); log(steps.next(${bounded}).value); log(steps.${word('next return throw')}(p).done); }`,
);

// Expressions. They use the variables and helpers of `declarations.ts`.
//
// No value may double in size each time that a loop turns. So `+`, a template or a list that can be stored takes at most
// one `expression`, and its other parts are `bounded`. No expression gives `xs` itself, so it never comes to hold itself.
import { js, nested, oneOf, repeated, type Rule, some, TURNS, word, write } from './grammar.ts';
import { key, number, primitive, smallInteger, string, value } from './values.ts';

const DEPTH = 3;
const NUMERIC_OPERATORS = '- - * * / % & | ^ << >> >>>';

/** These give a number whatever they are given. */
export const numericOperator = word(NUMERIC_OPERATORS);
export const arithmetic = word(`+ + + ${NUMERIC_OPERATORS}`);
export const comparison = word('< <= > >= == != === !==');
const mathOfOne = js`Math.${word('floor floor abs round sign trunc ceil sqrt fround clz32')}`;
const mathOfTwo = js`Math.${word('min max imul')}`;
/** Other powers may differ in their last bit. */
export const exponent = word('0 1 2');

/** Always a number, unless `Math` is patched. It reads no object. */
export const numeric: Rule = nested('expression', DEPTH, oneOf(word('m n i'), word('m n i'), number), () =>
  oneOf(
    ...Array(4).fill(js`(${numeric} ${arithmetic} ${numeric})`),
    js`(${numeric} ${arithmetic} ${smallInteger})`,
    js`(${word('p q')} ${numericOperator} ${numeric})`,
    js`(${word('- ~ +')}${word('m n i p q')})`,
    js`(${numeric} ${comparison} ${numeric} ? ${numeric} : ${numeric})`,
    oneOf(
      js`${word('m n')}${word('++ --')}`,
      js`(${word('++ --')}${word('m n')})`,
      js`(${word('m n')} ${arithmetic}= ${numeric})`,
    ),
    js`${mathOfOne}(${numeric})`,
    js`${mathOfTwo}(${numeric}, ${numeric})`,
  ),
);

/** Of any type, but of a size that does not grow. It reads no object. */
export const bounded = oneOf(word('p q'), word('p q'), numeric, numeric, value);

/** An index that is safe to write to. */
export const index = oneOf(
  word('0 1 2 i'),
  js`${numeric} & 3`,
  js`${numeric} & 7`,
  word(`4 6 -1 -0 '1' 1.5`),
);

/** What can be assigned any value. */
export const target = oneOf(
  word('a b'),
  word('a b'),
  js`o.${key}`,
  js`xs[${index}]`,
  js`o[${word(`'x' 'y' i 0`)}]`,
  js`ta[${oneOf(js`${numeric} & 1`, index)}]`,
);

const text = oneOf(string, js`String(${word('p q a')})`, js`('' + ${bounded})`);

/** A callback for the methods of an array. */
export const callback: Rule = (place) => write(js`(v, i) => ${repeated(TURNS, expression)}`, place);

export const condition: Rule = (place) =>
  write(
    oneOf(
      js`${expression} ${comparison} ${expression}`,
      js`${numeric} ${comparison} ${numeric}`,
      js`${word('i n m')} & 1`,
      js`i === ${word('0 1 2')}`,
      expression,
    ),
    place,
  );

const leaf = oneOf(word('a b v p q'), word('a b v p q'), word('m n i'), value, target);

/** Anything at all. */
export const expression: Rule = nested('expression', DEPTH, leaf, () =>
  oneOf(OPERATIONS, OPERATIONS, OPERATIONS, EFFECTS, READS, CALLS, STRINGS, numeric),
);

const OPERATIONS = oneOf(
  js`(${expression} + ${bounded})`,
  js`(${bounded} + ${expression})`,
  js`(${expression} ${numericOperator} ${expression})`,
  js`(${expression} ${numericOperator} ${expression})`,
  js`(${expression} ${comparison} ${expression})`,
  js`(${expression} ${word('&& ||')} ${expression})`,
  js`(${condition} ? ${expression} : ${expression})`,
  js`(${word('- + ~ ! !! typeof void')} ${expression})`,
  js`${mathOfOne}(${expression})`,
  oneOf(
    js`${mathOfTwo}(${some(expression, 0, 3)})`,
    js`(${expression} ** ${exponent})`,
    js`(typeof ${expression} === '${word('number string object undefined boolean')}')`,
    js`(${expression} ${word('== === != !==')} ${word('null undefined')})`,
  ),
);

const EFFECTS = oneOf(
  js`(${target} = ${expression})`,
  js`(${target} += ${bounded})`,
  js`(${target} ${numericOperator}= ${expression})`,
  js`(${target}${word('++ --')})`,
  js`(${word('++ --')}${target})`,
  js`(log(${expression}), ${expression})`,
  js`log(${expression})`,
  js`(delete ${oneOf(js`o.${key}`, js`xs[${index}]`)})`,
);

const READS = oneOf(
  js`${word('xs xs ta')}[${numeric}]`,
  js`xs[${expression}]`,
  js`${word('xs.length ta.length map.size set.size')}`,
  js`${word('a b p q')}${word('.x .length [0] [i]')}`,
  js`('${key}' in ${word('o o o p')})`,
  js`((${index}) in xs)`,
  js`(${word('o o a p')} instanceof ${word('Base Derived Array Object')})`,
  js`[${expression}, ${bounded}]`,
  js`({ ${key}: ${expression}, [${primitive}]: ${bounded} })`,
);

const CALLS = oneOf(
  js`mix(${some(bounded, 1, 3)})`,
  js`o.act(${bounded})`,
  js`Derived.make(${bounded}).${word('x y z act(q)')}`,
  js`xs.${word('pop shift')}()`,
  js`${word('xs xs ta')}.${word('indexOf includes lastIndexOf')}(${expression})`,
  js`xs.${word('some every find findIndex')}(${callback})`,
  js`${word('map.get map.has map.delete set.has set.delete')}(${bounded})`,
  js`Math.${word('min max')}(${bounded}, ...${word('xs ta set')})`,
  js`${word('Number String Boolean isNaN Number.isInteger Array.isArray')}(${expression})`,
);

const STRINGS = oneOf(
  js`\`<\${${expression}}\${${bounded}}>\``,
  js`${text}${oneOf('.length', js`[${index}]`, js`.${word('toUpperCase toLowerCase trim')}()`)}`,
  js`${text}.${word('charAt charCodeAt charCodeAt codePointAt')}(${oneOf(index, bounded)})`,
  js`${text}.${word('slice substring substr')}(${some(oneOf(index, bounded), 1, 2)})`,
  js`${text}.${word('indexOf lastIndexOf includes startsWith endsWith split concat')}(${oneOf(string, bounded)})`,
  js`${text}.${oneOf(js`repeat(${numeric} & 3)`, js`${word('padStart padEnd')}(${numeric} & 7, ${string})`)}`,
  js`String.fromCharCode(${bounded})`,
);

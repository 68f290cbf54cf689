import { Operation } from '../../firmware/compiled-format.ts';

/** What each operation does with `a`, `b` and `c`. As bytecode, it has the engine's own results and messages. */
const BODIES: Record<Operation, string> = {
  [Operation.Add]: 'return a+b',
  [Operation.Subtract]: 'return a-b',
  [Operation.Multiply]: 'return a*b',
  [Operation.Divide]: 'return a/b',
  [Operation.Remainder]: 'return a%b',
  [Operation.And]: 'return a&b',
  [Operation.Or]: 'return a|b',
  [Operation.Xor]: 'return a^b',
  [Operation.ShiftLeft]: 'return a<<b',
  [Operation.ShiftRight]: 'return a>>b',
  [Operation.Less]: 'return a<b',
  [Operation.LessOrEqual]: 'return a<=b',
  [Operation.Greater]: 'return a>b',
  [Operation.GreaterOrEqual]: 'return a>=b',
  [Operation.LooseEqual]: 'return a==b',
  [Operation.Negate]: 'return-a',
  [Operation.Not]: 'return~a',
  [Operation.ToNumber]: 'return+a',
  [Operation.ToNumeric]: 'return a++',
  [Operation.Increment]: 'return++a',
  [Operation.Decrement]: 'return--a',
  [Operation.Get]: 'return a[b]',
  [Operation.Set]: 'a[b]=c;return',
  [Operation.Delete]: 'return delete a[b]',
  [Operation.In]: 'return a in b',
  [Operation.InstanceOf]: 'return a instanceof b',
  [Operation.Keys]: 'b=[];for(c in a)b[b.length]=c;return b',
  [Operation.Call]: 'return a()',
  [Operation.New]: 'return new a',
  [Operation.RequireObject]: '({}=a);return',
};

/** The text of the function that a program's helpers call for whatever is too rare to have code of its own. */
export const OPERATIONS = `(o,a,b,c)=>{"use strict";switch(o){${Object.entries(BODIES)
  .map(([operation, body]) => `case ${operation}:${body};`)
  .join('')}}}`;

import test from 'ava';
import { formatKeys, parseKeys } from '../../../tools/testing/index.ts';
import { faultOf } from '../../support/setup.ts';

const RUNS = [
  { pad: 0b1000, ticks: 30 },
  { pad: 0b11000, ticks: 1 },
  { pad: 0, ticks: 10 },
];

test('a step is buttons joined by +, or - for none, and an optional count', (t) => {
  t.deepEqual(parseKeys('right*30 right+a -*10'), RUNS);
});

test('commas, capitals, comments, blank lines and CRLF change nothing', (t) => {
  t.deepEqual(parseKeys('# walk\r\nRight*30, A+right # jump*\r\n\r\n\t-*10\r\n'), RUNS);
  t.deepEqual(parseKeys(''), []);
});

test('formatKeys writes what parseKeys reads', (t) => {
  t.is(formatKeys(RUNS), 'right*30 right+a -*10');
});

for (const [script, message] of [
  [
    'up\n  right+jump*3',
    /^f:2:9: "jump" is not a button; use up, down, left, right, a, b, x, y, or - for none$/,
  ],
  ['right *3', /^f:1:7: a button is missing; write a step without spaces/],
  ['right+', /^f:1:7: a button is missing/],
  ['-+a', /^f:1:1: "-" is not a button/],
  ['a*0', /^f:1:3: "0" is not a number of ticks; write one from 1 to 1000000, like a\*10$/],
  ['a*', /^f:1:3: "" is not a number of ticks/],
  ['a*1e3', /^f:1:3: "1e3" is not a number of ticks/],
  ['a*1000001', /^f:1:3: "1000001" is not a number of ticks/],
] as const) {
  test(`the mistake in ${JSON.stringify(script)} is given its place`, (t) => {
    t.regex(faultOf(t, () => parseKeys(script, 'f')).message, message);
  });
}

// The table that a deal reads: each card's rank, weight and condition, in as few steps as can be.
import type { Value } from '../../../runtime/rea/engine/api.ts';
import { Fn, Form, Op } from '../../../runtime/rea/engine/format.ts';
import { Test, Tier, Way } from '../../../runtime/rea/engine/records.ts';
import type { CardDefinition } from './declarations.ts';
import { OPERATORS, simplify } from './emit-expression.ts';
import { emitNested } from './emit-prose.ts';
import { parseExpression } from './expression.ts';
import { BUILT_IN_NAMES } from './functions.ts';
import { newScope, type Program, type Scope } from './program.ts';
import { allOf, builtin, type Expression, literal } from './syntax.ts';

const MOST_STEPS = 16;
/** A chunk is closed at these sizes, which leave room for one more card's indexes to be single bytes. */
const FULL_LIST = 64;
const FULL_STEPS = 74;
const FULL_CARDS = 120;
/** Weights are stored as whole numbers, in thousandths if any has a fraction. */
const WEIGHT_SCALE = 1000;

/** Where a step leads: to another, or to the answer. */
type Next = Step | boolean;

/** A `Table` that is being filled. A step is its bytes as text. */
interface Chunk {
  subjects: unknown[];
  constants: Value[];
  steps: string[];
  cards: string[];
}

interface Step {
  subject?: Expression;
  op: number;
  operand: Value;
  then: Next;
  otherwise: Next;
}

/** Turns a condition into `tests`, the last of which is the first to run. With `doubts`, a `not` stands over it. */
function fuse(
  scope: Scope,
  written: Expression,
  then: Next,
  otherwise: Next,
  doubts: boolean,
  tests: Step[],
): Step {
  const expression = simplify(scope, written);
  const test = (op: Op | Test, operand: Value, subject?: Expression) =>
    tests[tests.push({ subject, op: op + (doubts ? Test.Doubt : 0), operand, then, otherwise }) - 1];
  if (expression.type === 'not') return fuse(scope, expression.operand, otherwise, then, !doubts, tests);
  if (expression.type === 'builtin' && (expression.fn === Fn.Drawn || expression.fn === Fn.Held)) {
    const [id] = expression.values;
    const card = id.type === 'literal' && scope.program.declared.cards.get(id.value as string);
    // A card with no deck can be in the Bag and in play at once, so its place does not say whether it is held.
    if (card && card.number < Form.Base ** 2 && (card.deck !== undefined || expression.fn === Fn.Drawn))
      return test(expression.fn === Fn.Drawn ? Test.Drawn : Test.Held, card.number);
  }
  if (expression.type === 'binary') {
    const { left, operator, right } = expression;
    const op = OPERATORS.get(operator);
    if (op && op <= Op.AtLeast && right.type === 'literal') return test(op, right.value, left);
    if (!op) {
      const second = fuse(scope, right, then, otherwise, doubts, tests);
      return operator === 'and'
        ? fuse(scope, left, second, otherwise, doubts, tests)
        : fuse(scope, left, then, second, doubts, tests);
    }
  }
  return test(Test.Truthy, 0, expression);
}

/** What an expression shares with any other that is sure to have its value, if there can be one. */
function likeness(expression: Expression): string | undefined {
  let varies = false;
  const text = JSON.stringify(expression, (key, value) => {
    const isOwn =
      value?.type === 'call' &&
      (!BUILT_IN_NAMES.has(value.name) || /^(random|shuffle|append|remove)$/.test(value.name));
    varies ||=
      isOwn || value?.type === 'let' || [Fn.Random, Fn.Shuffle, Fn.Append, Fn.Remove].includes(value?.fn);
    return key === 'spot' ? undefined : value;
  });
  return varies ? undefined : text;
}

/** All that must hold for a card to come up: its `when`, and before that a trigger's `match`. */
function conditionOf(
  program: Program,
  { attributes, head, trigger }: CardDefinition,
): Expression | undefined {
  const when = head.when && parseExpression(head.when);
  const match = attributes.get('match');
  if (trigger === undefined || !match) return when;
  const pattern = program.pattern(
    attributes.text('match')!,
    true,
    match.spot,
    'parse/invalid-storylet-match',
    trigger,
  );
  return pattern
    ? allOf([builtin(Fn.Matches, builtin(Fn.Event, literal('value')), literal(pattern)), when])
    : literal(false);
}

function kindOf({ attributes, trigger }: CardDefinition): Tier {
  const [mandatory, alone] = ['mandatory', 'alone'].map((name) => attributes.flag(name));
  if (trigger !== undefined) return Tier.Ordinary;
  return alone ? Tier.Alone : mandatory ? Tier.Mandatory : Tier.Ordinary;
}

const isFull = ({ subjects, constants, steps, cards }: Chunk): boolean =>
  Math.max(subjects.length, constants.length) >= FULL_LIST ||
  steps.length >= FULL_STEPS ||
  cards.length >= FULL_CARDS;

const indexIn = <Item>(list: Item[], item: Item): number =>
  list.includes(item) ? list.indexOf(item) : list.push(item) - 1;

const asText = (...bytes: number[]): string => String.fromCharCode(...bytes.map((byte) => byte + Form.Digit));

/** Stores the table of some cards, which are in order of priority, and gives its first chunk. */
export function emitTable(program: Program, cards: CardDefinition[]): number {
  const ranks = new Map(
    [...new Set(cards.map(({ priority }) => priority))].map((priority, rank) => [priority, rank]),
  );
  const weights = cards.map(({ attributes }) => Math.min(Math.max(attributes.number('weight') ?? 1, 0), 1e9));
  const scale = weights.every(Number.isInteger) ? 1 : WEIGHT_SCALE;
  const chunks: Chunk[] = [];
  const shared = new Map<string, unknown>();
  let conditions: Scope | undefined;

  function subjectOf(scope: Scope, expression: Expression): unknown {
    if (expression.type === 'variable') return expression.name;
    const key = likeness(expression);
    const formula = shared.get(key!) ?? [emitNested(scope, expression)];
    if (key) shared.set(key, formula);
    return formula;
  }

  cards.forEach((card, index) => {
    if (!chunks.length || isFull(chunks.at(-1)!))
      chunks.push({ subjects: [], constants: [], steps: [], cards: [] });
    const { subjects, constants, steps, cards: rows } = chunks.at(-1)!;
    // The conditions of one deck share their pages, so that a deal reads few.
    conditions ??= newScope(program, card.unit, '', card.head.whole.spot);
    const scope = { ...conditions, unit: card.unit };
    const condition = conditionOf(program, card);
    let tests: Step[] = [];
    scope.code.spot = card.head.whole.spot;
    if (condition) fuse(scope, condition, true, false, false, tests);
    if (tests.length > MOST_STEPS)
      tests = [{ subject: condition, op: Test.Truthy, operand: 0, then: true, otherwise: false }];
    const ways = new Map<Next, number>([
      [false, Way.Ineligible],
      [true, Way.Eligible],
    ]);
    // A step leads only to those before it, and one that the chunk has already is used again.
    for (const test of tests) {
      const { subject, op, operand, then, otherwise } = test;
      const [high, low] = subject
        ? [indexIn(subjects, subjectOf(scope, subject)), indexIn(constants, operand)]
        : [Math.floor(Number(operand) / Form.Base), Number(operand) % Form.Base];
      const step = asText(high, op, low, ways.get(then)!, ways.get(otherwise)!);
      ways.set(test, Way.FirstStep + indexIn(steps, step));
    }
    const weight = Math.ceil(weights[index] * scale);
    const tier = ranks.get(card.priority)! * Tier.Count + kindOf(card);
    rows.push(asText(ways.get(tests.at(-1) ?? true)!, indexIn(constants, weight), indexIn(constants, tier)));
  });
  return program.assembler.addAll(
    chunks.map(({ subjects, constants, steps, cards }) => [
      subjects,
      constants,
      steps.join(''),
      cards.join(''),
    ]),
  );
}

import { Fn, Op } from '../../../runtime/rea/engine/format.ts';
import { remedy } from '../../base/suggest.ts';
import { Label } from './assembler.ts';
import { parseExpression, tryExpression } from './expression.ts';
import { BUILT_IN_NAMES, builtInCall, UNSUPPORTED_FUNCTIONS } from './functions.ts';
import { textOf } from './head.ts';
import { parametersOf } from './parser.ts';
import { readPath, writeTarget } from './paths.ts';
import type { Scope } from './program.ts';
import type { Slice } from './source.ts';
import { binary, builtin, type Expression, literal, not } from './syntax.ts';

export const OPERATORS = new Map([
  ['<', Op.Less],
  ['=', Op.Equal],
  ['<=', Op.AtMost],
  ['>', Op.Greater],
  ['!=', Op.Unequal],
  ['>=', Op.AtLeast],
  ['+', Op.Add],
  ['-', Op.Subtract],
  ['*', Op.Multiply],
  ['/', Op.Divide],
  ['%', Op.Remainder],
  ['in', Op.In],
  ['[]', Op.Index],
]);

type Of<Type> = Extract<Expression, { type: Type }>;

const UNKNOWN = builtin(Fn.Unknown);

function isBuiltin(expression: Expression, fn: Fn, name?: string): boolean {
  if (expression.type !== 'builtin' || expression.fn !== fn) return false;
  return name === undefined || (expression.values[0] as Of<'literal'>).value === name;
}

function matching(scope: Scope, left: Expression, right: Expression): Expression {
  const { program } = scope;
  if (right.type === 'pattern') {
    const pattern = program.pattern(
      right.source,
      right.flags.includes('i'),
      right.spot,
      'parse/invalid-pattern',
    );
    return pattern ? builtin(Fn.Matches, left, literal(pattern)) : literal(false);
  }
  if (right.type === 'call' && right.name === 'circle' && right.items.length === 2) {
    return binary(builtin(Fn.Distance, left, right.items[0].value), '<=', right.items[1].value);
  }
  program.reporter.unsupported(
    'spot' in right && right.spot ? right.spot : scope.code.spot,
    '`matches` with anything but a /pattern/ or a circle(…) written out',
    'it is unknown',
  );
  return UNKNOWN;
}

/** Puts the outermost part of an expression in the engine's own terms, where those differ. */
export function simplify(scope: Scope, expression: Expression): Expression {
  if (expression.type === 'path') return readPath(scope, expression.names, expression.spot);
  if (expression.type === 'call' && BUILT_IN_NAMES.has(expression.name))
    return builtInCall(scope, expression);
  if (expression.type !== 'binary') return expression;
  const { operator } = expression;
  if (operator === 'matches') return matching(scope, expression.left, expression.right);
  const [left, right] = [expression.left, expression.right].map((side) =>
    side.type === 'path' ? simplify(scope, side) : side,
  );
  if (operator === 'in' && isBuiltin(right, Fn.Inventory)) return builtin(Fn.Held, left);
  const role = isBuiltin(left, Fn.Context, 'group.role')
    ? right
    : isBuiltin(right, Fn.Context, 'group.role')
      ? left
      : undefined;
  if (role && /^!?=$/.test(operator))
    return operator === '=' ? builtin(Fn.IsRole, role) : not(builtin(Fn.IsRole, role));
  return binary(left, operator, right);
}

/** Stores the value on the stack in a variable or a parameter, or with neither drops it. */
export function emitStore({ code }: Scope, target: string | number | undefined): void {
  if (target === undefined) code.op(Op.Pop);
  else code.op(typeof target === 'number' ? Op.Keep : Op.Write, target);
}

/** Calls one of the story's functions or the host's. Only a call that stands `alone` may pause. */
export function emitCall(scope: Scope, { name, items, spot }: Of<'call'>, alone: boolean): void {
  const { program, unit, code } = scope;
  const { reporter } = program;
  const own = unit.functions.get(name);
  const values = items.filter((item) => !item.name).map(({ value }) => value);
  const parameters = own ? parametersOf(own.command.head).map((parameter) => parameter.name) : [];
  const dot = name.indexOf('.');
  if (!own && UNSUPPORTED_FUNCTIONS.has(name)) {
    reporter.unsupported(spot, `\`${name}()\``, 'it is unknown');
    return emitExpression(scope, UNKNOWN);
  }
  for (const item of items.filter((each) => each.name)) {
    if (parameters.includes(item.name!)) values[parameters.indexOf(item.name!)] = item.value;
    else
      reporter.add(
        'parse/unknown-attribute',
        spot,
        `\`${item.name}=\` is ignored; give the value by its position`,
      );
  }
  const given = Array.from(values, (value) => value ?? literal(undefined));
  if (dot > 0) {
    const space = name.slice(0, dot);
    if (program.manifest.requires?.includes(space) === false) {
      reporter.add(
        'link/undeclared-extension',
        spot,
        `the manifest does not require "${space}"; add it to "requires"`,
      );
    }
    code.spot = spot;
    return emitExpression(
      scope,
      builtin(Fn.Extension, literal(space), literal(name.slice(dot + 1)), ...given),
    );
  }
  if (!own && !(scope.roams && program.parts.some(({ functions }) => functions.has(name)))) {
    const advice = remedy(name, [...unit.functions.keys(), ...BUILT_IN_NAMES], 'define it in this file');
    reporter.add('link/undefined-function', spot, `there is no function "${name}"; ${advice}`);
    return emitExpression(scope, literal(undefined));
  }
  for (const value of given) emitExpression(scope, value);
  code.spot = spot;
  code.op(Op.Call, own?.label ?? name, given.length, !alone);
}

function emitTernary(scope: Scope, { test, then, otherwise }: Of<'ternary'>): void {
  const { code } = scope;
  const [first, second, end] = [new Label(), new Label(), new Label()];
  const sensors = new Set<string>();
  emitExpression({ ...scope, sensors }, test);
  for (const sensor of sensors) scope.sensors?.add(sensor);
  if (sensors.size) {
    // If neither the test nor its opposite holds, it is unknown, and stays as the result.
    code.op(Op.Decide, first, true);
    code.op(Op.Builtin, Fn.Not, 1);
    code.op(Op.Decide, second, true);
    code.op(Op.Jump, end);
    code.place(first);
    code.op(Op.Pop);
  } else {
    code.op(Op.Unless, second);
  }
  emitExpression(scope, then);
  code.op(Op.Jump, end);
  code.place(second);
  if (sensors.size) code.op(Op.Pop);
  emitExpression(scope, otherwise);
  code.place(end);
}

/** Emits code that leaves one value on the stack. */
export function emitExpression(scope: Scope, written: Expression): void {
  const { code, program } = scope;
  const expression = simplify(scope, written);
  switch (expression.type) {
    case 'literal':
      return code.op(Op.Push, expression.value);
    case 'variable':
      code.spot = expression.spot ?? code.spot;
      return code.op(Op.Read, expression.name);
    case 'local':
      return code.op(Op.Local, expression.slot);
    case 'counter':
      return code.op(Op.Count, expression.key, Number(expression.counts));
    case 'not':
      return emitExpression(scope, builtin(Fn.Not, expression.operand));
    case 'ternary':
      return emitTernary(scope, expression);
    case 'call':
      return emitCall(scope, expression, false);
    case 'let':
      emitExpression(scope, expression.value);
      code.op(Op.Keep, scope.slot);
      return emitExpression(
        { ...scope, slot: scope.slot + 1 },
        expression.body({ type: 'local', slot: scope.slot }),
      );
    case 'array': {
      if (expression.items.some(({ name }) => name))
        program.reporter.unsupported(
          expression.spot,
          'naming the items of an array',
          'set story.list.name for each instead',
        );
      const values = expression.items.map(({ value }) => value);
      const isConstant = values.every((value) => value.type === 'literal');
      return emitExpression(
        scope,
        isConstant ? literal(values.map((each) => each.value)) : builtin(Fn.Array, ...values),
      );
    }
    case 'builtin': {
      const { fn, values } = expression;
      for (const value of values) emitExpression(scope, value);
      code.op(Op.Builtin, fn, values.length);
      const [list] = values;
      if ((fn === Fn.Append || fn === Fn.Remove) && list.type === 'path') {
        emitStore(scope, writeTarget(scope, list, list.spot));
        emitExpression(scope, list);
      }
      return;
    }
    case 'binary': {
      const { left, operator, right } = expression;
      const end = new Label();
      emitExpression(scope, left);
      if (!OPERATORS.has(operator)) code.op(Op.Decide, end, operator === 'or');
      emitExpression(scope, right);
      code.op(OPERATORS.get(operator) ?? (operator === 'or' ? Op.Or : Op.And));
      code.place(end);
      return;
    }
    default:
      return code.op(Op.Push, undefined);
  }
}

/** Jumps unless a condition holds. */
export function emitUnless(scope: Scope, condition: Expression | undefined, target: Label): void {
  if (!condition) return;
  emitExpression(scope, condition);
  scope.code.op(Op.Unless, target);
}

/** An attribute's value on a command: a bare word is text, and a variable or anything more is worked out. */
export function attributeValue(scope: Scope, slice: Slice | undefined): Expression {
  if (!slice) return literal(undefined);
  const expression = /^[([]/.test(slice.text) ? parseExpression(slice) : tryExpression(slice);
  const first = /^[^\s.(]*/.exec(slice.text)![0];
  const isWorkedOut =
    /^(["([\d+-]|(true|false|undefined)$|\w+(\.\w+)?\()/.test(slice.text) ||
    scope.parameters?.includes(first) ||
    (/^(story|part|shared|context|event)$/.test(scope.program.domain(first)) && first !== slice.text);
  return expression && isWorkedOut ? expression : literal(textOf(slice));
}

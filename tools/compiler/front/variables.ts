// Reading and writing variables, entering scopes, and making closures.
import type { Identifier } from 'acorn';
import { Word } from '../../../firmware/compiled-format.ts';
import { constant, mark, nameOf, raw } from '../ir/constants.ts';
import type { Local, Value } from '../ir/ir.ts';
import { isArguments } from './arguments.ts';
import type { Binding } from './bindings.ts';
import type { Context } from './context.ts';
import { usesOfThis } from './eligibility.ts';
import { expression } from './expressions.ts';
import type { FunctionNode, Node } from './script.ts';

const GLOBAL_CONSTANTS = new Map([
  ['undefined', undefined],
  ['NaN', NaN],
  ['Infinity', Infinity],
]);
/** How deep constants are followed through one another. */
const MAX_CONSTANT_DEPTH = 8;

function localOf({ variables }: Context, binding: Binding): Local | undefined {
  while (variables && !variables.locals.has(binding)) variables = variables.outer;
  return variables?.locals.get(binding);
}

/** A new scope of the engine's. Only the addresses of its slots may be in use later, so it is pinned. */
function newScope({ builder }: Context, outer: Value, bindings: Binding[], values: Value[]): Value {
  const names = raw({ kind: 'names', texts: bindings.map(({ name }) => name) });
  return Object.assign(builder.emit('scope', names, outer, ...values), { isPinned: true });
}

function slotOf(context: Context, binding: Binding): Value {
  const local = localOf(context, binding);
  return context.builder.emit(
    'slot',
    local ? context.builder.read(local) : context.outerScope,
    nameOf(binding.name),
  );
}

const topIndex = ({ bindings }: Context, binding: Binding): Value => raw(4 * bindings.tops.indexOf(binding));

/** Whether an expression is made of literals alone, so that it can stand wherever its variable is used. */
function isConstant(context: Context, node: Node | undefined, depth = 0): boolean {
  if (!node || depth > MAX_CONSTANT_DEPTH) return false;
  const isPart = (part: Node): boolean => isConstant(context, part, depth + 1);
  if (node.type === 'Literal') return !node.regex && node.bigint === undefined;
  if (node.type === 'UnaryExpression') return '-+!~'.includes(node.operator) && isPart(node.argument);
  if (node.type === 'BinaryExpression')
    return /^([-+*/%&|^]|<<|>>>?)$/.test(node.operator) && isPart(node.left) && isPart(node.right);
  const binding = node.type === 'Identifier' ? context.bindings.at(node) : undefined;
  return Boolean(binding?.value && binding.isReadyAt(node) && isPart(binding.value));
}

/** A variable's value. To `typeof`, a global one that is missing is undefined. */
export function readVariable(context: Context, node: Identifier, mayBeMissing = false): Value {
  const { builder, bindings } = context;
  const binding = bindings.at(node);
  if (isArguments(node)) return builder.emit('rest', raw(0), context.given[3], context.given[2]);
  if (!binding && GLOBAL_CONSTANTS.has(node.name)) return constant(GLOBAL_CONSTANTS.get(node.name));
  if (!binding) return builder.emit('global', nameOf(node.name), raw(Number(mayBeMissing)));
  const isReady = binding.isReadyAt(node);
  const local = localOf(context, binding);
  if (local && !binding.isShared)
    return isReady ? builder.read(local) : builder.emit('checkInitialized', builder.read(local));

  const load = (): Value => {
    if (!binding.isTop)
      return builder.emit(
        binding.isFixed && isReady && !local ? 'loadFixed' : 'load',
        slotOf(context, binding),
      );
    if (!binding.isFixed) return builder.emit('loadTop', topIndex(context, binding));
    // The top level waits while a function runs, so it cannot give the variable its value in the meantime.
    if (isReady || binding.isVar) return builder.emit('loadFixedTop', topIndex(context, binding));
    return builder.emit('checkInitialized', builder.emit('peekFixedTop', topIndex(context, binding)));
  };
  if ((!isReady && binding.isVar) || !isConstant(context, binding.value)) return load();
  // This throws if it is too early.
  if (!isReady) load();
  return expression(context, binding.value!);
}

/** Gives a variable its first value. */
export function initialize(context: Context, binding: Binding, value: Value): void {
  if (binding.isShared) context.builder.emit('initialize', slotOf(context, binding), value);
  else context.builder.write(localOf(context, binding)!, value);
}

/** Gives a variable another value. */
export function writeVariable(context: Context, node: Identifier, value: Value): void {
  const { builder, bindings } = context;
  const binding = bindings.at(node);
  const local = binding && !binding.isShared && localOf(context, binding);
  if (!binding) builder.emit('setGlobal', nameOf(node.name), value);
  else if (binding.isTop) builder.emit('storeTop', topIndex(context, binding), value);
  else if (!local) builder.emit('store', slotOf(context, binding), value);
  else {
    if (!binding.isReadyAt(node)) builder.emit('checkInitialized', builder.read(local));
    builder.write(local, value);
  }
}

/** The context within a scope that has these variables, with no values yet. */
export function enterScope(context: Context, bindings: Binding[]): Context {
  if (!bindings.length) return context;
  const { builder } = context;
  const firstValue = ({ isVar }: Binding): Value => (isVar ? constant(undefined) : mark(Word.Uninitialized));
  const shared = bindings.filter(({ isShared }) => isShared);
  const scope = shared.length
    ? builder.local(newScope(context, builder.read(context.scope), shared, shared.map(firstValue)))
    : context.scope;
  const locals = new Map(bindings.map((one) => [one, one.isShared ? scope : builder.local(firstValue(one))]));
  return { ...context, scope, variables: { locals, outer: context.variables } };
}

/** Gives the next round of a `for` its own copy of those variables that closures share. */
export function renewScope(outer: Context, inner: Context, bindings: Binding[]): void {
  const { builder } = inner;
  const shared = bindings.filter(({ isShared }) => isShared);
  if (!shared.length) return;
  const values = shared.map((binding) => builder.emit('load', slotOf(inner, binding)));
  builder.write(inner.scope, newScope(inner, builder.read(outer.scope), shared, values));
}

/** A function object. It gets a copy of each variable that will not change, and so needs no scope to be kept for it. */
export function closure(context: Context, node: FunctionNode): Value {
  const { builder, bindings, program } = context;
  const inner = bindings.script.scopeOf(node)!;
  const used = new Set(inner.through.map((reference) => bindings.referredTo(reference)));
  const copied = [...used].filter((one): one is Binding =>
    Boolean(one && !one.isShared && localOf(context, one)),
  );
  const values = copied.map((one) => builder.read(localOf(context, one)!));
  const [ownName] =
    inner.upper!.type === 'function-expression-name' && inner.upper!.block === node
      ? bindings.of(inner.upper!)
      : [];
  const named = ownName && used.has(ownName) ? [ownName] : [];

  let scope = builder.read(context.scope);
  if (copied.length + named.length)
    scope = newScope(
      context,
      scope,
      [...copied, ...named],
      [...values, ...named.map(() => constant(undefined))],
    );
  const self =
    node.type === 'ArrowFunctionExpression' && usesOfThis(bindings.script, node).length
      ? builder.read(context.self)
      : constant(undefined);
  const made = builder.emit(
    'closure',
    raw({ kind: 'header', function: program.numberOf(node) }),
    scope,
    self,
  );
  if (named.length) builder.emit('initialize', builder.emit('slot', scope, nameOf(ownName.name)), made);
  return made;
}

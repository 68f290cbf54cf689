// Which functions can be compiled. The reasons are for a maker to read in a profile.
import type { Class, MethodDefinition, Property } from 'acorn';
import type { Reference } from 'eslint-scope';
import { isName } from '../ir/constants.ts';
import { isArguments, isPlainUse } from './arguments.ts';
import {
  contains,
  functionAround,
  type FunctionNode,
  isFunction,
  isLoop,
  isWritten,
  type Node,
  ownerOfThis,
  parentOf,
  type Script,
} from './script.ts';

/** An instruction reaches no further among the arguments. */
const MAX_PARAMETERS = 32;

/** Whether a function is a class's constructor. */
export const isConstructor = (node: Node): boolean =>
  (parentOf(node) as MethodDefinition).kind === 'constructor';

/** Whether a function is the constructor of a class that extends another. */
export const isDerivedConstructor = (node: Node): boolean =>
  isConstructor(node) && Boolean((parentOf(parentOf(parentOf(node))) as Class).superClass);

/** The nodes of a function and of all the functions in it. */
export const allNodesOf = (script: Script, node: FunctionNode): Node[] =>
  script.nodesOf(node).flatMap((one) => (isFunction(one) ? [one, ...allNodesOf(script, one)] : one));

/** The uses of `this` and `super` that a function, or an arrow in it, has. */
export const usesOfThis = (script: Script, node: FunctionNode): Node[] =>
  script.nodesOf(node).flatMap((one) => {
    if (one.type === 'ArrowFunctionExpression') return usesOfThis(script, one);
    return one.type === 'ThisExpression' || one.type === 'Super' ? [one] : [];
  });

const isSuperCall = (node: Node): boolean => node.type === 'CallExpression' && node.callee.type === 'Super';

/** Whether a derived constructor surely calls `super` once, before it needs `this`. */
function callsSuperPlainly(script: Script, constructor: FunctionNode): boolean {
  const [call, another] = usesOfThis(script, constructor).map(parentOf).filter(isSuperCall);
  if (!call || another) return false;
  let statement = parentOf(call);
  while (statement.type === 'SequenceExpression') statement = parentOf(statement);
  const early = [
    ...usesOfThis(script, constructor),
    ...script.nodesOf(constructor).filter(({ type }) => type === 'ReturnStatement'),
  ];
  return (
    statement.type === 'ExpressionStatement' &&
    parentOf(statement) === constructor.body &&
    early.every((node) => node.start === call.start || node.start >= call.end)
  );
}

function propertyObjection(
  script: Script,
  { kind, computed, key, value, shorthand, method }: Property,
): string | undefined {
  if (kind !== 'init') return 'it has an object with a getter or a setter';
  if (computed) return isFunction(value) && !value.id ? 'it has a method with a computed name' : undefined;
  if (!shorthand && !method && ('name' in key ? key.name : 'value' in key && key.value) === '__proto__')
    return 'it sets `__proto__`';
  const usesSuper = method && usesOfThis(script, value as FunctionNode).some(({ type }) => type === 'Super');
  return usesSuper ? 'it has an object whose method uses `super`' : undefined;
}

function superObjection(node: Node): string | undefined {
  const member = parentOf(node);
  if (member.type !== 'MemberExpression') return undefined;
  const isPlain = !member.computed && isName((member.property as Node & { name: string }).name);
  return isPlain && !isWritten(member) ? undefined : 'it writes to `super`, or indexes it';
}

function nodeObjection(script: Script, node: Node): string | undefined {
  switch (node.type) {
    case 'ClassDeclaration':
    case 'ClassExpression':
      return 'it declares a class';
    case 'TaggedTemplateExpression':
      return 'it has a tagged template';
    case 'Literal':
      return node.bigint === undefined ? undefined : 'it has a BigInt';
    case 'ChainExpression':
    case 'ImportExpression':
      return 'its syntax is newer than ES2017';
    case 'ObjectExpression':
      return node.properties
        .map((one) => (one.type === 'Property' ? propertyObjection(script, one) : 'it spreads an object'))
        .find(Boolean);
    case 'ObjectPattern':
      return node.properties.some(({ type }) => type === 'RestElement')
        ? 'it takes the rest of an object'
        : undefined;
    case 'ArrayExpression':
      return node.elements.includes(null) && node.elements.some((one) => one?.type === 'SpreadElement')
        ? 'it spreads into an array with holes'
        : undefined;
    case 'BinaryExpression':
    case 'AssignmentExpression':
      return node.operator.startsWith('**') ? 'it uses `**`' : undefined;
    case 'ForInStatement':
    case 'ForOfStatement': {
      const uses = script.scopeOf(node)?.variables.flatMap(({ references }) => references) ?? [];
      return uses.some(({ identifier }) => contains(node.right, identifier as Node))
        ? "it uses a loop's variable before the loop"
        : undefined;
    }
    case 'Super':
      return superObjection(node);
    default:
      return undefined;
  }
}

function isConstantWrite(reference: Reference): boolean {
  const { resolved } = reference;
  if (!resolved || !reference.isWrite() || reference.init) return false;
  const declaration = resolved.defs[0]?.parent;
  return (
    ['class', 'function-expression-name'].includes(resolved.scope.type) ||
    (declaration?.type === 'VariableDeclaration' && declaration.kind === 'const')
  );
}

function variableObjection(script: Script, node: FunctionNode): string | undefined {
  const scope = script.scopeOf(node)!;
  const identifiers = allNodesOf(script, node).filter((one) => one.type === 'Identifier');
  const references = identifiers.map((one) => script.referenceAt(one)).filter(Boolean);
  if (references.some(isConstantWrite)) return 'it assigns to a constant';
  if (
    references.some(({ identifier }) => !isName(identifier.name) && !/^(NaN|Infinity)$/.test(identifier.name))
  )
    return 'it has a variable with an unusual name';
  if (references.some(({ identifier, resolved }) => !resolved && identifier.name === 'eval'))
    return 'it uses `eval`';
  const uses = (scope.set.get('arguments')?.references ?? []).map(({ identifier }) => identifier as Node);
  if (
    !uses.every((use) => isPlainUse(use, node)) ||
    scope.through.some(({ identifier }) => isArguments(identifier as Node))
  )
    return 'it uses `arguments`';
  const hasPlainParameters = node.params.every(({ type }) => type === 'Identifier');
  const isRedeclared = scope.variables.some(({ defs }) => defs.length > 1 && defs[0].type === 'Parameter');
  return isRedeclared && !hasPlainParameters ? 'it declares a parameter again' : undefined;
}

function runsOnce(script: Script, node: FunctionNode): boolean {
  const call = parentOf(node);
  const isAtTop = script.bundle && functionAround(node) === functionAround(script.bundle);
  return (
    Boolean(isAtTop) &&
    call.type === 'CallExpression' &&
    call.callee === node &&
    !allNodesOf(script, node).some(isLoop)
  );
}

/** Why a function has to stay bytecode, if it has to. */
export function objectionTo(script: Script, node: FunctionNode): string | undefined {
  if (node.generator) return 'it is a generator';
  return node.async ? 'it is async' : objectionToBody(script, node);
}

/** The same, whatever kind of function it is. */
export function objectionToBody(script: Script, node: FunctionNode): string | undefined {
  if ((script.bundle && contains(node, script.bundle)) || runsOnce(script, node)) return 'it runs once';
  for (let around: FunctionNode | undefined = node; around; around = functionAround(around))
    if (!script.scopeOf(around)!.isStrict) return 'it is not in strict mode';
  if (node.params.length > MAX_PARAMETERS) return `it has more than ${MAX_PARAMETERS} parameters`;
  if (allNodesOf(script, node).some(({ type }) => type === 'MetaProperty')) return 'it uses `new.target`';
  const owner = node.type === 'ArrowFunctionExpression' ? ownerOfThis(node) : node;
  if (
    owner &&
    isDerivedConstructor(owner) &&
    usesOfThis(script, node).length + Number(owner === node) &&
    !callsSuperPlainly(script, owner)
  )
    return 'its constructor calls `super` in an unusual place';
  const own = script.nodesOf(node);
  if (isConstructor(node) && own.some((one) => one.type === 'ReturnStatement' && one.argument))
    return 'it is a constructor that returns a value';
  return variableObjection(script, node) ?? own.map((one) => nodeObjection(script, one)).find(Boolean);
}

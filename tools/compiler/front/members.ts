import type { Identifier } from 'acorn';
import { parentOf, type Script } from './script.ts';

/** Guesses from a script's text whether a property of some name is inherited: a class has it, and it is no field. */
export function inheritedIn(script: Script): (name: string) => boolean {
  const [declared, called, given] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const node of script.allNodes()) {
    const user = parentOf(node);
    if (node.type === 'MethodDefinition') declared.add((node.key as Identifier).name);
    if (node.type === 'Property' && user.type === 'ObjectExpression')
      given.add((node.key as Identifier).name);
    if (node.type !== 'MemberExpression') continue;
    const { name } = node.property as Identifier;
    if (user.type === 'CallExpression' && user.callee === node) called.add(name);
    if (user.type === 'AssignmentExpression' && user.left === node && node.object.type === 'ThisExpression')
      given.add(name);
  }
  return (name) => declared.has(name) && (called.has(name) || !given.has(name));
}

import ts from '../base/typescript.cjs';
import { edited, findAll, isPropertyName, parseScript, replacing } from './script.ts';

const GLOBALS = ['Math', 'Object', 'Array', 'digitalWrite'];
/** Those of them, and of their functions, that mean the same when they are called through a variable. */
const DETACHABLE = /^(Math\.[a-z]\w*|Object\.(keys|assign)|Array\.isArray|digitalWrite)$/;
/** Outside `Math`, the number of calls from which a variable makes the script shorter. */
const MIN_USES = 3;

/**
 * A minified script that calls built-in functions through top-level variables. A global is found only after every
 * top-level variable has been passed over, and its member takes a second search: behind 170 variables `Math.min` takes 42 µs, and 19 this way.
 */
export function withBuiltInsAtHand(code: string): string {
  const uses = new Map<string, ts.Node[]>();
  /** Globals that the script declares a variable for, changes, hands on, or may reach as `global.Math`. */
  const unsure = new Set<string>();
  for (const name of findAll(parseScript(code), ts.isIdentifier)) {
    if (!GLOBALS.includes(name.text)) continue;
    if (isPropertyName(name)) {
      unsure.add(name.text);
      continue;
    }
    const use = ts.isPropertyAccessExpression(name.parent) ? name.parent : name;
    const { parent } = use;
    const isCalled = ts.isCallOrNewExpression(parent) && parent.expression === use;
    const isAssigned =
      ts.isBinaryExpression(parent) &&
      parent.left === use &&
      /^[^=!<>]*=$/.test(parent.operatorToken.getText());
    if (isAssigned || (use === name && !isCalled)) unsure.add(name.text);
    const text = use.getText();
    if (DETACHABLE.test(text)) uses.set(text, [...(uses.get(text) ?? []), use]);
  }
  const chosen = [...uses].filter(([text, nodes]) => {
    if (unsure.has(text.split('.')[0])) return false;
    return (
      nodes.length >= MIN_USES ||
      (text.startsWith('Math') && nodes.some((node) => ts.findAncestor(node, ts.isFunctionLike)))
    );
  });
  const variableFor = (text: string): string => `PICOGAME_${text.replace('.', '_')}`;
  const edits = chosen.flatMap(([text, nodes]) => nodes.map((node) => replacing(node, variableFor(text))));
  return chosen.map(([text]) => `const ${variableFor(text)}=${text};`).join('') + edited(code, edits);
}

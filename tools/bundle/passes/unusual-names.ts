import MagicString from 'magic-string';
import ts from '../../base/typescript.cjs';
import { findAll, isVariable, parseScript } from './script.ts';

/** JerryScript's limit, in which a character beyond ASCII takes up to three. */
const MAX_NAME_BYTES = 255;

/** JerryScript knows the letters up to Unicode 13. The compiler's table for ES5 is the nearest that is older. */
function isUnusual({ text }: ts.Identifier): boolean {
  const isOldLetter = (letter: string) => ts.isIdentifierPart(letter.codePointAt(0)!, ts.ScriptTarget.ES5);
  return Buffer.byteLength(text) > MAX_NAME_BYTES || ![...text].every(isOldLetter);
}

const isDeclaredBy = (parent: ts.Node): boolean =>
  ts.isVariableDeclaration(parent) ||
  ts.isBindingElement(parent) ||
  ts.isFunctionLike(parent) ||
  ts.isClassLike(parent);

/** An ASCII script in which each variable whose name JerryScript would refuse has another. */
export function withoutUnusualNames(code: string): string {
  if (!/\\u|[\w$]{256}/.test(code)) return code;
  const uses = findAll(parseScript(code), isVariable).filter(isUnusual);
  const declared = uses.filter(
    (use) => isDeclaredBy(use.parent) && (use.parent as ts.NamedDeclaration).name === use,
  );
  const names = new Map(declared.map(({ text }, index) => [text, `$unusual$${index}`]));
  const script = new MagicString(code);
  for (const use of uses) {
    const { parent } = use;
    const name = names.get(use.text);
    const isKeyToo =
      (ts.isShorthandPropertyAssignment(parent) && parent.name === use) ||
      (ts.isBindingElement(parent) &&
        ts.isObjectBindingPattern(parent.parent) &&
        (parent.propertyName ?? parent.name) === use);
    const key = isKeyToo ? `"${use.getText()}":` : '';
    if (name) script.overwrite(use.getStart(), use.end, key + name);
  }
  return script.toString();
}

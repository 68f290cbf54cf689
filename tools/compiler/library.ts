// Reads the library: versions of built-in methods that are compiled with a program, and that compiled code calls instead.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Identifier, Literal, ObjectExpression, Property } from 'acorn';
import { transform } from 'esbuild';
import { PACKAGE_ROOT } from '../base/files.ts';
import { Bindings } from './front/bindings.ts';
import { type FunctionNode, Script } from './front/script.ts';

/** A method of the library. */
export interface Replacement {
  /** The built-in object that has the original, as an expression. For a global function it is empty. */
  owner: string;
  name: string;
  isGetter: boolean;
  node: FunctionNode;
}

/** All its files as one script. */
export interface Library {
  bindings: Bindings;
  replacements: Replacement[];
}

const FOLDER = join(PACKAGE_ROOT, 'tools/compiler/library');

async function read(): Promise<Library> {
  const files = readdirSync(FOLDER).filter((name) => /^[\w-]+\.ts$/.test(name));
  const source = files.sort().map((name) => readFileSync(join(FOLDER, name), 'utf8'));
  const { code } = await transform(source.join('\n'), { loader: 'ts', target: 'es2017' });
  const script = new Script(code, true);
  const replacements = script.tree.body.flatMap((statement) => {
    if (statement.type !== 'ExpressionStatement' || statement.expression.type !== 'CallExpression') return [];
    const [owner, methods] = statement.expression.arguments as [Literal, ObjectExpression];
    return (methods.properties as Property[]).map(({ key, kind, value }) => ({
      owner: owner.value as string,
      name: (key as Identifier).name,
      isGetter: kind === 'get',
      node: value as FunctionNode,
    }));
  });
  return { bindings: new Bindings(script), replacements };
}

let library: Promise<Library> | undefined;

/** The library, which is read once. */
export const readLibrary = (): Promise<Library> => (library ??= read());

/** Whether a script that has these words could call a method. Each one that is replaced takes a little heap. */
export function mayBeUsed({ owner, name }: Replacement, words: Set<string>): boolean {
  const kind = /^(Map|Set|TextEncoder)\b/.exec(owner)?.[0];
  return words.has(name) && (!kind || words.has(kind));
}

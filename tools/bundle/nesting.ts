// The compiler, rollup and terser all walk a program by recursion, so one that is nested deeply enough overflows the stack.
import { Fault } from '../base/fault.ts';
import { displayPath } from '../base/files.ts';
import ts from '../base/typescript.cjs';

/** In levels of the syntax tree. Past this a file is refused unread; the stack may give out sooner. */
const MAX_DEPTH = 1000;

const MESSAGE =
  'this is nested too deeply to compile; turn a long chain of `else if` or of operators into a `switch`, a table or several statements';

/** Whether an error says that the host's stack is full. */
export const isStackOverflow = (error: unknown): boolean => /Maximum call stack size/.test(String(error));

function deepestNode(file: ts.SourceFile): { node: ts.Node; depth: number } {
  let level: ts.Node[] = [file];
  for (let depth = 0; ; depth++) {
    const next: ts.Node[] = [];
    for (const node of level) ts.forEachChild(node, (child) => void next.push(child));
    if (next.length === 0) return { node: level[0], depth };
    level = next;
  }
}

/** The Fault for the most deeply nested statement of these files. */
export function nestingFault(files: readonly ts.SourceFile[]): Fault {
  const [{ node }] = files.map(deepestNode).sort((a, b) => b.depth - a.depth);
  const file = node.getSourceFile();
  const { line } = file.getLineAndCharacterOfPosition(node.end);
  return new Fault(MESSAGE, { file: displayPath(file.fileName), line: line + 1 });
}

/** Parses a file. One that is nested too deeply is a Fault. */
export function parseSource(
  path: string,
  text: string,
  options: ts.ScriptTarget | ts.CreateSourceFileOptions,
): ts.SourceFile {
  let file: ts.SourceFile;
  try {
    file = ts.createSourceFile(path, text, options, true);
  } catch (error) {
    throw isStackOverflow(error) ? new Fault(MESSAGE, { file: displayPath(path) }) : error;
  }
  if (!file.isDeclarationFile && deepestNode(file).depth > MAX_DEPTH) throw nestingFault([file]);
  return file;
}

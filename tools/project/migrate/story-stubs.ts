import { claimName, slug, zoneDataOf } from '../format/level-names.ts';
import type { JsonObject } from '../../base/json-file.ts';

/** What a version 1 project's `scripts` become. */
export interface StoryStubs {
  /** The whole of `story.ts`. */
  text: string;
  /** The name of each script's function, by its old name. */
  names: Map<string, string>;
}

/** The words that cannot name a function in `story.ts`: JavaScript's own, and the types that it imports. */
export const RESERVED =
  `arguments await break case catch class const continue debugger default delete do else enum eval
  export extends false finally for function if implements import in instanceof interface let new null package
  private protected public return static super switch this throw true try typeof undefined var void while with
  yield Director Steps`.split(/\s+/);

/** Whatever JavaScript takes for the end of a line, and so of a comment. */
const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/;

function stub(name: string, body: unknown): string {
  const python = [body].flat().map((part) => (typeof part === 'string' ? part : JSON.stringify(part)));
  return [
    `export function* ${name}(d: Director) {`,
    '  // To do: write this Python as TypeScript.',
    // The bar keeps a line of it from being read as a directive to the compiler.
    ...python
      .join('\n')
      .trimEnd()
      .split(LINE_BREAK)
      .map((line) => `  // | ${line}`.trimEnd()),
    `  yield* d.text('The script ${name} is still to be written.');`,
    '}\n',
  ].join('\n');
}

/**
 * Takes `scripts` out of a game, and appends a function for each to `story`, with its Python as comments.
 * Zones follow a script whose name has to change.
 */
export function moveScripts(root: JsonObject, scripts: JsonObject, story = ''): StoryStubs {
  const declared = [...story.matchAll(/\b(?:function\s*\*?|const|let|var|class)\s*([\p{L}\p{N}_$]+)/gu)];
  const taken = new Set<unknown>([...RESERVED, ...declared.map(([, name]) => name)]);
  // A number such as ½ is alphanumeric, but no part of a name in JavaScript.
  const nameFor = (old: string) => claimName(slug(old).replace(/\P{ID_Continue}/gu, '_'), taken);
  const names = new Map(Object.keys(scripts).map((old) => [old, nameFor(old)]));
  for (const data of zoneDataOf(root)) {
    if (names.has(data.script as string)) data.script = names.get(data.script as string);
  }
  delete root.scripts;

  const hasImport = /^\s*import\b[^;]*\bDirector\b[^;]*\bfrom\b/m.test(story);
  const parts = [
    hasImport ? '' : "import type { Director } from 'picogame-ts';\n",
    story.replace(/[^\n]$/, '$&\n'),
    ...[...names].map(([old, name]) => stub(name, scripts[old])),
  ];
  return { text: parts.filter(Boolean).join('\n'), names };
}

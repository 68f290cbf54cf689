import type { RenderedChunk } from 'rollup';
import ts from '../base/typescript.cjs';
import { DENSE_MARK } from './dense-mark.ts';
import { markDeferred } from './defer.ts';
import { withBuiltInsAtHand } from './built-ins.ts';
import { coldVariables } from './heat.ts';
import { declaredNames, edited, parseScript, replacing, textBefore } from './script.ts';
import { withArrows, withOneThrow, withPlainDeclarations, withSharedTypeTests } from './shorten.ts';
import { withThisInVariables, withVariablesAsParameters } from './locals.ts';
import { compressed, renamed } from './minify.ts';
import { extractDeferred } from './extract-deferred.ts';
import { inheritable, unreachable } from './prune.ts';
import { withoutScannerFault } from './scanner-fault.ts';
import { shortNames } from './scope-names.ts';
import type { SourceLines } from './source-lines.ts';
import { isInRuntime, type Sources } from './sources.ts';

/** How rollup writes the object for `import * as api from 'picogame-ts'`, which it makes only if that is used as a value. */
const API_NAMESPACE = /Object\.freeze\(\{\s*__proto__: null,[^}]*\bScene: /;

/** The stock players of card stories have more top-level variables than this, and no time to spare. */
const MAX_SHORTENED_VARIABLES = 200;

/** A test of whether a node of a chunk came from one of the chosen modules. */
function fromModules(
  code: string,
  chunk: RenderedChunk,
  chosen: (id: string) => boolean,
): (node: ts.Node) => boolean {
  const ranges = Object.entries(chunk.modules)
    .filter(([id, module]) => module.code && chosen(id))
    .map(([, module]) => [code.indexOf(module.code!), module.code!.length]);
  return ({ end }) => ranges.some(([start, length]) => start >= 0 && end > start && end <= start + length);
}

const hasTag = (node: ts.Node, tag: string): boolean =>
  RegExp(String.raw`/\*\*(?:(?:(?!\*/)[^])*[\s*])?@${tag}\b`).test(textBefore(node));

/** The edit that takes a declaration out, and its comma if it is an object's. */
function removal(node: ts.Node) {
  const comma =
    ts.isObjectLiteralExpression(node.parent) && /^\s*,/.exec(node.getSourceFile().text.slice(node.end));
  return { ...replacing(node, ''), end: node.end + (comma ? comma[0].length : 0) };
}

/** The bundle without what nothing reaches, and with its deferred functions marked. */
function pruned(
  file: ts.SourceFile,
  isRuntime: (node: ts.Node) => boolean,
  isStory: (node: ts.Node) => boolean,
  hasOwnCode: boolean,
): string {
  // A game that passes the whole API around may reach any of it, and any game may use accessors by names in its data.
  const usesWholeApi = API_NAMESPACE.test(file.text);
  const dropped = unreachable(
    file,
    isRuntime,
    (member) => !usesWholeApi && !(hasOwnCode && ts.isAccessor(member)),
  );
  const declarations = file.statements.flatMap((statement): ts.Node[] =>
    ts.isClassDeclaration(statement) && !dropped.has(statement) ? [...statement.members] : [statement],
  );
  // A shortcut saves microseconds, which add up only in a game's own loops.
  const shortcuts = declarations.filter((node) => !hasOwnCode && hasTag(node, 'shortcut'));
  for (const node of inheritable(shortcuts, dropped)) dropped.add(node);
  const deferred = declarations.filter(
    (node) =>
      !dropped.has(node) && (hasTag(node, 'deferred') || (isStory(node) && ts.isFunctionDeclaration(node))),
  );
  return edited(file.text, [...[...dropped].map(removal), ...markDeferred(file, deferred)]);
}

/** All the passes that make a bundle smaller and quicker, in their order. `lines` has the game's own code, if any. */
export function slimming(
  sources: Sources,
  lines?: SourceLines,
): (bundle: string, chunk: RenderedChunk) => Promise<string> {
  return async (bundle, chunk) => {
    const file = parseScript(bundle);
    const isRuntime = fromModules(bundle, chunk, (id) => isInRuntime(sources, id));
    const isStory = fromModules(bundle, chunk, (id) => id === sources.story);
    let code = withPlainDeclarations(pruned(file, isRuntime, isStory, Boolean(lines)));
    code = (lines?.mark(code) ?? code).replace('PICOGAME_TRACED', String(Boolean(lines)));
    code = withBuiltInsAtHand(await compressed(code, { passes: 2 }));

    // These spellings save only text, and some cost microseconds. A plain stock player gains more by dropping accessors.
    const favourSize =
      !lines && parseScript(code).statements.flatMap(declaredNames).length <= MAX_SHORTENED_VARIABLES;
    if (favourSize)
      code = withVariablesAsParameters(withThisInVariables(withSharedTypeTests(withOneThrow(code))));

    // To use one of the game's own variables or classes before it is made must stay an error, as it is not with `var`.
    const guarded = new Set(
      file.statements
        .filter((node) => !isRuntime(node) && !ts.isFunctionDeclaration(node))
        .flatMap(declaredNames),
    );
    const script = parseScript(code);
    const outer = coldVariables(script).filter((name) => !guarded.has(name));
    code = withArrows(script, new Set(outer));
    // The runtime constructs only classes, so any function without `this` can be an arrow.
    if (favourSize) code = await compressed(code, { unsafe_arrows: true });
    const short = await renamed(code, shortNames(parseScript(code), favourSize ? outer : []));
    const slim = extractDeferred(withoutScannerFault(short.code), new Set(outer.map(short.newNameOf)), lines);
    return favourSize ? slim + DENSE_MARK : slim;
  };
}

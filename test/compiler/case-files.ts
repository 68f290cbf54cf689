// Reads the text files of `cases`, and runs their cases in Node and on the chip.
//
// A case starts with `[case its title]`. What follows is the body of a function, which must be compiled. If the case has
// a line `[main]`, the body starts there, and the lines before it declare things for it under names that no other case
// of the file declares. A function that has `id(arguments)` stays bytecode. A case can call what `PRELUDE` declares.
// It is run again and again to look for leaks, so it must undo a patch that would build on itself.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createContext, runInContext } from 'node:vm';
import { FUNCTIONS } from '../../firmware/kaluma/addresses.ts';
import ts from '../../tools/base/typescript.cjs';
import { symbols } from '../engine/bare-engine.ts';
import { lowered } from '../test262/as-built.ts';
import { isCompiledFunction } from '../test262/is-compiled.ts';
import { blobOf, engineWith, type RunOptions } from './on-chip.ts';

const FOLDER = join(import.meta.dirname, 'cases');
/** The engine's text is read through a buffer of 1 kB. */
const SLICE_LENGTH = 300;
/** The emulated time that a case may take, even with a collection at every allocation. */
const LIMIT_MS = 2000;

/**
 * `say` notes a line of values, which are shown as they are when the case has ended. `id` hides a value from the
 * compiler. `attempt` gives a function's result or the kind of its error, since messages differ between engines.
 * All this is bytecode, and needs no built-in that a case patches.
 */
const PRELUDE = `"use strict";
var $said = null;
function say(...values) { $said = { values, before: $said }; }
function id(value) { return value; }
function attempt(work) { try { return work(); } catch (error) { return error instanceof Error ? error.name : error; } }
function $show(value) {
  if (typeof value === 'string') return '"' + value + '"';
  if (typeof value === 'function') return 'function';
  if (typeof value !== 'object' || !value) return value === 0 && 1 / value < 0 ? '-0' : String(value);
  const keys = Array.isArray(value) || ArrayBuffer.isView(value) ? undefined : Object.keys(value);
  let text = '';
  for (let at = 0; at < (keys || value).length; at++) {
    const isHole = !keys && !Object.prototype.hasOwnProperty.call(value, at);
    text += (at ? ' ' : '') + (keys ? keys[at] + ':' + $show(value[keys[at]]) : isHole ? 'hole' : $show(value[at]));
  }
  return keys ? '{' + text + '}' : '[' + text + ']';
}
function $lines() {
  let text = '';
  for (; $said; $said = $said.before) text = $show($said.values) + '\\n' + text;
  return text.replace(/[^ -~\\n]/g, (unit) => '<' + unit.charCodeAt(0) + '>');
}`;

/** One case of a file. */
export interface RunCase {
  title: string;
  declarations: string;
  body: string;
}

/** Each file's name and its cases. */
export function readCaseFiles(): [string, RunCase[]][] {
  return readdirSync(FOLDER).map((name) => {
    const sections = readFileSync(join(FOLDER, name), 'utf8').split(/^\[case /m);
    const cases = sections.slice(1).map((section) => {
      const [, title, declarations = '', body] = /^(.*)\]\n(?:([^]*)^\[main\]\n)?([^]*)/m.exec(section)!;
      return { title, declarations, body };
    });
    return [name, cases];
  });
}

/** What a case says in Node. */
export function saidInNode({ declarations, body }: RunCase): string {
  const realm = createContext({ TextEncoder }, { microtaskMode: 'afterEvaluate' });
  runInContext(`${PRELUDE};(()=>{${declarations};(()=>{${body}\n})()})()`, realm, { timeout: 10_000 });
  return runInContext('$lines()', realm);
}

/** A blob whose `start()` gives, for each case, a function that declares what the case needs and gives its body. */
function blobOfCases(cases: RunCase[], isBundle?: boolean): string {
  const makers = cases.map(
    ({ declarations, body }) => `()=>{${isBundle ? '' : declarations};return()=>{${body}\n}}`,
  );
  const tops = isBundle ? cases.map(({ declarations }) => declarations).join(';') : '';
  const compilerOptions = { target: ts.ScriptTarget.ES2017, useDefineForClassFields: false };
  const blob = blobOf(`${tops};return[${makers}]`, true);
  return lowered(ts.transpileModule(blob, { compilerOptions }).outputText);
}

/** Makes one program of some cases. Each run starts from the same state, whatever the last did to the built-ins. */
export async function casesOnChip(cases: RunCase[], { isBundle, isCompiled }: RunOptions) {
  const engine = await engineWith(blobOfCases(cases, isBundle), isCompiled);
  const { chip } = engine;
  engine.run(`${PRELUDE};var $makers=start(),$text`);
  const [ram, registers] = [chip.sram.slice(), chip.core.registers.slice()];
  const restore = (): void => void (chip.sram.set(ram), chip.core.registers.set(registers));
  const stress = (isOn: boolean): void => {
    chip.sram[symbols.collectsAlways & 0xfffff] = Number(isOn);
    if (isOn) engine.call(symbols.collectGarbage);
  };
  const run = (index: number): void => {
    engine.run(`void $makers[${index}]()()`, LIMIT_MS);
    engine.call(FUNCTIONS.jerry_run_all_enqueued_jobs);
  };
  return {
    uncompiled: engine.uncompiled,
    isCompiled: (index: number) => (
      restore(),
      isCompiledFunction(chip, engine.valueOf(`$makers[${index}]()`))
    ),
    /** How far the heap's figures grow between a case's second run and its third. Caches fill before that. */
    leak(index: number): number[] {
      const rerun = (): number[] => (run(index), engine.run('$said=null'), engine.figures());
      restore();
      rerun();
      const before = rerun();
      return rerun().map((figure, at) => figure - before[at]);
    },
    said(index: number, isStressed = false): string {
      restore();
      try {
        stress(isStressed);
        run(index);
        stress(false);
        const length = Number(engine.run('($text=$lines()).length'));
        let text = '';
        for (let at = 0; at < length; at += SLICE_LENGTH)
          text += engine.run(`$text.substr(${at},${SLICE_LENGTH})`);
        return text;
      } catch (error) {
        return `failed: ${(error as Error).message}`;
      }
    },
  };
}

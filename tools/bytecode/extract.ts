// Copies bytecode out of the parser's heap, with all that it refers to. A function that has been compiled gets its
// machine code in place of its bytecode.
import { Stub } from '../../firmware/compiled-format.ts';
import { Program, ProgramField } from '../../firmware/program-format.ts';
import type { Compiled } from '../compiler/compile.ts';
import { numberInMark } from '../compiler/marking.ts';
import { bytecodeIn, stubOf, wordsOf } from './bytecode.ts';
import { Constants } from './constants.ts';
import { Layout, type Part, type Unplaced } from './layout.ts';
import { link, type PlacedCode } from './link.ts';
import type { ParsedScript } from './parser.ts';

/** The address of the bytecode of each function that has a mark. */
function markedFunctions(parsed: ParsedScript, constants: Constants): Map<number, number> {
  const marked = new Map<number, number>();
  const addresses = new Set([parsed.script]);
  for (const address of addresses) {
    const code = bytecodeIn(parsed.memoryAt(address));
    const { values, children } = wordsOf(code);
    for (const offset of children) addresses.add(code.readUInt32LE(offset));
    for (const offset of values) {
      const number = numberInMark(constants.textOf(code.readUInt32LE(offset)) ?? '');
      if (number !== undefined) marked.set(number, address);
    }
  }
  return marked;
}

/** Lays out a script that has been parsed. It has no tagged templates, whose objects could not lie in flash. */
export function extract(parsed: ParsedScript, compiled?: Compiled): Unplaced {
  const layout = new Layout();
  const constants = new Constants(layout, parsed);
  const header = layout.add(Buffer.alloc(ProgramField.End));
  const copied = new Map<number, number>();

  function copyValues(part: Part, code: Buffer): void {
    for (const offset of wordsOf(code).values) constants.writeValue(part, offset, code.readUInt32LE(offset));
  }

  function addCode(address: number): number {
    if (copied.has(address)) return copied.get(address)!;
    const code = bytecodeIn(parsed.memoryAt(address));
    const part = layout.add(code);
    copied.set(address, part.at);
    copyValues(part, code);
    for (const offset of wordsOf(code).children) part.point(offset, addCode(code.readUInt32LE(offset)));
    return part.at;
  }

  if (compiled) {
    const marked = markedFunctions(parsed, constants);
    const functions = new Map<number, PlacedCode>();
    for (const [number, code] of compiled.code) {
      const address = marked.get(number);
      const stub = address ? stubOf(bytecodeIn(parsed.memoryAt(address))) : Buffer.alloc(0);
      const part = layout.add(Buffer.concat([stub, code.bytes]));
      functions.set(number, { code, part, start: address ? Stub.Bytes : 0 });
      if (!address) continue;
      copied.set(address, part.at);
      copyValues(part, stub);
    }
    link({
      layout,
      constants,
      parsed,
      functions,
      replacements: compiled.replacements,
      headerOf: (number) => addCode(marked.get(number)!),
    });
  }
  header.point(ProgramField.Script, addCode(parsed.script));
  constants.addNames(header);
  header.point(ProgramField.Address, 0);
  header.copy.writeUInt32LE(Program.Magic, ProgramField.Magic);
  header.copy.writeUInt32LE(layout.end, ProgramField.Bytes);
  return layout.finish();
}

// Fills in what compiled code refers to, and makes the tables that its helpers read.
import { PlaceField } from '../../firmware/compiled-format.ts';
import type { MachineCode } from '../compiler/back/emit.ts';
import { keyOfWord, type Link } from '../compiler/ir/constants.ts';
import type { Constants } from './constants.ts';
import { type Layout, type Part, writeCall } from './layout.ts';
import type { ParsedScript } from './parser.ts';

/** A compiled function that has its place in the program. */
export interface PlacedCode {
  code: MachineCode;
  part: Part;
  /** Where in the part its first instruction is. */
  start: number;
}

/** What there is to link. */
export interface Linkable {
  layout: Layout;
  constants: Constants;
  parsed: ParsedScript;
  /** By number, in the order of their addresses. */
  functions: Map<number, PlacedCode>;
  replacements: number[];
  /** The offset of what a function's closures are made of. */
  headerOf(number: number): number;
}

/** Gives the offset of the table that says which lines each address is from. */
function addPlaces({ layout, functions }: Linkable): number {
  const places = [...functions.values()].flatMap(({ code, part, start }) => [
    ...code.notes.flatMap(({ offset, note }) =>
      note.map((line) => [part.at + start + offset, line, code.frameWords]),
    ),
    [part.at + start + code.bytes.length, 0, 0],
  ]);
  // A function of the library has no header, so it may start just where the last has ended.
  const distinct = places.filter(
    ([address, , frameWords], index) => frameWords || places[index + 1]?.[0] !== address,
  );
  const table = layout.add(Buffer.alloc(PlaceField.Bytes * (1 + distinct.length)));
  table.copy.writeUInt32LE(distinct.length);
  distinct.forEach(([address, line, frameWords], index) => {
    const offset = PlaceField.Bytes * (1 + index);
    table.point(offset + PlaceField.Address, address);
    table.copy.writeUInt16LE(line > 0xffff ? 0 : line, offset + PlaceField.Line);
    table.copy.writeUInt16LE(frameWords, offset + PlaceField.FrameWords);
  });
  return table.at;
}

/** Links every compiled function. */
export function link(program: Linkable): void {
  const { layout, constants, parsed, functions, replacements } = program;
  const entryOf = (number: number): number => functions.get(number)!.part.at + functions.get(number)!.start;

  function addNames(texts: string[]): number {
    const list = layout.add(Buffer.alloc(2 * texts.length));
    texts.forEach((text, index) => constants.writeName(list, 2 * index, text));
    return list.at;
  }

  function addReplacements(): number {
    const table = layout.add(Buffer.alloc(4 * replacements.length));
    replacements.forEach((number, index) => table.point(4 * index, entryOf(number) + 1));
    return table.at;
  }

  function writeWord(part: Part, offset: number, word: Link): void {
    if (word.kind === 'name') constants.writeName(part, offset, word.text);
    else if (word.kind === 'string') constants.writeValue(part, offset, parsed.stringValue(word.text));
    else if (word.kind === 'double')
      constants.writeDouble(part, offset, Buffer.from(Float64Array.of(word.number).buffer));
    else if (word.kind === 'header') part.point(offset, program.headerOf(word.function));
    else if (word.kind === 'names')
      part.point(
        offset,
        constants.shared(keyOfWord(word), () => addNames(word.texts)),
      );
    else part.point(offset, word.kind === 'places' ? addPlaces(program) : addReplacements());
  }

  for (const { code, part, start } of functions.values()) {
    for (const { offset, link: word } of code.words) writeWord(part, start + offset, word);
    for (const { offset, link: callee } of code.calls) {
      const from = part.at + start + offset;
      if (callee.kind === 'helper') layout.helperCalls.push([from, callee.name]);
      else if (callee.kind === 'code') writeCall(part.copy, start + offset, entryOf(callee.function) - from);
    }
  }
}

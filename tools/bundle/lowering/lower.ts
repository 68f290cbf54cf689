import { resolve } from 'node:path';
import ts from '../../base/typescript.cjs';
import { lowerArrayPatterns } from './array-patterns.ts';
import { enumMemberLowering } from './enum-members.ts';
import { lowerExponentiation } from './exponentiation.ts';
import { privateMemberLowering } from './private-members.ts';
import { lowerSuperWrites } from './super-writes.ts';
import { lowerTaggedTemplates } from './tagged-templates.ts';

/** What we lower besides the compiler, because JerryScript gets it wrong or bytecode in flash cannot hold it. */
export const LOWERINGS: ts.TransformerFactory<ts.SourceFile>[] = [
  lowerSuperWrites,
  lowerArrayPatterns,
  lowerExponentiation,
  lowerTaggedTemplates,
];

/** The JavaScript of some of a program's files, by their paths. `annotate` sees each file first. */
export function lower(
  program: ts.Program,
  files: readonly ts.SourceFile[],
  annotate = (file: ts.SourceFile) => file,
): Record<string, string> {
  const lowered: Record<string, string> = {};
  const lowerPrivateMembers = privateMemberLowering();
  const lowerEnumMembers = enumMemberLowering(program.getTypeChecker());
  for (const file of files) {
    const keep = (_name: string, text: string) => void (lowered[resolve(file.fileName)] = text);
    program.emit(file, keep, undefined, false, {
      before: [() => annotate, lowerEnumMembers, lowerPrivateMembers, ...LOWERINGS],
    });
  }
  return lowered;
}

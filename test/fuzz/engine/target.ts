// What the engine needs of a parser, and the pieces that targets share.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Fault } from '../../../tools/base/fault.ts';
import { PACKAGE_ROOT } from '../../../tools/base/files.ts';

/** One parser with its oracle. */
export interface Target {
  /** Sound inputs to start from. */
  corpus(): Buffer[];
  /** Whether the parser took the input. A clear refusal gives false, and anything thrown is a finding. */
  run(input: Buffer): boolean | Promise<boolean>;
  /** Mutation makes no input longer than this. */
  maxBytes: number;
}

/** A file of the repository. */
export function repoFile(path: string): Buffer {
  return readFileSync(join(PACKAGE_ROOT, path));
}

/** The paths of the files at any depth in the repository's folders whose names match. */
export function repoPaths(folders: string[], name: RegExp): string[] {
  return folders.flatMap((folder) =>
    readdirSync(join(PACKAGE_ROOT, folder), { recursive: true, encoding: 'utf8' })
      .map((path) => `${folder}/${path.replaceAll('\\', '/')}`)
      .filter((path) => name.test(path))
      .sort(),
  );
}

/** What `work` gives, or undefined if it throws a Fault, each of whose problems must have a remedy. */
export function unlessFault<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Fault && error.problems.every(({ message }) => message.includes('; '))) return;
    throw error;
  }
}

/** An input in pieces of 1 to 16 bytes, as its own bytes decide. */
export function inPieces(input: Buffer): Buffer[] {
  const pieces: Buffer[] = [];
  for (let at = 0; at < input.length;) pieces.push(input.subarray(at, (at += 1 + (input[at] & 15))));
  return pieces;
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ExecutionContext } from 'ava';
import { inRuntime } from '../../../tools/bundle/assemble.ts';
import type { Sources } from '../../../tools/bundle/sources.ts';
import { tempFolder } from '../../support/setup.ts';

const RUNTIME = {
  'runtime/built-ins/private-members.ts': readFileSync(inRuntime('built-ins/private-members.ts'), 'utf8'),
  'kaluma.d.ts': 'declare const console: { log(...values: unknown[]): void };',
  'runtime/built-ins/math/index.ts': '',
  'runtime/built-ins/math/random.ts': '',
  'runtime/codes.ts': 'export const enum Code { Boot = 41, Spare }',
  'runtime/boot.ts': `import { Code } from './codes.ts'; console.log(Code.Boot, Math.cos(0));`,
  'runtime/index.ts': `
    export { Code } from './codes.ts';
    export class Sprite { speedPixels = 2; }
    export class Particles { kind = 'never used'; }`,
};

/** A game made of `files` and a tiny runtime, in a folder with no node_modules or tsconfig.json. */
export function standInGame(t: ExecutionContext, files: Record<string, string>) {
  const folder = tempFolder(t, { ...RUNTIME, ...files });
  const sources: Sources = {
    modules: [join(folder, 'runtime/boot.ts'), join(folder, 'main.ts')],
    library: join(folder, 'runtime/index.ts'),
    declarations: [join(folder, 'kaluma.d.ts')],
  };
  return { folder, sources };
}

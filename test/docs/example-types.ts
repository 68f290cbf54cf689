import { join } from 'node:path';
import ts from '../../tools/base/typescript.cjs';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';
import { exportedNames, programOf } from '../public-api/exports.ts';

/** What a fragment of a game may use without making it, besides all that `picogame-ts` exports. */
const GAME_NAMES = `
  declare const scene: Scene, label: Label, bitmap: Bitmap, hero: Sprite, game: Game, tale: Story, d: Director;
  declare let view: View, menu: Menu<number>, coins: number, x: number, y: number;
  declare const saved: SavedStory;
  declare const play: () => void, spawnEnemy: () => void, nextLevel: () => void;
  declare const fight: (enemies: unknown) => void, hurt: (enemy: Sprite) => void;
  interface Progress { lives: number }`;

/** The same, for the pages whose fragments run on Node. Paths are from `docs/`. */
const HOST_NAMES: Record<string, string> = {
  'emulator.md': `
    import { Chip } from '../host-sim/emulator/chip.ts';
    import { Emulator } from '../host-sim/emulator/emulator.ts';
    import { startPanel } from '../host-sim/emulator/start-panel.ts';
    import { uf2ToFlash } from '../tools/uf2/uf2.ts';
    declare const uf2: Uint8Array, kernel: Uint8Array, board: import('../runtime/core/board/board.ts').Board;`,
  'linking.md': `
    import { type BackEnd, boot, link } from 'picogame-ts/test';
    declare const project: string, on: BackEnd;`,
  'rea.md': `
    import { openStory, plainText } from '../runtime/rea/engine/index.ts';
    import { bytesSource } from '../tools/rea/compiler/bytes-source.ts';
    import { compileStory } from '../tools/rea/compiler/compile.ts';
    declare const text: string;`,
  'testing.md': `
    import { boot } from 'picogame-ts/test';
    declare const game: import('picogame-ts/test').RunningGame, t: import('ava').ExecutionContext;
    declare const editedText: string, bytes: Uint8Array;`,
};

const STORY = `import type { Director } from 'picogame-ts'; export function* lever(d: Director) { yield* d.text(''); }`;

/** The type errors in blocks of code from `docs/`. A block with no import is a fragment, and is given the names above. */
export function typeErrorsIn(examples: { page: string; line: number; code: string }[]): string[] {
  const gameNames = `import { ${exportedNames(join(PACKAGE_ROOT, 'runtime/index.ts'))} } from 'picogame-ts';${GAME_NAMES}`;
  const pathOf = (index: number) => join(PACKAGE_ROOT, `docs/example-${index}.ts`);
  const files = new Map([[join(PACKAGE_ROOT, 'docs/story.ts'), STORY]]);
  examples.forEach(({ page, code }, index) => {
    const names = (HOST_NAMES[page] ?? gameNames).replaceAll('\n', ' ');
    files.set(pathOf(index), /^import /m.test(code) ? code : `${names} async function example() {${code}}`);
  });
  const program = programOf([...files.keys()], files);
  return examples.flatMap(({ page, line }, index) => {
    const file = program.getSourceFile(pathOf(index))!;
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
      ({ start, messageText }) =>
        `docs/${page}:${line + 1 + file.getLineAndCharacterOfPosition(start!).line}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`,
    );
  });
}

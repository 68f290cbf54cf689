import { join } from 'node:path';
import test from 'ava';
import { ESLint } from 'eslint';
import { PACKAGE_ROOT } from '../tools/base/files.ts';

const eslint = new ESLint({ cwd: PACKAGE_ROOT });

async function refusedLines(file: string, code: string[]): Promise<number[]> {
  const [{ messages }] = await eslint.lintText(code.join('\n'), { filePath: join(PACKAGE_ROOT, file) });
  return messages.filter(({ ruleId }) => ruleId === 'picogame/import-direction').map(({ line }) => line);
}

test('lint refuses each import that leaves runtime/, and no other', async (t) => {
  const code = [
    "import '../core/board/board.ts';",
    "import '../../tools/base/fault.ts';",
    "import 'node:fs';",
    "export * from '../../runtime-extras/a.ts';",
    "export type A = import('../../host-sim/hardware/picture.ts').Picture;",
  ];
  t.deepEqual(await refusedLines('runtime/scene/example.ts', code), [2, 3, 4, 5]);
});

for (const [file, allowed, refused] of [
  ['games/quest/a.ts', 'picogame-ts', '../../runtime/index.ts'],
  ['runtime/scene/a.ts', '../core/clock.ts', '../level/game.ts'],
  ['host-sim/emulator/a.ts', '../hardware/panel.ts', '../../tools/base/fault.ts'],
  ['tools/profile/a.ts', '../../host-sim/hardware/panel.ts', '../../test/bench/measure.ts'],
  ['tools/editor/a.ts', '../device/push.ts', '../cli/commands/push.ts'],
  ['tools/bundle/a.ts', './compile.ts', '../../rollup.config.mjs'],
  ['tools/project/format/a.ts', '../../base/fault.ts', '../read/project.ts'],
  ['tools/device/driver/a.ts', '../repl.ts', '../unlisted/a.ts'],
  ['tools/device/a.ts', './repl.ts', './driver/keys.ts'],
  ['test/tools/a.ts', '../support/setup.ts', '../bench/measure.ts'],
]) {
  test(`lint lets ${file} import ${allowed}, and not ${refused}`, async (t) => {
    t.deepEqual(await refusedLines(file, [`import '${allowed}';`, `await import('${refused}');`]), [2]);
  });
}

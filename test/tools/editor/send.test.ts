import test from 'ava';
import { PluggedBoard } from '../../../tools/testing/plugged-board.ts';
import { hasSocat } from '../../../tools/testing/pseudo-terminal.ts';
import { toRgb565 } from '../../../tools/import/art/png.ts';
import { readBoard } from '../../../tools/bundle/board/board-file.ts';
import { setAt } from '../../../tools/editor/model/tree.ts';
import { tempFolder, testWithImage } from '../../support/setup.ts';
import { PATIENCE_MS } from '../../support/until.ts';
import { documentOf, serve, yardFolder } from './rig.ts';

(hasSocat() ? testWithImage : test.skip)(
  'Send to board flashes a blank board, and then pushes an unsaved edit',
  async (t) => {
    const board = await PluggedBoard.start({ folder: tempFolder(t), board: readBoard(), bootsel: true });
    t.teardown(() => board.stop());
    const folder = yardFolder(t);
    const { call } = await serve(t, folder, { serial: board.port, drive: board.drive, limitMs: PATIENCE_MS });
    const document = documentOf(folder);
    for (const [red, green, blue] of [
      [200, 0, 0],
      [0, 0, 200],
    ]) {
      const draft = document.draft(setAt(document.now.root, ['levels', 0, 'background'], [red, green, blue]));
      t.regex(await call('send', { draft }), /^The game is running/);
      t.is(board.emulator.screen().pixels[200 * 320 + 200], toRgb565(red, green, blue));
    }
  },
);

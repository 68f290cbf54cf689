import test from 'ava';
import { openProject } from '../../../tools/project/read/find-game.ts';
import { faultOf, tempFolder } from '../../support/setup.ts';

test('a scene that is not UTF-8 is found, and refused by name', (t) => {
  for (const bytes of [
    Buffer.from('{"é": 1, "layers": []}', 'latin1'),
    Buffer.from('\ufeff{"layers": []}', 'utf16le'),
  ])
    t.regex(
      faultOf(t, () => openProject(tempFolder(t, { 'a.json': bytes }))).message,
      /a\.json:1:\d: .*not UTF-8/,
    );
});

import test from 'ava';
import { look, playground, testOnBoth } from '../../support/playground.ts';

const ACCENTED = 'áäčďéěíĺľňóôŕřšťúůýžÁÄČĎÉĚÍĹĽŇÓÔŔŘŠŤÚŮÝŽñü';
const MISSING = '漢';

/** How a text is drawn, as a string for each of its cells. */
async function cellsOf(text: string, cells: number, on?: 'sim' | 'emu'): Promise<string[]> {
  const game = await playground({}, { on });
  await game.evaluate(`new Label(new Scene(), ${JSON.stringify(text)}), 0`);
  const rows = await look(game, cells * 6, 12);
  return Array.from({ length: cells }, (_, i) => rows.map((row) => row.slice(i * 6, i * 6 + 6)).join('\n'));
}

test('Czech and Slovak letters, quotes and dashes each have a glyph of their own', async (t) => {
  const text = `${MISSING}${ACCENTED}„“‚‘–…«»ß `;
  t.is(new Set(await cellsOf(text, text.length)).size, text.length);
});

testOnBoth('decomposed accents draw like composed ones', async (t, on) => {
  const cells = ACCENTED.length + 1;
  t.deepEqual(await cellsOf(ACCENTED.normalize('NFD'), cells, on), await cellsOf(ACCENTED, cells));
});

test('a missing glyph is one visible box, however many bytes it takes', async (t) => {
  const [box, emoji, after] = await cellsOf(`${MISSING}😀`, 3);
  t.deepEqual(box.split('\n').slice(2, 4), ['wwwww.', 'w...w.']);
  t.is(emoji, box);
  t.notRegex(after, /w/);
});

testOnBoth('unusual spaces draw as spaces, and invisible characters as nothing', async (t, on) => {
  t.deepEqual(
    await cellsOf('a\tb\u202fc\u2009d\xade\u200bf\ufeff\r\ng', 11, on),
    await cellsOf('a b c def', 11),
  );
});

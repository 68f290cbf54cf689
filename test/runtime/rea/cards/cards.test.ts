import test from 'ava';
import type { Picture } from '../../../../host-sim/hardware/picture.ts';
import { type RunningGame, toRgb565 } from '../../../../tools/testing/index.ts';
import { encodeRgba } from '../../../../tools/import/art/png.ts';
import { click, read, tap } from './reading.ts';
import { runsOf, textOf } from './screen-text.ts';

const [RED, GREEN, BLUE] = [toRgb565(255, 0, 0), toRgb565(0, 255, 0), toRgb565(0, 0, 255)];

function plain(width: number, height: number, rgba: number[]): Uint8Array {
  return encodeRgba({
    width,
    height,
    data: Uint8Array.from({ length: width * height * 4 }, (_, i) => rgba[i % 4]),
  });
}

const ART = {
  'red.png': plain(60, 84, [255, 0, 0, 255]),
  'green.png': plain(10, 10, [0, 255, 0, 255]),
  'blue.png': plain(120, 168, [0, 0, 255, 255]),
  'mist.png': plain(120, 168, [0, 0, 255, 128]),
};

/** The left, top, width and height of all that has a colour. */
function boxOf({ width, pixels }: Picture, color: number): number[] | undefined {
  const places = [...pixels.keys()].filter((at) => pixels[at] === color);
  if (!places.length) return undefined;
  const [xs, ys] = [places.map((at) => at % width), places.map((at) => Math.floor(at / width))];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return [left, top, Math.max(...xs) - left + 1, Math.max(...ys) - top + 1];
}

const box = async (game: RunningGame, color: number) => boxOf(await game.screen(), color);

const KING = `{define deck d name="Court", back="blue.png"}
{define card king deck="d", name="King", image="red.png" begin}
  {layer image="green.png", vertical="25%", horizontal="75%", width="25%" when !story.deposed}
  {face vertical="50%" begin}**{story.gold}** gold{end face}
  {set story.gold = 0}
  The king pays.
{end card}
{set story.gold = 5}
`;

const deckOf = (count: number, attributes = '') =>
  `{define deck d name="Many"${attributes}}\n` +
  Array.from(
    { length: count },
    (_, n) => `{define card c${n} deck="d", name="C${n}" begin}Played ${n}.{end card}\n`,
  ).join('');

test('art fills the card, and a layer is centred on its point at its width', async (t) => {
  const game = await read(t, `${KING}{play deck="d"}`, ART);
  const [left, top, ...size] = (await box(game, RED))!;
  t.deepEqual(size, [120, 168]);
  t.deepEqual(await box(game, GREEN), [left + 90 - 15, top + 42 - 15, 30, 30]);
  t.regex(textOf(game), /5 \| gold/);
});

test('art and layers narrow together in a flip, which shows the back and plays nothing', async (t) => {
  const game = await read(t, `${KING}{play deck="d"}`, ART);
  const front = await game.screen();
  await game.play('x - -');
  const [card, layer] = [(await box(game, RED))!, (await box(game, GREEN))!];
  t.true(card[2] > 40 && card[2] < 70 && card[3] === 168, `${card}`);
  t.true(Math.abs(layer[2] - card[2] / 4) <= 1.5 && layer[3] === 30, `${layer}`);
  await game.step(8);
  t.deepEqual([await box(game, BLUE), await box(game, RED)], [boxOf(front, RED), undefined]);
  await tap(game, 'x');
  t.deepEqual(await game.screen(), front);
});

test('a card with a detail turns to that, however long, and playing never prints it', async (t) => {
  const detail = Array.from({ length: 30 }, (_, n) => `Fact ${n}.`).join('\n');
  const game = await read(
    t,
    `{define card a deck="d" begin}\n{detail begin}\n${detail}\n{end detail}\nBody.\n{end card}\n{play deck="d"}`,
  );
  await tap(game, 'x');
  t.regex(textOf(game), /Fact 0\./);
  await tap(game, 'a a');
  t.regex(textOf(game), /Fact 29\./);
  await tap(game, 'x a');
  t.regex(textOf(game), /Body/);
  t.notRegex(textOf(game), /Fact/);
});

test('a half-clear layer lets half of the art through, and blends with it in a thumbnail', async (t) => {
  const card =
    '{define card a deck="d", image="red.png" begin}\n{layer image="mist.png"}\n{face vertical="0%" begin}.{end face}\n{end card}';
  const game = await read(t, `${card}\n{draw deck="d"}\n* [On]`, ART);
  const count = async (color: number) =>
    (await game.screen()).pixels.filter((pixel) => pixel === color).length;
  const share = (await count(BLUE)) / ((await count(RED)) + (await count(BLUE)));
  t.true(Math.abs(share - 0.5) < 0.05, `${share}`);
  await tap(game, 'a x');
  const blends = (await game.screen()).pixels.filter(
    (pixel) => pixel & RED && pixel & BLUE && !(pixel & GREEN),
  );
  t.true(blends.length > 1000, `${blends.length}`);
});

test('the hand, the page, the Bag and the Collection show a layer only while its condition holds', async (t) => {
  const game = await read(t, `${KING}{draw deck="d"}\n* [Depose]\n- {set story.deposed = true}\n* [On]`, ART);
  const views = async (): Promise<boolean[]> => {
    const seen = [];
    for (const keys of ['x', 'a', 'b b b down a']) {
      await tap(game, keys);
      t.truthy(await box(game, RED));
      seen.push(!!(await box(game, GREEN)));
    }
    await tap(game, 'b b');
    return seen;
  };
  await tap(game, 'a');
  t.truthy(await box(game, GREEN));
  t.deepEqual(await views(), [true, true, true]);
  await tap(game, 'a');
  t.deepEqual(await views(), [false, false, false]);
});

test('a hand shows its prompt and counter, and any card of a large one can be reached', async (t) => {
  const game = await read(t, `${deckOf(12)}{play deck="d" begin}\nWhich?\n{end play}\n{play deck="d"}`);
  t.regex(textOf(game), /Which\?.*Many \| 12\/12/);
  await tap(game, 'right '.repeat(14) + 'left a');
  t.regex(textOf(game), /Played 10\./);
  await tap(game, 'a');
  t.regex(textOf(game), /11\/12/);
});

test('only an optional hand can be passed', async (t) => {
  const game = await read(t, `${deckOf(2)}{draw deck="d", optional=true}\n{play deck="d"}`);
  t.regex(textOf(game), /Take.*Pass/);
  await tap(game, 'down down');
  t.regex(textOf(game), /Play/);
  t.regex(textOf(game), /2\/2/);
  t.notRegex(textOf(game), /Pass/);
});

test('a first touch picks a card out, and a second takes it', async (t) => {
  const game = await read(t, `${deckOf(3)}{play deck="d"}`);
  await click(game, 290, 100);
  t.notRegex(textOf(game), /Played/);
  await click(game, 290, 100);
  t.regex(textOf(game), /Played 2\./);
});

test("a face's footnote can be opened from the hand", async (t) => {
  const game = await read(
    t,
    '{define card a deck="d" begin}{face begin}[Toll > ^Three coins.]{end face}{end card}\n{play deck="d"}',
  );
  await tap(game, 'up up a');
  t.regex(textOf(game), /Three coins/);
});

test('the Bag counts what it holds, and plays a card unless the fence is closed', async (t) => {
  const story = `${KING}{give nail count=3}\n{draw card="king"}\n{triggers off}\n* [Open]\n- {triggers on}\nFree.\n* [On]`;
  const game = await read(t, story, ART);
  await tap(game, 'x');
  t.regex(textOf(game), /nail ×3/);
  await tap(game, 'right a a');
  t.regex(textOf(game), /cannot be played/);
  await tap(game, 'b a x right a a');
  t.regex(textOf(game), /Free.*The king pays.*On/);
});

test('the Collection keeps the cards that were never met face down', async (t) => {
  const game = await read(t, `${deckOf(30)}{draw card="c1"}\n* [On]`);
  await tap(game, 'b down a');
  t.regex(textOf(game), /1 of 30 met/);
  t.deepEqual(
    runsOf(game).flatMap((run) => run.text.match(/^C\d+/) ?? []),
    ['C1'],
  );
  await tap(game, 'down down down a x');
  t.regex(textOf(game), /Not met yet/);
});

test('a preview shows a card, its back or a deck by id, and saves nothing', async (t) => {
  const game = await read(t, `${KING}Before.\n* [On]\n- After.`, ART);
  const preview = async (what: object) => {
    const found = await game.evaluate(`picogame.preview(${JSON.stringify(what)})`);
    await game.step(3);
    return [found, !!(await box(game, RED)), !!(await box(game, BLUE))];
  };
  await tap(game, 'a');
  await game.reset();
  t.false((await preview({ card: 'queen' }))[0]);
  t.regex(textOf(game), /Continue/);
  t.deepEqual(await preview({ card: 'king' }), [true, true, false]);
  t.regex(textOf(game), /5 \| gold/);
  t.deepEqual(await preview({ card: 'king', side: 'back' }), [true, false, true]);
  t.deepEqual(await preview({ deck: 'd' }), [true, true, false]);
  await game.reset();
  await tap(game, 'a');
  t.regex(textOf(game), /After/);
});

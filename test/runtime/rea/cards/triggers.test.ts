import test from 'ava';
import { boot } from '../../../../tools/testing/index.ts';
import { tempFolder } from '../../../support/setup.ts';
import { project, testOnBoth } from '../../../support/playground.ts';
import { read, tap } from './reading.ts';
import { textOf } from './screen-text.ts';

const STORY = `{define card tag trigger=scan, match="^A", repeatable=true begin}Tag says {event.value}.{end card}
{define card rattle trigger=shake begin}It rattles.{end card}
{define card chord trigger=buttons, match="up" begin}Chord {event.value}.{end card}
A bench.
* [Sit]
- {wait when context.location begin}
Lost.
{end wait}
At {context.location}.
`;

test('a trigger plays its card under the text that it broke into, and the choice still stands', async (t) => {
  const game = await read(t, STORY);
  t.is(await game.trigger('scan', 'A");fail("'), 'card');
  await game.step();
  t.regex(textOf(game), /A bench.*Tag says A"\);fail\("\..*Sit/);
});

test('an input that matches nothing gets a passing notice', async (t) => {
  const game = await read(t, STORY);
  const before = await game.screen();
  t.is(await game.trigger('scan', 'B'), 'nothing');
  await game.step();
  t.regex(textOf(game), /did nothing/);
  await game.step(60);
  t.deepEqual(await game.screen(), before);
});

test('Y with another button is a trigger, and not that button', async (t) => {
  const game = await read(t, STORY);
  await tap(game, 'y+a y+up');
  t.regex(textOf(game), /It rattles.*Chord y\+up.*Sit/);
});

test('a code and a place can be typed on the pad', async (t) => {
  const game = await read(t, STORY);
  await tap(game, 'b down down down a a a right a x');
  t.regex(textOf(game), /Tag says AB\./);
  await tap(game, 'a b down down down a down down a a x');
  t.regex(textOf(game), /At A\./);
});

test('a page whose options are all hidden offers to take a code', async (t) => {
  const game = await read(t, '{define action hatch scan="^A"}\nDark.\n* hidden [&hatch] It opens.');
  await tap(game, 'a a x');
  t.regex(textOf(game), /It opens/);
});

test('a trigger closes the Bag, and before the reading begins only a location counts', async (t) => {
  const game = await boot(tempFolder(t, { 'tale.rea': STORY }));
  t.is(await game.trigger('scan', 'A'), 'nothing');
  await game.trigger('location', '48.5, -17');
  await tap(game, 'a x');
  await game.trigger('shake');
  await game.step();
  t.regex(textOf(game), /It rattles/);
  await tap(game, 'a');
  t.regex(textOf(game), /At 48.5, -17\./);
});

testOnBoth('a line on USB serial wakes a card', async (t, on) => {
  const game = await read(t, STORY, {}, { on });
  game.machine.typeLine('picogame.trigger("scan","A-1")');
  game.machine.runUntil(() => false, 400);
  await game.step();
  const expected = await read(t, STORY);
  await expected.trigger('scan', 'A-1');
  await expected.step();
  t.regex(textOf(expected), /Tag says A-1/);
  t.deepEqual(await game.screen(), await expected.screen());
});

test("game code sends triggers, names its own combinations and answers the story's calls", async (t) => {
  const main = `import { run } from 'picogame-ts';
import { Reader } from 'picogame-ts/cards';
const reader = new Reader({
  slot: false,
  combinations: { left: ['location', 'oasis'] },
  extensions: { game: { luck: () => 7 } },
});
run((_dt, frame) => {
  if (frame === 5) console.log(reader.trigger('scan', 'A5'));
  reader.tick();
});`;
  const game = await read(t, `${STORY}Luck {game.luck()}.`, { 'main.ts': main });
  await game.step(3);
  t.deepEqual(game.console, ['card']);
  await tap(game, 'a y+left');
  t.regex(textOf(game), /At oasis.*Luck 7/);
});

const TOWN = `{define card gift name="Gift", trigger=scan begin}A gift.{end card}
{define card guard begin}
{if story.flag.pass begin}Go through.{else}Halt.{end if}
{end card}
{define card fig deck="stall", name="Fig" begin}A fig.{end card}
[#well]
A well.
* [Drink]
  {set story.flag.pass = true}
`;

/** A level whose hero starts in the first zone, with the others in a row to his right. */
function town(...scripts: string[]): object {
  const zones = scripts.map((script, n) => ({ x: 20 + n * 40, y: 0, w: 10, h: 99, data: { script } }));
  return project({
    name: 'town',
    background: [0, 255, 0],
    layers: [{ kind: 'sprite', name: 'player', asset: 'r', pos: [4, 40] }],
    zones,
  });
}

test('zones play an anchor, a card and a deck over the level, and share its flags', async (t) => {
  const scripts = 'export function* report(d: import("picogame-ts").Director) { console.log(d.ev("pass")); }';
  const level = town('card:guard', 'anchor:well', 'card:guard', 'deck:stall', 'report', 'card:nobody');
  const game = await boot(tempFolder(t, { 'game.json': level, 'tale.rea': TOWN, 'story.ts': scripts }));
  const walkOn = async (): Promise<string> => {
    for (let ticks = 0; ticks < 80 && !textOf(game) && game.console.length < 2; ticks++)
      await game.play('right');
    const text = textOf(game);
    await tap(game, 'a');
    return text;
  };
  t.regex(await walkOn(), /Halt/);
  t.is(textOf(game), '');
  t.regex(await walkOn(), /A well/);
  t.regex(await walkOn(), /Go through/);
  t.regex(await walkOn(), /Fig.*1\/1/);
  t.regex(await walkOn(), /A fig/);
  await walkOn();
  t.is(game.console[0], 'true');
  t.regex(game.console.at(-1)!, /the Rea story has no card "nobody"/);

  await game.reset();
  await game.step(2);
  const walking = await game.screen();
  t.is(await game.trigger('scan', 'x'), 'card');
  await game.step(2);
  t.regex(textOf(game), /A gift/);
  await tap(game, 'a');
  t.deepEqual(await game.screen(), walking);
});

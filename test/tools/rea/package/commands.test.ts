import { execFile } from 'node:child_process';
import { join } from 'node:path';
import test from 'ava';
import { PACKAGE_ROOT } from '../../../../tools/base/files.ts';
import { coverStory } from '../../../../tools/rea/terminal/cover.ts';
import { loadStory } from '../../../../tools/rea/package/load-story.ts';
import { joinAnswers, Reading, splitAnswers } from '../../../../tools/rea/terminal/reading.ts';
import { tempFolder } from '../../../support/setup.ts';

const TIDE = `{define deck dock name="Harbour", optional=true}
{define card ferry deck="dock", name="Ferry", description="Cheap." begin}You cross.{end card}
{define card gull trigger=scan, match="^G" begin}A gull says {event.value}.{end card}
Which way?
* [Sea] To the sea.
* [Land] Inland.
- {draw deck="dock"}
* [Rest]
- Night.
`;

/** Standard input stays open, as a terminal's does. */
function story(t, text, args, input = '') {
  const command = [join(PACKAGE_ROOT, 'tools/picogame.js'), 'story', ...args.split(' ')];
  const cwd = tempFolder(t, { 'a.rea': text });
  return new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) =>
    execFile(process.execPath, command, { cwd }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    ).stdin!.write(input),
  );
}

const load = (t, text, cover = false) => loadStory(tempFolder(t, { 'a.rea': text }), { cover });

function transcriptOf(t, text, ...answers) {
  const lines: string[] = [];
  const reading = new Reading(load(t, text), { print: (line) => lines.push(line) });
  for (const answer of answers) lines.push(...[reading.answer(answer) ?? []].flat());
  return lines.filter(Boolean);
}

test('story check fails on an error, and on a warning only when strict', async (t) => {
  const failed = await story(t, 'One.\n{play}', 'check a.rea');
  t.is(failed.status, 1);
  t.regex(failed.stderr, /^a\.rea:2:2: .*\[parse\/missing-deck-subject\]\n$/);
  const warned = await story(t, '{play deck="gone"}', 'check a.rea --json');
  t.like(JSON.parse(warned.stdout), {
    ok: true,
    warnings: [{ code: 'link/unknown-deck', severity: 'warning', line: 1 }],
  });
  t.is((await story(t, '{play deck="gone"}', 'check a.rea --strict')).status, 1);
});

test('story run prints the same transcript from --choose and from typed lines, and ignores answers left over', async (t) => {
  const chosen = await story(t, TIDE, 'run a.rea --choose 2,1,1,9,9');
  t.deepEqual([chosen.status, chosen.stderr], [0, '']);
  t.deepEqual(chosen.stdout.split('\n').filter(Boolean), [
    'Which way?',
    '  1. Sea',
    '  2. Land',
    '> Land',
    'Inland.',
    '[Harbour, 1 of 1: draw 1]',
    '  1. Ferry: Cheap.',
    '  0. Take no more',
    '> Ferry',
    '  1. Rest',
    '> Rest',
    'Night.',
    '[The end]',
  ]);
  t.deepEqual(await story(t, TIDE, 'run a.rea', '2\n1\n1\n'), chosen);
});

test('story run stops when the answers run out, and fails on one that does not fit', async (t) => {
  t.like(JSON.parse((await story(t, TIDE, 'run a.rea --choose 1 --json')).stdout), {
    ok: true,
    ending: 'unanswered',
  });
  t.like(await story(t, TIDE, 'run a.rea --choose 1,4'), {
    status: 1,
    stderr: 'a.rea: answer 2: there is no option 4 here; give 0 to 1\n',
  });
});

test('an answer may be an input, a look in the Bag or a play from it', (t) => {
  const lines = transcriptOf(t, TIDE, 'scan:X', 'scan:G7', '1', '1', 'bag', 'bag:ferry', 'bag:ferry');
  for (const line of ['[That did nothing]', 'A gull says G7.', '  ferry - Ferry: Cheap.', 'You cross.'])
    t.true(lines.includes(line), line);
  t.regex(lines.at(-1)!, /cannot be played from the Bag/);
});

test('a timed wait passes at once, and a wait on a place takes one', (t) => {
  const text =
    '{wait escape=duration("PT10M") when story.never begin}Tick.{end wait}\n{wait when context.location = "pier" begin}Walk.{end wait}\nThere.';
  t.deepEqual(transcriptOf(t, text, 'location:pier'), [
    'Tick.',
    'Walk.',
    '[Waiting for an input]',
    '> location:pier',
    'There.',
    '[The end]',
  ]);
});

test('a story that prints for ever is cut off', (t) => {
  t.is(transcriptOf(t, '[#again]\nAnd again.\n-> again').at(-1), '[Cut off]');
});

test('answers with commas and backslashes survive a --choose list', (t) => {
  const answers = ['1', 'location:48.1,17.2', 'scan:a\\'];
  t.deepEqual(splitAnswers(joinAnswers(answers)), answers);
});

const FLAWED = `{set story.rich = false}
{define card common deck="d", weight=3 begin}{end card}
{define card rare deck="d" begin}{end card}
{define card never deck="d" when story.rich begin}{end card}
{play deck="d", face="down"}
* [Left] -> pit
* [Right] -> home
* {story.rich} [Taxi] -> home
[#pit]
* {story.rich} [Buy a ladder]
[#home]
Home.
`;

test('cover finds what is never reached, counts cards, and gives a way to each dead end', (t) => {
  const loaded = load(t, FLAWED, true);
  const { cards, unreachedCards, unreachedBranches, deadEnds, finished } = coverStory(loaded, 400, 1);
  t.deepEqual(unreachedCards, ['never']);
  t.deepEqual(
    unreachedBranches.map(({ line }) => line),
    [8, 10],
  );
  t.is(cards[0].played + cards[1].played, 400);
  t.true(Math.abs(cards[0].played - 300) < 30);
  t.like(deadEnds, [{ kind: 'no-choice', line: 10, choose: '1', readings: 400 - finished }]);
  t.true(Math.abs(finished - 200) < 35);
});

test('cover plays from the Bag, sends inputs, and tells a loop from a wait that nothing ends', (t) => {
  const { cards, deadEnds } = coverStory(load(t, TIDE, true), 200, 1);
  t.deepEqual(
    [cards.map(({ offered, played }) => [offered, played > 0]), deadEnds],
    [
      [
        [200, true],
        [0, true],
      ],
      [],
    ],
  );
  const kinds = (text) => coverStory(load(t, text, true), 2, 1).deadEnds.map(({ kind }) => kind);
  t.deepEqual(kinds('[#a]\n-> a'), ['runaway']);
  t.deepEqual(kinds('{wait when story.never begin}Tick.{end wait}'), ['stuck']);
});

test('cover warns of a side path that runs out of options, and of a dead end only as that', (t) => {
  const card = '{define card w trigger=scan, repeatable begin}\n* [Once]\n{end card}\n';
  const { deadEnds, playFaults } = coverStory(load(t, `${card}[#a]\n+ [Stay] -> a\n+ [Go]`, true), 300, 1);
  t.deepEqual(
    [deadEnds, playFaults.map(({ code, line }) => [code, line])],
    [[], [['flow/no-eligible-choice', 2]]],
  );
  t.deepEqual(coverStory(load(t, '[#a]\n* [A] -> a', true), 1, 1).playFaults, []);
});

test('story cover reports its findings, and fails on them when strict', async (t) => {
  const { status, stdout } = await story(t, FLAWED, 'cover a.rea --readings 20');
  t.is(status, 0);
  t.regex(stdout, /a\.rea:4:2: the card "never" was never reached/);
  t.regex(stdout, /a\.rea:10:1: dead end in \d+ of the readings: .* --seed \d+ --choose 1\n/);
  t.is((await story(t, FLAWED, 'cover a.rea --readings 20 --strict')).status, 1);
});

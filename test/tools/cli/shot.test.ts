import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { GifReader } from 'omggif';
import { BACK_ENDS, pictureDifference, testOn } from '../../../tools/testing/index.ts';
import { decodePng, decodeRgba } from '../../../tools/import/art/png.ts';
import { PACKAGE_ROOT } from '../../../tools/base/files.ts';
import { dotIn, probeProject } from '../../support/probe-project.ts';
import { FIXTURES, pngOf, tempFolder, THIRD_PARTY_DATA } from '../../support/setup.ts';

/** Runs `picogame shot ... -o out.png` in `cwd`. */
function shot(cwd: string, ...args: string[]) {
  const command = [join(PACKAGE_ROOT, 'tools/picogame.js'), 'shot', '-o', 'out.png', ...args];
  const picture = () => decodePng(readFileSync(join(cwd, 'out.png')));
  return new Promise<{ status: unknown; stdout: string; stderr: string; picture: typeof picture }>(
    (resolve) =>
      execFile(process.execPath, command, { cwd }, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr, picture }),
      ),
  );
}

/** A project, then the name of a picture that it has: a level, and any flag after a dot. */
const EXPECTED = [
  ['quest', 'village'],
  ['quest', 'village.gate_open'],
  ['quest', 'cave'],
  ['probe', 'anchors'],
  ['probe', 'angles'],
  ['probe', 'orient'],
  ['demo_platformer_scene', 'demo_platformer_scene'],
  ['ext_orient_scene', 'ext_orient_scene'],
];

for (const on of BACK_ENDS) {
  const serial = testOn(on, test.serial);
  for (const [project, name] of EXPECTED) {
    const isOurs = project === 'probe';
    const folder = join(isOurs ? FIXTURES : join(THIRD_PARTY_DATA, 'projects'), project);
    const [level, flag] = name.split('.');
    const [declare, note] =
      isOurs || existsSync(folder)
        ? [serial, '']
        : [serial.skip, " (needs other people's files in ../shared/data)"];
    declare(`draws ${project}'s ${name} exactly${note}`, async (t) => {
      const args = [folder, '--on', on, '--level', level, ...(flag ? ['--flag', flag] : [])];
      const { stderr, picture } = await shot(tempFolder(t), ...args);
      t.is(stderr, '');
      const expected = decodePng(readFileSync(join(folder, 'expected', `${name}.png`)));
      t.is(pictureDifference(picture(), expected), undefined);
    });
  }
}

test.serial("the game's own code runs only when frames or keys are asked for", async (t) => {
  const folder = probeProject(t);
  t.false((await shot(folder)).picture().pixels.includes(0xffff));
  const { stdout, picture } = await shot(folder, '--frames', '0');
  t.deepEqual(dotIn(picture()), [0, 0]);
  t.is(stdout, 'ready\nWrote out.png (320x240, frame 0)\n');
});

test.serial('keys come inline or from a file, and frames cuts them short or pads them', async (t) => {
  const folder = probeProject(t);
  writeFileSync(join(folder, 'walk.keys'), '\ufeffright*9 # east\ndown*4\n');
  t.deepEqual(dotIn((await shot(folder, '--keys', '-*2 right*3 down')).picture()), [3, 1]);
  t.deepEqual(dotIn((await shot(folder, '--keys', 'walk.keys', '--frames', '10')).picture()), [9, 1]);
  const { stdout, picture } = await shot(
    folder,
    '--keys',
    'walk.keys',
    '--frames',
    '20',
    '--world',
    '--json',
  );
  t.deepEqual(dotIn(picture()), [9, 4]);
  t.like(JSON.parse(stdout), { ok: true, width: 333, frame: 20, console: ['ready'] });
});

test.serial('bad input exits with 1 and one line, and leaves the old picture alone', async (t) => {
  const folder = probeProject(t);
  writeFileSync(join(folder, 'out.png'), 'old');
  for (const [args, message] of [
    [['--keys', 'b'], /^b is forbidden \(at main.ts:7\)\n$/],
    [['--level', 'attic'], /^game\.json: .*attic.*\n$/],
    [['--keys', 'up rihgt'], /^--keys:1:4: "rihgt" is not a button; .*\n$/],
    [['--keys', 'gone.keys'], /^gone\.keys: cannot read it: .*\n$/],
  ] as const) {
    const { status, stderr } = await shot(folder, ...args);
    t.is(status, 1);
    t.regex(stderr, message);
  }
  t.is(readFileSync(join(folder, 'out.png'), 'utf8'), 'old');
  t.deepEqual(readdirSync(folder), ['game.json', 'main.ts', 'out.png']);
});

test.serial("a picture never replaces the game's art, nor joins it unnoticed", async (t) => {
  const art = pngOf('rg', 'bk');
  const assets = { hero: { type: 'sprite', src: 'out.png', frame: [2, 2] } };
  const game = { format: 'picogame-project', version: 2, assets, levels: [{ name: 'a', layers: [] }] };
  const folder = tempFolder(t, { 'game.json': JSON.stringify(game), 'out.png': art });
  const refusal = 'out.png: the game is made from this picture; choose another name, or delete it first\n';
  t.like(await shot(folder), { status: 1, stderr: refusal });
  t.true(readFileSync(join(folder, 'out.png')).equals(art));

  const code = tempFolder(t, { 'main.ts': "import { run } from 'picogame-ts';\nrun(() => {});" });
  t.like(await shot(code, '-o', 'shots/out.png'), { status: 0, stderr: '' });
  t.regex((await shot(code)).stderr, /^out\.png: warning: every PNG beside main\.ts goes onto the board/);
  t.like(await shot(code), { status: 1, stderr: refusal });
});

test.serial(
  "a picture replaces an earlier shot, but not the game's icon or one that was painted on",
  async (t) => {
    const folder = tempFolder(t, {
      'game.json': { icon: 'icon.png', levels: [{ layers: [] }] },
      'icon.png': pngOf('r'),
    });
    t.regex((await shot(folder, '-o', 'icon.png')).stderr, /^icon\.png: the game is made from this picture/);
    for (const name of ['out.png', 'out.gif']) {
      const again = () => shot(folder, '-o', name, '--frames', '1');
      await again();
      t.like(await again(), { status: 0 });
      const painted = readFileSync(join(folder, name));
      painted[60] ^= 1;
      writeFileSync(join(folder, name), painted);
      t.regex((await again()).stderr, /^out\....: this is a file of the project/);
      t.deepEqual(readFileSync(join(folder, name)), painted);
    }
  },
);

test.serial('a flag that the game does not know is named, with the nearest that it does', async (t) => {
  const zones = [{ x: 0, y: 0, w: 8, h: 8, data: { say: [{ lines: 'Hi', set: 'gate_open' }] } }];
  const levels = [{ name: 'a', layers: [], zones, effects: [{ if: '!debug' }] }];
  const folder = tempFolder(t, {
    'game.json': JSON.stringify({ format: 'picogame-project', version: 2, assets: {}, levels }),
    'main.ts': `import { Game, run } from 'picogame-ts';
const game = new Game();
game.flags.add('boss_beaten');
game.flags.add(\`\${game.start}_lit\`);
run(() => game.flags.has('hard'));`,
  });
  const warningsOf = async (flags: string) => {
    const { status, stderr } = await shot(folder, ...flags.split(' ').flatMap((flag) => ['--flag', flag]));
    t.is(status, 0, stderr);
    return stderr;
  };
  t.is(await warningsOf('gate_open debug boss_beaten cave_lit hard'), '');
  t.is(
    await warningsOf('gate_opne debug bos_beaten gate_opne'),
    '--flag: warning: the game never sets "gate_opne"; did you mean "gate_open"?\n' +
      '--flag: warning: the game never sets "bos_beaten"; did you mean "boss_beaten"?\n',
  );
});

test.serial('a game that is only code knows no level, and no flag that it does not use', async (t) => {
  const folder = tempFolder(t, { 'main.ts': "import { run } from 'picogame-ts';\nrun(() => {});" });
  t.like(await shot(folder, '-o', 'shots/out.png', '--level', 'cave', '--flag', 'lit'), {
    status: 0,
    stderr:
      '--level: warning: the game has no level "cave"; leave it out\n' +
      '--flag: warning: the game never sets "lit"; leave it out\n',
  });
});

for (const on of BACK_ENDS)
  testOn(on, test.serial)(`${on}: an error in the game's code is given with its line`, async (t) => {
    const main = "import { run } from 'picogame-ts';\nrun(() => {\n  throw Error('no ship');\n});";
    t.like(await shot(tempFolder(t, { 'main.ts': main }), '--frames', '1', '--on', on), {
      status: 1,
      stderr: 'no ship (at main.ts:3)\n',
    });
  });

test.serial('a wrong level is named even if the game never loads it', async (t) => {
  const levels = [{ name: 'cave', layers: [] }];
  const folder = tempFolder(t, {
    'game.json': JSON.stringify({ format: 'picogame-project', version: 2, assets: {}, levels }),
    'main.ts': "import { run } from 'picogame-ts';\nrun(() => {});",
  });
  t.like(await shot(folder, '--frames', '1', '--level', 'cave'), { status: 0, stderr: '' });
  t.like(await shot(folder, '--frames', '1', '--level', 'cvae'), {
    status: 0,
    stderr: '--level: warning: the game has no level "cvae"; did you mean "cave"?\n',
  });
});

test.serial('wrong usage exits with 2', async (t) => {
  for (const args of ['--frames 1.5', '--on board', '-o out.jpg', '-o out.gif --world', '--rate 0']) {
    t.is((await shot(tempFolder(t), ...args.split(' '))).status, 2, args);
  }
});

test('a GIF lasts as long as the keys, and ends on the picture that a PNG has', async (t) => {
  const folder = tempFolder(t);
  const args = [join(PACKAGE_ROOT, 'games/quest'), '--keys', 'a -*9 right*20'];
  t.like(await shot(folder, ...args), { status: 0 });
  t.like(await shot(folder, ...args, '-o', 'out.gif'), { status: 0 });
  const gif = new GifReader(readFileSync(join(folder, 'out.gif')));
  const canvas = Buffer.alloc(gif.width * gif.height * 4);
  let centiseconds = 0;
  for (let index = 0; index < gif.numFrames(); index++) {
    gif.decodeAndBlitFrameRGBA(index, canvas);
    centiseconds += gif.frameInfo(index).delay;
  }
  t.is(centiseconds, 100);
  t.true(gif.numFrames() > 15);
  t.true(canvas.equals(decodeRgba(readFileSync(join(folder, 'out.png'))).data));
});

import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { writeArt } from '../../../../tools/project/write/write-art.ts';
import { buildProject } from '../../../../tools/build/build.ts';
import { formatMemoryUse, memoryUse } from '../../../../tools/build/memory-use.ts';
import { formatProblem } from '../../../../tools/base/fault.ts';
import { readProject } from '../../../../tools/project/read/project.ts';
import { decodePgsnd, wavToPgsnd } from '../../../../tools/import/sound/pgsnd.ts';
import { encodeWav } from '../../../../tools/import/sound/wav.ts';
import { faultOf, FIXTURES, tempFolder } from '../../../support/setup.ts';
import { peakOf, sine, strengthAt } from '../../../support/signal.ts';

const BEEP = encodeWav({ rateHz: 22050, samples: sine(440, 0.1, 22050) });
const gameWith = (sounds: unknown) => ({ version: 2, sounds, levels: [{ layers: [] }] });

test('every case of the WAV folder gives its expected result', (t) => {
  const folder = join(FIXTURES, 'wav');
  const rows = readFileSync(join(folder, 'CASES.tsv'), 'utf8').trim().split('\n').slice(1);
  t.is(rows.length, 16);
  for (const [name] of rows.map((row) => row.split('\t'))) {
    const files = { 'game.json': gameWith({ it: name }), [name]: readFileSync(join(folder, name)) };
    const read = () => readProject(tempFolder(t, files));
    if (name === 'really-aiff.wav') {
      t.regex(
        faultOf(t, read).message,
        /sounds\.it: really-aiff\.wav: it is not a WAV file but AIFF; export/,
      );
      continue;
    }
    const { sounds, warnings } = read();
    const { samples, rateHz } = decodePgsnd(sounds[0].bytes);
    const said = warnings.map(formatProblem).join();
    if (name === 'empty.wav') {
      t.regex(said, /empty\.wav: it has no samples/);
      t.is(samples.length, 0);
    } else if (name === 'cut-short.wav') {
      t.regex(said, /cut-short\.wav: it is cut short after 1000 samples/);
      t.is(samples.length, 1000);
    } else {
      const peak = name === 'stereo-right-only.wav' ? 0.25 : 0.5;
      t.is(said, '', name);
      t.true(Math.abs(samples.length / rateHz - 0.1) < 0.0002, name);
      t.true(Math.abs(strengthAt(samples, 440, rateHz) - peak) < 0.01, name);
      t.true(Math.abs(peakOf(samples) - peak) < 0.025, name);
      t.true(strengthAt(samples, 0, rateHz) < 0.004, name);
    }
  }
});

test('a sound is packed as its .pgsnd, from either form of entry and from a folder', (t) => {
  const sounds = { a: 'a.wav', b: { src: 'sfx/b.WAV', rate: 5512 } };
  const files = { 'game.json': gameWith(sounds), 'a.wav': BEEP, 'sfx/b.WAV': BEEP, 'unused.wav': BEEP };
  const project = readProject(tempFolder(t, files));
  t.deepEqual([...project.files.keys()], ['game.json', 'a.pgsnd', 'sfx/b.pgsnd']);
  t.like(project.sounds, [{ rateHz: 22050 }, { rateHz: 5512 }]);
  t.true(project.sourcePaths.includes(join(project.folder, 'sfx/b.WAV')));
});

test('a project with code gets every WAV beside it', (t) => {
  const project = readProject(tempFolder(t, { 'main.ts': '', 'zap.wav': BEEP }));
  t.deepEqual(project.files, new Map([['zap.pgsnd', wavToPgsnd(BEEP).bytes]]));
});

test('art writes a stale sidecar once, and that alone is enough to build from', (t) => {
  const folder = tempFolder(t, { 'game.json': gameWith({ a: 'a.wav' }), 'a.wav': BEEP, 'a.pgsnd': 'old' });
  const path = join(folder, 'a.pgsnd');
  t.deepEqual(writeArt(folder), { written: [path], unchanged: [] });
  t.deepEqual(writeArt(folder), { written: [], unchanged: [path] });
  const alone = tempFolder(t, { 'game.json': gameWith({ a: 'a.wav' }), 'a.pgsnd': readFileSync(path) });
  t.like(readProject(alone), { warnings: [], sounds: [{ name: 'a.pgsnd', seconds: 0.1, stale: false }] });
});

test('a missing sound is a warning that says what to do', (t) => {
  const files = { 'game.json': gameWith({ a: 'gone/a.wav', b: 'b.wav' }), 'B.wav': BEEP };
  const said = readProject(tempFolder(t, files)).warnings.map(formatProblem);
  t.regex(said[0], /game\.json:4:\d+: sounds\.a: there is no "gone\/a\.wav", so it will be silent; add it/);
  t.regex(said[1], /case matters, so write "B\.wav"/);
});

test('all faulty sounds are reported in one run, each at its place', (t) => {
  const sounds = {
    number: 3,
    mp3: 'a.mp3',
    outside: '../a.wav',
    linked: 'link/a.wav',
    rate: { src: 'a.wav', rate: 8000 },
    good: 'a.wav',
    clash: { src: 'a.wav', rate: 11025 },
    short: 'short.wav',
  };
  const short = wavToPgsnd(BEEP).bytes.slice(0, 100);
  const folder = tempFolder(t, { 'game.json': gameWith(sounds), 'a.wav': BEEP, 'short.pgsnd': short });
  symlinkSync(tempFolder(t, { 'a.wav': BEEP }), join(folder, 'link'));
  t.deepEqual(
    faultOf(t, () => readProject(folder)).problems.map(
      ({ path, message }) => `${path}: ${message.split(';')[0]}`,
    ),
    [
      'sounds.number: the sound names no file',
      'sounds.mp3: "a.mp3" is not a WAV file',
      'sounds.outside: "../a.wav" is not a plain path inside the project',
      'sounds.linked: "link/a.wav" leads out of the project through a link',
      'sounds.rate.rate: 8000 is not a rate',
      'sounds.clash.src: another sound has a.wav at another rate',
      'sounds.short: short.pgsnd: it is cut short',
    ],
  );
});

test('build says what each sound costs, and passes its warnings on', async (t) => {
  const files = { 'game.json': gameWith({ a: 'a.wav', b: 'b.wav' }), 'a.wav': BEEP };
  const build = await buildProject(tempFolder(t, files));
  t.regex(formatMemoryUse(memoryUse(build)), /^Sound: a\.pgsnd 1\.1 kB \(0\.10 s at 22050 Hz\)$/m);
  t.like(build.warnings, [{ path: 'sounds.b' }]);
});

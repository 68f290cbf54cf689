import { createHash } from 'node:crypto';
import { symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { Fault } from '../../../../tools/base/fault.ts';
import { readPackage } from '../../../../tools/rea/package/read-package.ts';
import { faultOf, tempFolder } from '../../../support/setup.ts';

const manifest = {
  id: 'tide',
  parts: [{ file: 'story/b.rea', name: 'Quay' }, 'story/a.rea'],
  decks: ['deck/dock'],
};
const FILES = {
  'manifest.json': JSON.stringify(manifest),
  'story/a.rea': 'A',
  'story/b.rea': 'B',
  'deck/dock/ferry.rea': 'Ferry',
};
const TEXTS = { 'story/b.rea': 'B', 'story/a.rea': 'A', 'deck/dock/ferry.rea': 'Ferry' };

const zip = (files, options?) =>
  Buffer.from(
    zipSync(
      Object.fromEntries(
        Object.entries(files).map(([name, content]) => [
          name,
          typeof content === 'string' ? strToU8(content) : content,
        ]),
      ) as never,
      options,
    ),
  );
const archive = (t, bytes) => join(tempFolder(t, { 'tide.reast': bytes }), 'tide.reast');
const refusalOf = (t, path) =>
  faultOf(t, () => readPackage(path)).problems[0] as never as Record<string, unknown>;
const withManifest = (t, keys, more = {}) =>
  tempFolder(t, { ...FILES, 'manifest.json': { ...manifest, ...keys }, ...more });
const codesOf = (path) => readPackage(path).records.map(({ code }) => code);
/** Where the first entry's record in the central directory starts. */
const directoryOf = (bytes) => bytes.indexOf('PK\x01\x02', 0, 'latin1');

test('a folder, its manifest, an archive of it and the folder of that archive are the same story', (t) => {
  const folder = tempFolder(t, FILES);
  const packed = archive(t, zip(FILES));
  for (const path of [
    folder,
    join(folder, 'manifest.json'),
    packed,
    join(packed, '..'),
    archive(t, zip(FILES, { level: 0 })),
  ]) {
    const { input, records } = readPackage(path);
    t.deepEqual([input.texts, records], [TEXTS, []]);
    t.deepEqual(
      input.manifest!.parts!.map((part) => part['file']),
      ['story/b.rea', 'story/a.rea'],
    );
  }
});

test("an archive may have a folder around it, backslashes, decomposed accents and macOS's litter", (t) => {
  const files = {
    'Tide\\manifest.json': JSON.stringify({ parts: ['./story/dvůr.rea'] }),
    ['Tide\\story\\dvůr.rea'.normalize('NFD')]: 'Yard',
    '__MACOSX/Tide/._manifest.json': 'x',
    'Tide/.DS_Store': 'x',
  };
  t.deepEqual(readPackage(archive(t, zip(files))).input.texts, { 'story/dvůr.rea': 'Yard' });
});

test('with no manifest, the first text at the root is the only part', (t) => {
  const { input, records } = readPackage(tempFolder(t, { 'b.rea': 'B', 'a.rea': 'A' }));
  t.deepEqual(input.texts, { 'a.rea': 'A' });
  t.regex(records[0].file!, /b\.rea$/);
  t.is(records[0].code, 'pkg/unlisted-part');
});

test('a lone file is read without its neighbours', (t) => {
  const folder = tempFolder(t, { 'a.rea': 'A', 'b.rea': 'B', 'manifest.json': '{' });
  t.deepEqual(readPackage(join(folder, 'b.rea')).input, { texts: { 'b.rea': 'B' } });
});

test('a source that is not UTF-8 is refused at its first bad byte', (t) => {
  const folder = tempFolder(t, {
    'a.rea': Buffer.from('\ufeffKráľ', 'utf16le'),
    'b.rea': Buffer.from('One\ncaf\xe9', 'latin1'),
  });
  const refusal = { severity: 'fatal', code: 'pkg/invalid-encoding' };
  t.like(refusalOf(t, folder), { ...refusal, line: 1, col: 1 });
  t.like(refusalOf(t, join(folder, 'b.rea')), { ...refusal, line: 2, col: 4 });
});

test('presets are the variables of the story unless they name a domain', (t) => {
  const presets = {
    players: 4,
    names: ['Aria'],
    hero: { hp: 3 },
    'shared.pot': 1,
    'pribeh.act': 2,
    bad: null,
  };
  const { input, records } = readPackage(
    withManifest(t, { domains: { story: 'pribeh' } }, { 'reast.json': presets }),
  );
  t.deepEqual(input.presets, {
    'story.players': 4,
    'story.names': ['Aria'],
    'story.hero.hp': 3,
    'shared.pot': 1,
    'story.act': 2,
  });
  t.like(records, [{ code: 'pkg/invalid-preset', path: 'bad' }]);
});

test('an entry that leaves the root, or is a link, refuses the archive', (t) => {
  for (const name of ['../x.rea', 'story/../../x', '/etc/x', '..\\x', 'C:\\x', 'a\0b'])
    t.is(refusalOf(t, archive(t, zip({ ...FILES, [name]: 'x' }))).code, 'pkg/path-traversal', name);
  const link = [strToU8('elsewhere'), { os: 3, attrs: 0o120777 * 2 ** 16 }];
  t.is(refusalOf(t, archive(t, zip({ ...FILES, link }))).code, 'pkg/path-traversal');
});

test("a manifest's path or a link that leaves a folder refuses it", (t) => {
  for (const keys of [{ parts: ['../a.rea'] }, { decks: ['/deck'] }, { integrity: { '../a': '00' } }])
    t.is(refusalOf(t, withManifest(t, keys)).code, 'pkg/path-traversal');
  const folder = tempFolder(t, FILES);
  symlinkSync(join(tempFolder(t, { 'far.rea': 'Far' }), 'far.rea'), join(folder, 'deck/dock/far.rea'));
  t.is(refusalOf(t, folder).code, 'pkg/path-traversal');
});

test('a link that leads in a circle is not followed', (t) => {
  const folder = tempFolder(t, FILES);
  for (const name of ['a', 'b']) symlinkSync('..', join(folder, 'deck/dock', name));
  t.deepEqual(readPackage(folder).input.texts, TEXTS);
});

test('an archive may hold 500 files and no more', (t) => {
  const of = (count) =>
    archive(
      t,
      zip({
        'a.rea': 'A',
        ...Object.fromEntries(Array.from({ length: count - 1 }, (_, i) => [`assets/${i}`, ''])),
      }),
    );
  t.notThrows(() => readPackage(of(500)));
  t.is(refusalOf(t, of(501)).code, 'pkg/too-many-entries');
});

test('a package over 50 MB is refused by its declared size', (t) => {
  const bytes = zip(FILES);
  bytes.writeUInt32LE(50 * 2 ** 20, directoryOf(bytes) + 24);
  t.is(refusalOf(t, archive(t, bytes)).code, 'pkg/size-exceeded');
  const folder = tempFolder(t, FILES);
  for (const name of ['a', 'b']) truncateSync(join(folder, `story/${name}.rea`), 26 * 2 ** 20);
  t.is(refusalOf(t, folder).code, 'pkg/size-exceeded');
});

test('an entry that unpacks to more than it declares, has changed or has a password is refused', (t) => {
  const spoiled = (offset, value) => {
    const bytes = zip({ 'a.rea': 'a'.repeat(100_000) });
    bytes.writeUInt16LE(value, directoryOf(bytes) + offset);
    return refusalOf(t, archive(t, bytes)).message as string;
  };
  t.regex(spoiled(26, 0), /it is damaged; .*\[pkg\/invalid-archive\]/);
  t.regex(spoiled(16, 1), /checksum is wrong/);
  t.regex(spoiled(8, 1), /has a password/);
  t.regex(spoiled(10, 12), /not packed with Deflate/);
  t.regex(refusalOf(t, archive(t, 'Once upon a time')).message as string, /not a ZIP/);
  t.regex(refusalOf(t, archive(t, zip({ 'a.rea': 'A', './a.rea': 'B' }))).message as string, /"a.rea" twice/);
});

test('a damaged archive is read or refused, and nothing else', (t) => {
  const whole = zip(FILES);
  fc.assert(
    fc.property(fc.nat(whole.length - 1), fc.nat(255), fc.boolean(), (at, byte, isCut) => {
      const bytes = isCut ? whole.subarray(0, at) : Buffer.from(whole).fill(byte, at, at + 1);
      try {
        const { texts } = readPackage(archive(t, bytes)).input;
        t.true(Object.values(texts).every((text) => Object.values(TEXTS).includes(text)));
      } catch (error) {
        t.true(error instanceof Fault, `${error}`);
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a manifest that is missing, broken, wrong or too new refuses the package, at its place', (t) => {
  t.is(refusalOf(t, tempFolder(t, { 'story/a.rea': 'A' })).code, 'pkg/manifest-missing');
  t.like(refusalOf(t, tempFolder(t, { ...FILES, 'manifest.json': '{\n"id" 1}' })), {
    code: 'pkg/manifest-invalid-json',
    line: 2,
  });
  for (const keys of [
    { parts: [] },
    { parts: 'a' },
    { readers: [0] },
    { solo_mode: 'x' },
    { domains: { story: 'part' } },
    { title: 1 },
  ])
    t.like(refusalOf(t, withManifest(t, keys)), {
      code: 'pkg/manifest-schema-error',
      path: Object.keys(keys)[0],
    });
  t.regex(
    refusalOf(t, withManifest(t, { parts: ['story/A.rea'] })).message as string,
    /did you mean "story\/a.rea"/,
  );
  t.is(refusalOf(t, withManifest(t, { rea: '2.0', parts: 7 })).code, 'pkg/manifest-unsupported-version');
  t.deepEqual(codesOf(withManifest(t, { rea: '1.7', author: [{ name: 'N' }], cover: null })), []);
});

test('an unknown key, an empty deck folder and what the handheld cannot do are only recorded', (t) => {
  t.deepEqual(codesOf(withManifest(t, { titel: 'x', direction: 'rtl', decks: ['deck/dok'] })), [
    'pkg/manifest-unknown-key',
    'meta/above-conformance-level',
    'pkg/empty-deck-folder',
  ]);
});

test('integrity accepts the right digest in either form, and refuses a changed or missing file', (t) => {
  const digest = createHash('sha256').update('A').digest();
  for (const written of [digest.toString('hex'), `sha256-${digest.toString('base64')}`]) {
    t.deepEqual(codesOf(withManifest(t, { integrity: { 'story/a.rea': written } })), []);
    for (const name of ['story/b.rea', 'gone'])
      t.is(refusalOf(t, withManifest(t, { integrity: { [name]: written } })).code, 'pkg/integrity-mismatch');
  }
});

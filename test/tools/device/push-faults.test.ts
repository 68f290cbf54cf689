// A sample of each fault. `test/soak/push-faults.ts` tries every point.
import ava from 'ava';
import { testOn } from '../../../tools/testing/index.ts';
import { listFiles, removeFiles } from '../../../tools/device/board-files.ts';
import { push } from '../../../tools/device/push.ts';
import { DAMAGED_TEXT } from '../../../tools/bytecode/place.ts';
import { Fault } from '../../../tools/base/fault.ts';
import { buildOf, NEW_CODE, NEW_CODE_LINE, NEW_DATA, NEW_DATA_LINE, OLD, OLD_LINE, Rig } from './rig.ts';

const test = testOn('emu', ava.serial);

let flashed: Promise<Rig> | undefined;
const board = async () => (await (flashed ??= buildOf(OLD).then(Rig.flashed))).copy();

/** A port that hands the first request to start with `request` to `spoil`. */
function spoiling(rig: Rig, request: string, spoil: (text: string, port: ReturnType<Rig['port']>) => string) {
  const port = rig.port();
  port.alter = (text) => {
    if (!port.requests().at(-1)!.startsWith(request)) return text;
    port.alter = (later) => later;
    return spoil(text, port);
  };
  return port;
}

for (const [request, files, left, last] of [
  ['["write"', NEW_DATA, OLD_LINE, NEW_DATA_LINE],
  ['["rename"', NEW_DATA, OLD_LINE, NEW_DATA_LINE],
  ['["rename"', NEW_CODE, 'no game', NEW_CODE_LINE],
] as const) {
  test(`a cable pulled in ${request}] leaves "${left}", and the next push works`, async (t) => {
    const [rig, build] = [await board(), await buildOf(files)];
    const port = spoiling(rig, request, (text, line) => ((line.pulled = true), text.slice(0, 70)));
    await t.throwsAsync(push(port, build), {
      instanceOf: Fault,
      message: /went away.*saves are safe.*push again/,
    });
    t.is(new Rig(rig.flash.slice(), build).reboot(), left);
    // With no reset between, half a line is still waiting at the REPL.
    t.like(await push(rig.port(), build), { status: { state: 'running' } });
    t.is(rig.reboot(), last);
  });
}

test('power cuts in a push of data leave the old game or the new, and the next push works', async (t) => {
  const [rig, build] = [await board(), await buildOf(NEW_DATA)];
  const torn = await rig.tornFlashes(() => push(rig.port(), build));
  const sample = [0.1, 0.35, 0.6, 0.85]
    .map((share) => torn[Math.floor(share * torn.length)])
    .concat(torn.slice(-2));
  const rigs = [...sample, rig.flash].map((flash) => new Rig(flash, build));
  t.deepEqual(new Set(rigs.map((cut) => cut.reboot())), new Set([OLD_LINE, NEW_DATA_LINE]));
  await push(rigs[3].port(), build);
  t.is(rigs[3].reboot(), NEW_DATA_LINE);
});

test('power cuts in a push of code leave the old game, none or the new, never a mixture', async (t) => {
  const [rig, build] = [await board(), await buildOf(NEW_CODE)];
  const torn = await rig.tornFlashes(() => push(rig.port(), build));
  const first = torn.findIndex((flash) => flash[0x100000] !== DAMAGED_TEXT.charCodeAt(0));
  const sample = [
    ...torn.slice(first - 1, first + 3),
    torn[(first + torn.length) >> 1],
    ...torn.slice(-2),
    rig.flash,
  ];
  const left = sample.map((flash) => new Rig(flash, build).reboot());
  t.deepEqual(new Set(left), new Set([OLD_LINE, 'no game', NEW_CODE_LINE]));
});

for (const [what, spoil] of Object.entries({
  'a letter of the data': (text: string) =>
    text.replace(/(','.{9})(.)/, (_, head, letter) => head + (letter === 'A' ? 'B' : 'A')),
  'Ctrl+D, which resets the interpreter': (text: string) => text.replace(/(',').(.)/, '$1\x04$2'),
  'the end of a line': (text: string) => text.replace('\r', ' '),
})) {
  test(`a push comes through a corrupted byte: ${what}`, async (t) => {
    const rig = await board();
    const port = spoiling(rig, '["write"', spoil);
    t.like(await push(port, await buildOf(NEW_DATA), { limitMs: 1500 }), { files: ['a.txt', 'b.txt'] });
    t.is(port.written.filter((text) => text.startsWith('.flash -s')).length, 2);
    t.is(rig.reboot(), NEW_DATA_LINE);
  });
}

test('a push of code comes through a corrupted command to reset', async (t) => {
  const rig = await board();
  const port = rig.port();
  port.alter = (text) => {
    if (text !== '.reset\r') return text;
    port.alter = (later) => later;
    return '.ruset\r';
  };
  t.like(await push(port, await buildOf(NEW_CODE)), { code: true, status: { state: 'running' } });
  t.is(rig.reboot(), NEW_CODE_LINE);
});

test('a file that differs once it is on the disk is caught by its checksum', async (t) => {
  const rig = await board();
  await push(rig.port(), rig.build);
  // The part of a.txt that the board copies from its own pack has rotted.
  rig.flash[Buffer.from(rig.flash.buffer).indexOf(OLD['a.txt']) + 500] ^= 1;
  const lines: string[] = [];
  await push(rig.port(), await buildOf(NEW_DATA), { onLine: (line) => lines.push(line) });
  t.deepEqual(lines, [NEW_DATA_LINE]);
  t.true(Buffer.from(rig.flash.buffer).includes(NEW_DATA['a.txt'], 0x180000));
});

test('a full disk leaves the old game running and nothing of the new; with room, the next push works', async (t) => {
  const [rig, build] = [await board(), await buildOf(NEW_DATA)];
  // Folders take two blocks each at the price of one erase. This leaves room for one file.
  await rig.withAgent(async (agent) => {
    await agent.makeFolder('/games/rig');
    for (let count = 0; count < 57; count++) await agent.call(['mkdir', `/f${count}`]);
    await agent.write('/spare', new Uint8Array(9000), 'spare');
  });
  const lines: string[] = [];
  await t.throwsAsync(push(rig.port(), build, { onLine: (line) => lines.push(line) }), {
    message: /disk is full/,
  });
  t.deepEqual(lines, [OLD_LINE]);
  await rig.withAgent(async (agent) => {
    t.deepEqual(await listFiles(agent, ['games']), []);
    await removeFiles(agent, ['spare'], false);
  });
  await push(rig.port(), build);
  t.is(rig.reboot(), NEW_DATA_LINE);
});

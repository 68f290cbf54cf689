import test from 'ava';
import fc from 'fast-check';
import { MachinePort } from '../../../tools/device/driver/machine-port.ts';
import { Simulator } from '../../../host-sim/simulator/simulator.ts';
import { Agent } from '../../../tools/device/agent.ts';
import { checksum, CHECKSUM_SOURCE, keyOf } from '../../../tools/device/checksum.ts';
import { consoleDecoder } from '../../../host-sim/console/console-text.ts';
import { piecesOf } from '../../../tools/device/delta.ts';
import { LooseFiles } from '../../../tools/device/loose-files.ts';
import { Garbled, MachineError } from '../../../tools/device/port.ts';
import { Repl } from '../../../tools/device/repl.ts';
import { readBoard } from '../../../tools/bundle/board/board-file.ts';
import agentTarget from '../../fuzz/targets/agent.ts';
import { erasedFlash } from '../../../tools/uf2/uf2.ts';
import { FaultyPort } from './rig.ts';

const bytes = (maxLength: number) => fc.uint8Array({ maxLength, size: 'max' });

test("the board's checksum is the host's, and stored names keep their form", (t) => {
  const onBoard = eval(CHECKSUM_SOURCE);
  fc.assert(
    fc.property(bytes(300), (data) => onBoard(data, 1) === checksum(data)),
    { seed: 1 },
  );
  t.is(keyOf(Uint8Array.of(1, 0, 0, 0, 2)), `5-${(65_600 * 65_599 + 2).toString(16)}`);
});

test('the pieces of a file make it up, and a small edit sends little', (t) => {
  const edit = fc.property(
    bytes(4000),
    bytes(50),
    fc.nat(4000),
    fc.nat(300),
    (base, inserted, at, removed) => {
      const content = Buffer.concat([base.subarray(0, at), inserted, base.subarray(at + removed)]);
      const pieces = piecesOf(content, base, 100);
      const parts = pieces.map(({ start, end, baseStart }) =>
        baseStart === undefined
          ? content.subarray(start, end)
          : base.subarray(baseStart, baseStart + end - start),
      );
      const sent = pieces
        .filter(({ baseStart }) => baseStart === undefined)
        .map(({ start, end }) => end - start);
      return (
        Buffer.concat(parts).equals(content) &&
        sent.every((size) => size <= 100) &&
        sent.reduce((a, b) => a + b, 0) <= 50 + 4 * 128
      );
    },
  );
  t.notThrows(() => fc.assert(edit, { seed: 1 }));
});

test('accents and emoji from the console come out whole, wherever USB cuts them', (t) => {
  const printed = Buffer.concat([
    Buffer.from('žluť 힣'),
    Buffer.from('eda0bdedb880', 'hex'),
    Buffer.from('!'),
  ]);
  for (let cut = 0; cut <= printed.length; cut++) {
    const decode = consoleDecoder();
    t.is(decode(printed.subarray(0, cut)) + decode(printed.subarray(cut)), 'žluť 힣😀!');
  }
});

const SETS = ['old', 'new'].map(
  (word) => new Map(['a', 'b'].map((name) => [name, Buffer.from(`${word} ${name} `.repeat(120))])),
);

async function agentAt(port: MachinePort) {
  const repl = new Repl(port, 200);
  await repl.connect();
  return Agent.start(repl);
}

async function place(port: MachinePort, set: number) {
  const loose = await LooseFiles.open(await agentAt(port), 'game', 'hash');
  await loose.stage(SETS[set]);
  await loose.commit();
}

/** Which set is in force and whole, or -1. */
async function inForce(machine: Simulator) {
  const agent = await agentAt(new MachinePort(machine));
  const held: string[] = [];
  for (const key of (await LooseFiles.open(agent, 'game', 'hash')).listed.values()) {
    held.push(String(await agent.read(`/games/game/${key}`, (await agent.size(`/games/game/${key}`))!)));
  }
  return SETS.findIndex((set) => [...set.values()].join() === held.join());
}

test('a cable pulled, or a byte corrupted, in any line leaves one whole set, and the next copy works', async (t) => {
  const machine = new Simulator({ flash: erasedFlash(), board: readBoard() });
  await place(new MachinePort(machine), 0);
  const whole = new FaultyPort(machine);
  await place(whole, 1);
  const left = new Set<number>();
  for (const [index, line] of whole.written.entries()) {
    for (const share of [undefined, 0.35 + 0.1 * (index % 3)]) {
      await place(new MachinePort(machine), 0);
      const port = new FaultyPort(machine);
      const at = Math.floor((share ?? 0) * line.length);
      const flip = (text: string) =>
        text.slice(0, at) + String.fromCharCode(text.charCodeAt(at) ^ 1) + text.slice(at + 1);
      if (share) port.alter = (text) => (port.written.length === index + 1 ? flip(text) : text);
      await place(share ? port : port.pullAt(index), 1).catch((error) =>
        t.true(error instanceof MachineError, String(error)),
      );
      left.add(await inForce(machine));
      await place(new MachinePort(machine), 1);
      t.is(await inForce(machine), 1);
    }
  }
  t.deepEqual(left, new Set([0, 1]));
});

test('a corrupted answer is refused', async (t) => {
  const machine = new Simulator({ flash: erasedFlash(), board: readBoard() });
  const agent = await agentAt(new MachinePort(machine));
  await agent.write('/a', Buffer.alloc(30), 'a');
  const listen = machine.onSerial;
  machine.onSerial = (text) => listen(text.replace('AAAA', 'AABA'));
  await t.throwsAsync(agent.read('/a', 30), { instanceOf: Garbled });
});

test('an answer that has lost its kind or its bytes is garbled, though its sum fits', async (t) => {
  const [corpus] = agentTarget.corpus();
  const whole = `["QQ==",${checksum(Buffer.from('A'))}]`;
  t.true(await agentTarget.run(corpus));
  for (const answer of [whole, '["",0,0]', '["",1,1]'])
    t.false(await agentTarget.run(Buffer.from(String(corpus).replace(/\[".*?\]/, answer))), answer);
});

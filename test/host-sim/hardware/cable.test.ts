import test from 'ava';
import { Emulator } from '../../../host-sim/emulator/emulator.ts';
import { Cable } from '../../../host-sim/hardware/cable.ts';
import { MachinePort } from '../../../tools/device/driver/machine-port.ts';
import { Simulator } from '../../../host-sim/simulator/simulator.ts';
import { BACK_ENDS, testOn } from '../../../tools/testing/index.ts';
import { Repl } from '../../../tools/device/repl.ts';
import { readBoard } from '../../../tools/bundle/board/board-file.ts';
import { requireFirmware } from '../../../tools/uf2/firmware.ts';
import { erasedFlash, uf2ToFlash } from '../../../tools/uf2/uf2.ts';

// Every case runs on the shim and on Kaluma itself.

const OPEN = `var UART = require('uart').UART, got = [], uart = new UART(0, { bufferSize: 256 });
  uart.on('data', (bytes) => got.push(...bytes));
  var thrown = (work) => { try { work() } catch (e) { return e.errno || e.name } }; 0`;

for (const on of BACK_ENDS) {
  let shared: ReturnType<typeof connect> | undefined;
  const connect = async () => {
    const board = readBoard();
    const machines = [0, 1].map(() =>
      on === 'sim'
        ? new Simulator({ flash: erasedFlash(), board })
        : new Emulator({ flash: uf2ToFlash(requireFirmware()), board }),
    );
    const [near, far] = machines.map((machine) => new Repl(new MachinePort(machine), 10_000));
    for (const repl of [near, far]) await repl.connect().then(() => repl.evaluate(OPEN));
    const cable = new Cable([machines[0], machines[1]]);
    /** What has reached the far end of what `code` sends. */
    const carry = async (code: string) => {
      await near.evaluate(code);
      cable.runUntil(() => false, 30);
      return far.evaluate<number[]>('got.splice(0)');
    };
    return { near, cable, carry };
  };
  const serial = testOn(on, test.serial);

  serial('a cable carries text, and the whole buffer of a view', async (t) => {
    const { carry } = await (shared ??= connect());
    t.deepEqual(await carry(`uart.write('A\\xff')`), [65, 255]);
    t.deepEqual(await carry('uart.write(new Uint8Array([1, 2, 3]).subarray(1, 2))'), [1, 2, 3]);
  });

  serial('a write returns when all but a FIFO of bytes have left, at 115,200 baud', async (t) => {
    const { near, carry } = await (shared ??= connect());
    const got = await carry(
      `var text = 'x'.repeat(233), start = micros(); uart.write(text); var took = micros() - start`,
    );
    const wireMicros = 200 * 86.8;
    const took = await near.evaluate<number>('took');
    t.true(took > wireMicros && took < wireMicros + 1500, `${took} µs`);
    t.is(got.length, 233);
  });

  serial('an unplugged cable carries nothing, and a disturbed one what it is told to', async (t) => {
    const { cable, carry } = await (shared ??= connect());
    cable.unplug();
    t.deepEqual(await carry(`uart.write('A')`), []);
    cable.plug();
    cable.disturb = (byte) => (byte === 65 ? [] : [byte, byte + 1]);
    t.deepEqual(await carry(`uart.write('AB')`), [66, 67]);
    cable.disturb = (byte) => [byte];
  });

  serial('a UART refuses a second opening, wrong pins, wrong data and use after closing', async (t) => {
    const { near, carry } = await (shared ??= connect());
    const errors = await near.evaluate(`[thrown(() => new UART(0)), thrown(() => new UART(1, { tx: 0 })),
      thrown(() => uart.write(5)), (uart.close(), thrown(() => uart.write('x')))]`);
    t.deepEqual(errors, [-145, -145, 'TypeError', 'ReferenceError']);
    t.deepEqual(await carry(`new UART(1).write('x')`), []);
    // Closing gave no pin back.
    t.deepEqual(await carry(`new UART(0, { tx: 12, rx: 13 }).write('x')`), [120]);
  });
}

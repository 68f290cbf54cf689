import test from 'ava';
import { Emulator } from '../../../host-sim/emulator/emulator.ts';
import { Simulator } from '../../../host-sim/simulator/simulator.ts';
import { BACK_ENDS, testOn } from '../../../tools/testing/index.ts';
import { MachinePort } from '../../../tools/device/driver/machine-port.ts';
import { Repl } from '../../../tools/device/repl.ts';
import { readBoard } from '../../../tools/bundle/board/board-file.ts';
import { requireFirmware } from '../../../tools/uf2/firmware.ts';
import { erasedFlash, uf2ToFlash } from '../../../tools/uf2/uf2.ts';

// Every case runs on the shims and on Kaluma itself, so the shims cannot drift from the real thing.

const PRELUDE = `var fs = require('fs'), SPI = require('spi').SPI, list = (bytes) => Array.from(bytes);
  var thrown = (work) => { try { work() } catch (e) { return e.errno || e.name + ': ' + e.message } };`;

/** A title, the body of a function, and what it returns. */
const CASES: [string, string, unknown][] = [
  ['global is the global object', 'global.marker = 5; return [marker, global.global === global]', [5, true]],
  [
    'the pin constants have their values',
    'return [LOW, HIGH, INPUT, OUTPUT, INPUT_PULLUP, INPUT_PULLDOWN]',
    [0, 1, 0, 1, 2, 3],
  ],
  [
    'an output reads back what was written or toggled',
    `pinMode(0, OUTPUT); digitalWrite(0, HIGH); var high = digitalRead(0);
     digitalToggle(0); return [high, digitalRead(0)]`,
    [1, 0],
  ],
  [
    'a list of pins takes the bits of a value, the last pin the lowest',
    'pinMode([0, 1], OUTPUT); digitalWrite([0, 1], 2); return [digitalRead(0), digitalRead(1)]',
    [1, 0],
  ],
  [
    'a boolean is no level, and undefined is no missing argument',
    'return [thrown(() => digitalWrite(0, true)), thrown(() => digitalWrite(0, undefined))]',
    Array(2).fill('TypeError: "value" argument must be a number'),
  ],
  [
    'a pin that does not exist is a system error',
    'return [thrown(() => pinMode(30, OUTPUT)), thrown(() => digitalRead(31)), thrown(() => analogRead(25))]',
    [-140, -140, -140],
  ],
  [
    'analogRead gives a fraction and takes a millisecond',
    'var at = micros(), value = analogRead(30); return [value >= 0 && value < 1, micros() - at >= 1000]',
    [true, true],
  ],
  [
    'the delays move both clocks',
    `var ms = millis(), us = micros(); delay(20); delayMicroseconds(5000);
     return [millis() - ms, (micros() - us) / 1000].map((passed) => passed >= 25 && passed < 28)`,
    [true, true],
  ],
  ['a loop that waits on the clock ends', 'var end = millis() + 3; while (millis() < end); return 1', 1],
  [
    'a timer needs its delay, and clearing one needs a number',
    'return [thrown(() => setTimeout(() => {})), thrown(() => clearInterval(undefined))]',
    ['TypeError: "delay" argument must be a number', 'TypeError: "id" argument must be a number'],
  ],
  [
    'text is encoded as UTF-8, or as Latin-1 under the name ascii',
    `return [list(new TextEncoder().encode('é€')), list(new TextEncoder('ascii').encode('é€'))]`,
    [
      [0xc3, 0xa9, 0xe2, 0x82, 0xac],
      [0xe9, 0],
    ],
  ],
  [
    'TextDecoder honours a view, and keeps a byte order mark',
    `var bytes = new TextEncoder().encode('a\\ufeffž😀z');
     return new TextDecoder().decode(bytes.subarray(1, bytes.length - 1))`,
    '\ufeffž😀',
  ],
  [
    'TextDecoder does not validate: a lead byte swallows the letter after it',
    'return new TextDecoder().decode(new Uint8Array([0xc3, 0x61, 0x62])).split("").map((c) => c.charCodeAt(0))',
    [0xe1, 0x62],
  ],
  [
    'TextDecoder takes only bytes, in an encoding that it knows',
    `return [thrown(() => new TextDecoder().decode(new ArrayBuffer(1))),
      thrown(() => new TextDecoder('utf8').decode(new Uint8Array(1)))]`,
    ['Error: input must be Uint8Array.', 'Error: Unsupported encoding.'],
  ],
  [
    'btoa takes a view or a string, breaks its lines at 72, and gives nothing for nothing',
    `return [btoa(new Uint8Array([1, 255, 2]).subarray(1, 2)), btoa('hi'), btoa(new Uint8Array(54)),
      btoa(new Uint8Array(55)), btoa('') === undefined]`,
    ['/w==', 'aGk=', 'A'.repeat(72), `${'A'.repeat(72)}\nAA==`, true],
  ],
  [
    'atob gives bytes, skips line breaks, and gives nothing without its padding',
    `return [atob('aGk=') instanceof Uint8Array, list(atob('aG\\nk=')), atob('aGk') === undefined]`,
    [true, [104, 105], true],
  ],
  [
    'an unknown module is an error, and an unknown binding is nothing',
    `return [thrown(() => require('os')), process.binding('os') === undefined]`,
    ['Error: Failed to load module: os', true],
  ],
  [
    "the host's globals are absent",
    `return ['window', 'Buffer', 'fetch', 'performance', 'structuredClone', 'queueMicrotask', 'URL',
      'WebAssembly', 'Intl', 'WeakRef', 'Atomics'].filter((name) => name in global).concat(typeof [].at)`,
    ['undefined'],
  ],
  [
    'spi.send sends the whole buffer behind a view',
    `var spi = new SPI(1, { miso: -1 }), sent = spi.send(new Uint8Array(8).subarray(2, 4));
     spi.close(); return [sent, thrown(() => spi.send('a'))]`,
    [8, 'ReferenceError: SPI bus is not initialized.'],
  ],
  [
    'a bus refuses pins that are not its own, and being opened twice',
    `var wrong = [{ sck: 18 }, { mosi: 19 }].map((pins) => thrown(() => new SPI(1, pins)));
     var spi = new SPI(1, { miso: -1 }); wrong.push(thrown(() => new SPI(1))); spi.close(); return wrong`,
    [-145, -145, -145],
  ],
  [
    'only mode w creates a file',
    `return ['r', 'r+', 'w+', 'wx', 'a', 'a+'].map((flags) => thrown(() => fs.open('/absent', flags)))`,
    Array(6).fill(-2),
  ],
  [
    'writeFile and read ignore where a view starts, and read has an offset of its own',
    `fs.writeFile('/view', new Uint8Array([1, 2, 3, 4]).subarray(2));
     var into = new Uint8Array(5), fd = fs.open('/view', 'r');
     var counts = [fs.read(fd, into.subarray(3)), fs.read(fd, into, 4, 9, 1), fs.read(fd, into)];
     fs.close(fd); return [list(into), counts]`,
    [
      [1, 2, 0, 0, 2],
      [2, 1, 0],
    ],
  ],
  [
    'a write takes effect when its file is closed',
    `fs.writeFile('/late', new Uint8Array([1, 2])); var fd = fs.open('/late', 'r+');
     fs.write(fd, new Uint8Array([7, 8]), 0, 2, 1); var before = list(fs.readFile('/late'));
     fs.close(fd); return [before, list(fs.readFile('/late')), thrown(() => fs.close(fd))]`,
    [[1, 2], [1, 7, 8], -9],
  ],
  [
    'rename replaces its target',
    `fs.writeFile('/old', new Uint8Array([1])); fs.writeFile('/new', new Uint8Array([2]));
     fs.rename('/new', '/old'); return [list(fs.readFile('/old')), fs.exists('/new')]`,
    [[2], false],
  ],
  [
    'folders are made one at a time, listed, and removed only when empty',
    `var early = thrown(() => fs.mkdir('/a/b')); fs.mkdir('/a'); fs.writeFile('/a/f', new Uint8Array(3));
     var seen = [early, thrown(() => fs.mkdir('/a')), thrown(() => fs.rmdir('/a')), thrown(() => fs.open('/a')),
       fs.readdir('/a'), fs.stat('/a').isDirectory(), fs.stat('/a/f').size, fs.exists('/a/f/g')];
     fs.unlink('/a/f'); fs.rm('/a'); return seen.concat(fs.exists('/a'))`,
    [-2, -17, -39, -21, ['f'], true, 3, false, false],
  ],
  [
    'a system error is an Error with a message',
    `try { fs.stat('/absent') } catch (e) { return [e instanceof Error, e instanceof SystemError, '' + e] }`,
    [true, true, 'Error: No such file or directory'],
  ],
];

/** A title, code, and the lines that it prints at once or soon after. */
const PRINTING_CASES: [string, string, string[]][] = [
  [
    'console.log and console.error lay values out alike',
    `console.log('a', 1, null, { b: ['c', { d: 1 }], e: () => {} }); console.error(new Uint8Array(1), new Error('f'))`,
    ['a 1 null {', '  b: [', "    'c',", '    [Object]', '  ],', '  e: [Function]', '}'].concat([
      'Uint8Array [',
      '  0',
      '] Error: f',
    ]),
  ],
  [
    'timers fire in order of time, and not once cleared',
    `setTimeout(() => console.log('late'), 200); setTimeout(() => console.log('early'), 100);
     clearTimeout(setTimeout(() => console.log('never'), 0));
     var count = 0, id = setInterval(() => { console.log(++count); if (count === 2) clearInterval(id) }, 0)`,
    ['1', '2', 'early', 'late'],
  ],
  [
    'an exception in a timer cancels that timer and no other',
    `setInterval(() => { throw 'boom' }, 0); setTimeout(() => console.log('alive'), 100)`,
    ['boom', 'alive'],
  ],
  [
    'promise jobs run before the next timer',
    `setTimeout(() => console.log('timer'), 0); (async () => { await 0; console.log('job') })()`,
    ['job', 'timer'],
  ],
];

for (const on of BACK_ENDS) {
  const printed: string[] = [];
  let shared: Promise<Repl> | undefined;
  const connect = async () => {
    const board = readBoard();
    const machine =
      on === 'sim'
        ? new Simulator({ flash: erasedFlash(), board })
        : new Emulator({ flash: uf2ToFlash(requireFirmware()), board });
    const repl = new Repl(new MachinePort(machine), 10_000, (line) => printed.push(line));
    await repl.connect();
    await repl.evaluate(PRELUDE);
    return repl;
  };
  const serial = testOn(on, test.serial);

  for (const [title, body, expected] of CASES) {
    serial(title, async (t) => {
      const repl = await (shared ??= connect());
      t.deepEqual(await repl.evaluate(`(function () { ${body} })()`), expected);
    });
  }
  for (const [title, code, expected] of PRINTING_CASES) {
    serial(title, async (t) => {
      const repl = await (shared ??= connect());
      printed.length = 0;
      await repl.evaluate(code);
      await repl.waitUntil(() => false, 300);
      t.deepEqual(printed, expected);
    });
  }
}

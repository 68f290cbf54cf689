// Spoils a push on the emulator at every point: a power cut in each flash operation, and a pulled cable and a corrupted
// byte in each line. `--code` does so for a push of code, and `--every N` takes only each Nth point. It exits with 1 if
// a fault leaves anything but the old game or the new one (or, for code, none), or if the next push fails.
import { parseArgs } from 'node:util';
import { createNoise } from '../../host-sim/emulator/noise.ts';
import {
  buildOf,
  NEW_CODE,
  NEW_CODE_LINE,
  NEW_DATA,
  NEW_DATA_LINE,
  OLD,
  OLD_LINE,
  Rig,
} from '../tools/device/rig.ts';
import { push } from '../../tools/device/push.ts';
import { Fault } from '../../tools/base/fault.ts';

const { values } = parseArgs({
  options: { code: { type: 'boolean' }, every: { type: 'string', default: '1' } },
});
const isChosen = (index: number): boolean => index % Number(values.every) === 0;
const [files, newLine] = values.code ? [NEW_CODE, NEW_CODE_LINE] : [NEW_DATA, NEW_DATA_LINE];
const allowed = [OLD_LINE, newLine, ...(values.code ? ['no game'] : [])];
const LIMIT_MS = 3000;

const flashed = await Rig.flashed(await buildOf(OLD));
const build = await buildOf(files);
const noise = createNoise(1);
let [tried, failures] = [0, 0];

async function judge(fault: string, rig: Rig): Promise<void> {
  const left = new Rig(rig.flash.slice(), build).reboot();
  let next = '';
  await push(rig.port(), build, { onLine: (line) => (next = line) }).catch((error) => (next = String(error)));
  const isSound = allowed.includes(left) && next === newLine;
  console.log(`${isSound ? 'ok' : 'FAILED'}: ${fault} left "${left}"; the next push gave "${next}"`);
  tried++;
  if (!isSound) failures++;
}

const whole = flashed.copy();
const wholePort = whole.port();
for (const [index, flash] of (await whole.tornFlashes(() => push(wholePort, build), isChosen)).entries()) {
  await judge(`power cut ${index}`, new Rig(flash, build));
}
for (const index of [...wholePort.written.keys()].filter(isChosen)) {
  for (const fault of ['a pulled cable', 'a corrupted byte']) {
    const rig = flashed.copy();
    const port = rig.port();
    if (fault === 'a pulled cable') port.pullAt(index);
    else port.alter = (text) => (port.written.length === index + 1 ? corrupted(text) : text);
    await push(port, build, { limitMs: LIMIT_MS }).catch((error) => {
      if (!(error instanceof Fault)) throw error;
    });
    await judge(`${fault} in line ${index}`, rig);
  }
}
console.log(`${tried} emulated faults: ${failures} failed`);
process.exitCode = failures ? 1 : 0;

function corrupted(text: string): string {
  const at = noise() % text.length;
  return (
    text.slice(0, at) + String.fromCharCode(text.charCodeAt(at) ^ (1 << (noise() % 8))) + text.slice(at + 1)
  );
}

// Plays games/quest from its title to its ending on the simulator and on the emulator, and compares every frame.
// It exits with 1 at the first that differs, if the game does not end, or if it ends short of heap.
import { compareBackEnds, LEAST_HEAP_BYTES, TICKS } from '../games/quest-film.ts';

const { emulated, difference } = await compareBackEnds(TICKS);
const ended = emulated.console.some((line) => line.startsWith('The beacons are lit!'));
const { heap } = await emulated.memory();
console.log(emulated.console.join('\n'));
console.log(`Free at the end: ${heap?.freeBytes} bytes`);
if (difference || !ended) {
  console.log(`FAILED: ${difference ?? 'the playthrough does not reach the ending'}`);
  process.exitCode = 1;
} else if (heap!.freeBytes < LEAST_HEAP_BYTES) {
  console.log(`FAILED: under ${LEAST_HEAP_BYTES} bytes of heap are free`);
  process.exitCode = 1;
} else {
  console.log(`All ${TICKS + 1} frames are the same on the simulator and the emulator`);
}

// Reads games/caravan from its title to an end on the simulator and on the emulator, and compares every frame. Then it
// reads it again and again, for the heap. It exits with 1 if a frame differs, a reading does not end, or heap is lost.
import { compareBackEnds, readCaravan, readOn } from '../games/caravan-film.ts';
import { mean } from '../bench/measure.ts';

const READ_AGAIN = 'a -*3';
const READINGS = 8;
/** From the first half of them to the second, on average. The opening's random cards move it by some hundreds. */
const MOST_LOSS_BYTES = 1024;

async function soak(): Promise<string | undefined> {
  const first = await readCaravan();
  const { emulated, difference } = await compareBackEnds(first.moves);
  if (difference) return difference;
  console.log(`All ${emulated.frame + 1} frames are the same on the simulator and the emulator`);

  const freeBytes: number[] = [];
  for (let reading = first; freeBytes.length < READINGS;) {
    if (!reading.ended) return 'a reading does not reach an end';
    for (const game of [first.game, emulated]) await game.play(READ_AGAIN);
    freeBytes.push((await emulated.memory()).heap!.freeBytes);
    console.log(`After reading ${freeBytes.length}: ${freeBytes.at(-1)} bytes of heap free`);
    if (freeBytes.length === READINGS) break;
    reading = await readOn(first.game);
    await emulated.play(reading.moves.join(' '));
  }
  const lostBytes = mean(freeBytes.slice(0, READINGS / 2)) - mean(freeBytes.slice(READINGS / 2));
  return lostBytes > MOST_LOSS_BYTES ? `${lostBytes} bytes of heap were lost` : undefined;
}

const failure = await soak();
if (failure) {
  console.log(`FAILED: ${failure}`);
  process.exitCode = 1;
}

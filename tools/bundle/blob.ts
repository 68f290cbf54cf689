import type { Board } from '../../runtime/core/board/board.ts';
import type { BuildConfig } from '../../runtime/core/board/build-config.ts';
import { Fault } from '../base/fault.ts';
import { asciiJson } from '../../host-sim/console/ascii-json.ts';
import { boardConfig } from './board/board-config.ts';

/** JerryScript's whole heap in the Kaluma image. */
export const HEAP_BYTES = 184_312;
/** What Kaluma uses at boot, `fs` included, plus `spi` with one bus open (0.9 kB on the emulator). */
export const KALUMA_HEAP_BYTES = 12_512 + 1_024;
/** The smallest arena that holds a screenful of tiles and a few sprites. */
const MIN_ARENA_BYTES = 8 * 1024;

/** The objects of the functions and classes. */
export const CODE_HEAP_BYTES = 28 * 1024;
const USES_UART = /require\(["'`]uart["'`]\)/;
/** Time for the pull-up to charge the button's line. */
const PULL_UP_SETTLING_MICROS = 50;

/** What the blob prints instead of starting the game when X is held at boot. */
export const WAITING_MESSAGE = 'picogame: waiting (X was held at boot)';

/** The statement with which a blob starts its game at an ordinary boot. */
export const START_CALL = 'picogame.start({});';

/** What a project fixes for its blob. */
export type GameSettings = Pick<BuildConfig, 'id' | 'sceneName' | 'reserveBytes' | 'shipment' | 'lines'>;

/** Makes a bundle into Kaluma's program for `board`. The arena gets all the heap that is left. */
export function makeBlob(
  bundle: string,
  board: Board,
  game: GameSettings,
): { blob: string; config: BuildConfig } {
  const draft = configFor(board, game, HEAP_BYTES, USES_UART.test(bundle));
  const codeBytes = CODE_HEAP_BYTES;
  const freeBytes = HEAP_BYTES - KALUMA_HEAP_BYTES - codeBytes - game.reserveBytes;
  if (freeBytes < MIN_ARENA_BYTES) {
    throw new Fault(
      `the game needs ${MIN_ARENA_BYTES - freeBytes} bytes more RAM than the board has: its code takes ` +
        `${codeBytes} and its reserve ${game.reserveBytes}; lower "reserve", or move data from code into files`,
    );
  }
  const config = { ...draft, arenaBytes: freeBytes - (freeBytes % 8) };
  return { blob: wrap(bundle, config, board), config };
}

function configFor(
  board: Board,
  { id, sceneName, reserveBytes, shipment, lines }: GameSettings,
  arenaBytes: number,
  usesUart: boolean,
): BuildConfig {
  return {
    id,
    sceneName,
    shipment,
    lines,
    arenaBytes,
    reserveBytes,
    ...boardConfig(board),
    ...(usesUart && board.link && { link: [board.link.uart, board.link.tx, board.link.rx] }),
  };
}

/**
 * `start` removes itself, so that a game starts once. The bundle starts on the first line, as its `LineTable` has it.
 * Holding X at boot leaves the board at the REPL whatever the game does, and lets a tool call `start`.
 */
function wrap(bundle: string, config: BuildConfig, board: Board): string {
  const hook =
    '"use strict";global.picogame={start:PICOGAME_START=>{delete picogame.start;' +
    `var PICOGAME_CONFIG=${asciiJson(config)};` +
    `try{${bundle}}catch(e){if(!picogame.fail)throw e;picogame.fail(e)}}};`;
  const { x } = board.buttons;
  if (x === undefined) return hook + START_CALL;
  return (
    `${hook}pinMode(${x},INPUT_PULLUP);delayMicroseconds(${PULL_UP_SETTLING_MICROS});` +
    `if(digitalRead(${x}))${START_CALL}else console.log(${asciiJson(WAITING_MESSAGE)});`
  );
}

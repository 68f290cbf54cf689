import { COLMOD, CONTROLLERS, initCommands } from '../../../host-sim/hardware/panel-models.ts';
import type { Board } from '../../../runtime/core/board/board.ts';
import type { Place, Problem } from '../../base/fault.ts';

/** The low digit of command 3A's byte for 12 bits a pixel. The high one is for a parallel interface. */
const TWELVE_BITS = 3;

/**
 * A board as a game drives it. `rgb444` is where the game asks for 12-bit colour, if it does. A controller
 * that has no such mode stays at 16 bits, so that one project builds for every board.
 */
export function withColorMode(
  board: Board,
  rgb444: Place | undefined,
): { board: Board; warnings: Problem[] } {
  const { panel } = board;
  if (!rgb444) return { board, warnings: [] };
  if (CONTROLLERS[panel.controller].bitsPerPixel[TWELVE_BITS] !== 12) {
    const message =
      `the ${panel.controller.toUpperCase()} of the ${board.name} has no 12-bit colour, so there the game has ` +
      '16 bits and a whole screen takes a third longer; check that it is still fast enough';
    return { board, warnings: [{ ...rgb444, message }] };
  }
  const init = initCommands(panel).map(([command], index) =>
    command === COLMOD ? panel.init[index].replace(/(?<=^.. .)./, `${TWELVE_BITS}`) : panel.init[index],
  );
  return { board: { ...board, panel: { ...panel, init, rgb444: true } }, warnings: [] };
}

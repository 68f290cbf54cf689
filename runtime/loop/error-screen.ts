import { screen } from '../core/board/wrapper.ts';
import { kernel } from '../core/kernel/arena.ts';
import { allocate, free } from '../core/kernel/heap.ts';
import { Op } from '../core/kernel/layout.ts';
import { Label } from '../scene/label.ts';
import { Scene } from '../scene/scene.ts';
import { showFrame, stopLoop } from './loop.ts';
import { report } from '../core/report.ts';
import { messageOf, trace } from './trace.ts';

const enum Layout {
  Margin = 6,
  GlyphWidth = 6,
  MaxCharacters = 300,
  /** A scene, a label and that many characters of three bytes. */
  Bytes = 1200,
}

function errorText(message: string, place: string): string {
  const columns = Math.floor((screen.width - 2 * Layout.Margin) / Layout.GlyphWidth);
  const lines = `${message}\n${place}`
    .slice(0, Layout.MaxCharacters)
    .match(RegExp(`.{1,${columns}}( |$)|.{${columns}}`, 'gm'));
  return `The game stopped.\n\n${(lines || []).join('\n')}`;
}

function drawError(text: string): void {
  new Label(new Scene(0x500000), text, { x: Layout.Margin, y: Layout.Margin });
  showFrame();
  kernel(Op.Finish);
}

/** Sets room aside, since a full arena is one of the errors, and gives the function that is `Hook.fail`. */
export function prepareErrorScreen(): (error: unknown) => void {
  let spare = allocate(Layout.Bytes, 'the error screen');
  return (error) => {
    const message = messageOf(error);
    if (spare) {
      stopLoop();
      // The text comes first, since the engine would borrow a free block to make it.
      const text = errorText(message, trace(error));
      free(spare);
      spare = 0;
      try {
        drawError(text);
      } catch {
        // With no room even for that, the game's own error must still be reported.
      }
    }
    report(`error: ${message}`);
  };
}

// The foot of the panel while a dialog shows, laid out as `runtime/story/dialog.ts` does it. A test compares the two.
import { Canvas, to565 } from '../../../host-sim/reference-kernel/canvas.ts';
import { wrapText } from '../../../runtime/ui/wrap.ts';
import { GLYPH, text } from './kernel-drawing.ts';

const ROWS = 3;
const MARGIN = 4;
const PADDING = 8;
const WHITE = 0xffffff;

/** A picture for each page of a dialog, over `background`. With `choices` it is a question. */
export function dialogPages(
  lines: string[],
  screenWidth: number,
  background: number,
  choices?: string[],
): Canvas[] {
  const width = screenWidth - 2 * MARGIN;
  const height = (GLYPH[1] + 2) * ROWS + PADDING;
  const top = MARGIN + GLYPH[1];
  const rows = wrapText(lines.join('\n'), (width - 2 * PADDING) / GLYPH[0]);
  const room = width / GLYPH[0] / 2 - 5;
  const count = Math.ceil(rows.length / ROWS);
  return Array.from({ length: count }, (_, page) => {
    const canvas = new Canvas(0, 0, screenWidth, top + height + MARGIN);
    canvas.pixels.fill(to565(background));
    canvas.paint(MARGIN, top, width, height, 0, () => to565(WHITE));
    canvas.paint(MARGIN + 1, top + 1, width - 2, height - 2, 0, () => 0);
    text(
      canvas,
      rows.slice(page * ROWS, (page + 1) * ROWS).join('\n'),
      [MARGIN + PADDING, top + ROWS + PADDING / 2],
      WHITE,
    );
    const asked = choices && [
      ` B ${(choices[1] || 'No').slice(0, room)} `,
      ` A ${(choices[0] || 'Yes').slice(0, room)} `,
    ];
    let edge = MARGIN + width;
    for (const tab of page < count - 1 ? [' A >> '] : (asked ?? [' A ']))
      text(canvas, tab, [(edge -= (tab.length + 1) * GLYPH[0]), MARGIN], 0, WHITE);
    return canvas;
  });
}

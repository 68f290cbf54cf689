import { screen } from '../core/board/wrapper.ts';
import { buttons } from '../core/input/buttons.ts';
import { pointer } from '../core/input/pointer.ts';
import type { Color } from '../scene/color.ts';
import type { Font } from '../scene/font.ts';
import { Label } from '../scene/label.ts';
import { Rectangle } from '../scene/rectangle.ts';
import type { Director } from './director.ts';
import { StoryZ } from './fade.ts';
import { wrapText } from '../ui/wrap.ts';

/** How dialogs look. */
export interface DialogStyle {
  /** By default the `Game`'s, once there is a `Story`. */
  font?: Font;
  /** Rows of text on a page: 3 by default. */
  rows?: number;
  /** Of the text and the border: white by default. */
  color?: Color;
  /** Black by default. */
  background?: Color;
}

/** In pixels. */
const enum Box {
  Margin = 4,
  Padding = 8,
}

/**
 * Shows text a page at a time, with tabs on the box that say what the buttons do. With `choices`, the last
 * page also takes B. Gives whether it was closed with A.
 */
export function* dialog(d: Director, text: string, choices?: readonly string[]): Generator<void, boolean> {
  const { font, rows = 3, color = 0xffffff, background = 0 } = d.style;
  const cellWidth = font?.width ?? 6;
  const cellHeight = font?.height ?? 12;
  const width = screen.width - 2 * Box.Margin;
  const height = (cellHeight + 2) * rows + Box.Padding;
  const top = screen.height - Box.Margin - height;
  const left = wrapText(text, (width - 2 * Box.Padding) / cellWidth);
  const at = (x: number, y: number) => ({ x, y, fixed: true, z: StoryZ.Dialog });
  // Of a choice: half the box, less the button's letter and the spaces.
  const room = width / cellWidth / 2 - 5;
  let items: (Label | Rectangle)[] = [];
  let answer = 0;
  while (left.length) {
    const { scene } = d;
    const more = left.length > rows;
    const asking = choices && !more;
    const write = (words: string, x: number, y: number, ink: Color, paper?: Color): number =>
      items.push(new Label(scene, words, { x, y, z: StoryZ.Dialog, font, color: ink, background: paper }));
    const tabs = asking
      ? [` B ${choices[1].slice(0, room)} `, ` A ${choices[0].slice(0, room)} `]
      : [more ? ' A >> ' : ' A '];
    let edge = Box.Margin + width;
    const tabEdges = tabs.map((tab) => (edge -= (tab.length + 1) * cellWidth));
    try {
      items.push(new Rectangle(scene, width, height, color, at(Box.Margin, top)));
      items.push(new Rectangle(scene, width - 2, height - 2, background, at(Box.Margin + 1, top + 1)));
      write(left.slice(0, rows).join('\n'), Box.Margin + Box.Padding, top + rows + Box.Padding / 2, color);
      tabs.forEach((tab, index) => write(tab, tabEdges[index], top - cellHeight, background, color));
      // The press that opened the page must not close it, so the first step reads no input.
      for (answer = 0; !answer && scene === d.scene;) {
        yield;
        if (buttons.pressed('a')) answer = 1;
        else if (asking && buttons.pressed('b')) answer = -1;
        else if (pointer.pressed) {
          const { x, y } = pointer;
          if (!asking) answer = 1;
          else if (x >= edge && y >= top - cellHeight - Box.Padding && y < top + Box.Padding) {
            answer = x < tabEdges[0] ? 1 : -1;
          }
        }
      }
    } finally {
      for (const item of items) item.remove();
      items = [];
    }
    // With no answer the scene was changed, and the page is drawn again in the new one.
    if (answer) left.splice(0, rows);
  }
  return answer > 0;
}

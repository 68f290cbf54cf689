// Typing with the pad or the pointer.
import { screen } from '../../core/board/wrapper.ts';
import { words } from '../../core/kernel/arena.ts';
import { ItemField } from '../../core/kernel/layout.ts';
import { Style } from '../engine/prose.ts';
import {
  Bar,
  Key,
  openScreen,
  readKey,
  refill,
  showTabs,
  showTitle,
  spotAtPointer,
  surface,
  type Tabs,
} from './frame.ts';
import { addBox, addInset, addScene, addText, Cell, Ink } from './paint.ts';
import type { Spot } from './typeset.ts';

const enum Keys {
  Columns = 11,
  NumberColumns = 6,
  MostTyped = 60,
}

/**
 * Gives what was typed, once X is pressed. B rubs a character out; with none left it gives `~Key.B`, and `tabs` say
 * what that does. `~Key.Moved` is as for any screen.
 */
export function* typeText(
  title: string,
  placeholder: string,
  tabs: Tabs,
  isNumber?: boolean,
): Generator<void, string | number> {
  const columns = isNumber ? Keys.NumberColumns : Keys.Columns;
  const size = Math.min(screen.width / (Keys.Columns + 1), screen.height / 9) | 0;
  const scale = size < 20 ? 1 : 2;
  const middle = screen.width >> 1;
  const top = (screen.height >> 1) - size;
  let keys = isNumber ? '1234567890-.' : "ABCDEFGHIJKLMNOPQRSTUVWXYZ-.,':_ 1234567890▲";
  let text = '';
  let focus = 0;
  for (; ; keys = keys[0] === 'A' ? keys.toLowerCase() : keys.toUpperCase()) {
    openScreen();
    showTitle(title);
    const width = screen.width - 16;
    const field = addInset(surface, 0, middle, (top + Bar.Height) >> 1, width, size + 4, 3);
    const spots = keys.split('').map((character, i): Spot => {
      const x = middle - ((columns * size) >> 1) + (i % columns) * size;
      const y = top + ((i / columns) | 0) * (size + 4);
      addBox(surface, x + 1, y, size - 2, size + 2, Ink.Button);
      addText(
        surface,
        character,
        x + (size >> 1) + 1,
        y + (size >> 1) + 1 - 6 * scale,
        Ink.Text,
        0,
        128,
        scale,
      );
      return [x, y, size, size + 4];
    });
    const cursor = addBox(surface, 0, 0, size, size + 4, Ink.Focus, 1);
    for (let shown; ;) {
      if (shown !== text) {
        shown = text;
        const paper = refill(field, addScene(surface, Ink.Paper));
        const fits = (width - 12) / (Cell.Width * scale) - 1;
        addText(paper, `${text.slice(-fits)}_`, 6, (size >> 1) + 2 - 6 * scale, Ink.Text, 0, 0, scale);
        if (!text) addText(paper, placeholder, 24, (size >> 1) - 3, Ink.Faint, Style.Italic);
        showTabs([[Key.A, 'Type'], [Key.X, 'Done'], ...(text ? ([[Key.B, 'Delete']] as Tabs) : tabs)]);
      }
      words.set([spots[focus][0] << 8, (spots[focus][1] - 1) << 8], cursor + ItemField.X);
      yield;
      let key = readKey();
      const under = key === Key.Hover || key === Key.Click ? spotAtPointer(spots) : -1;
      if (under >= 0) {
        focus = under;
        if (key === Key.Click) key = Key.A;
      }
      if (key === Key.X) return text;
      if (key === Key.Moved || (key === Key.B && !text)) return ~key;
      if (key === Key.B) text = text.slice(0, -1);
      else if (key === Key.A && keys[focus] === '▲') break;
      else if (key === Key.A) text = (text + keys[focus]).slice(0, Keys.MostTyped);
      else if (key >= Key.Up && key < Key.A)
        focus = (focus + keys.length + [-columns, columns, -1, 1][key]) % keys.length;
    }
  }
}

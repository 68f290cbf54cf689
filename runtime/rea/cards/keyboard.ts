// Typing with the pad or the pointer.
import { screen } from '../../core/board/wrapper.ts';
import { Style } from '../engine/prose.ts';
import {
  Bar,
  indexUnderPointer,
  openScreen,
  readKey,
  showTabs,
  showTitle,
  stepOf,
  surface,
} from './frame.ts';
import { addBox, addInset, addText, Align, type Box, Cell, Ink, Layer, moveTo, refill } from './paint.ts';

const enum Keys {
  Columns = 11,
  NumberColumns = 6,
  MostTyped = 60,
}

const SHIFT = '▲';

/** A keyboard on the screen. */
interface Keyboard {
  boxes: Box[];
  cursor: number;
  /** Shows what has been typed. */
  show(text: string): void;
}

function openKeyboard(title: string, placeholder: string, keys: string, columns: number): Keyboard {
  const size = Math.floor(Math.min(screen.width / (Keys.Columns + 1), screen.height / 9));
  const height = size + 4;
  const scale = size < 20 ? 1 : 2;
  const left = (screen.width >> 1) - ((columns * size) >> 1);
  const top = (screen.height >> 1) - size;
  const width = screen.width - 16;
  openScreen();
  showTitle(title);
  const field = addInset(
    surface,
    0,
    { x: 8, y: ((top + Bar.Height) >> 1) - (height >> 1), width, height },
    3,
  );
  const boxes = keys.split('').map((character, index) => {
    const x = left + (index % columns) * size;
    const y = top + Math.floor(index / columns) * height;
    const middle = (size >> 1) + 1;
    addBox(surface, { x: x + 1, y, width: size - 2, height: size + 2 }, Ink.Button);
    addText(surface, character, x + middle, y + middle - 6 * scale, Ink.Text, { align: Align.Middle, scale });
    return { x, y, width: size, height };
  });
  return {
    boxes,
    cursor: addBox(surface, boxes[0], Ink.Focus, Layer.Cursor),
    show(text) {
      const paper = refill(field, surface, Ink.Paper);
      const fits = (width - 12) / (Cell.Width * scale) - 1;
      addText(paper, `${text.slice(-fits)}_`, 6, (size >> 1) + 2 - 6 * scale, Ink.Text, { scale });
      if (!text) addText(paper, placeholder, 24, (size >> 1) - 3, Ink.Faint, { style: Style.Italic });
      showTabs({ a: 'Type', x: 'Done', b: text ? 'Delete' : 'Back' });
    },
  };
}

/** Gives what was typed, once X is pressed. B rubs a character out; with none left, or if the story moves, it gives nothing. */
export function* typeText(
  title: string,
  placeholder: string,
  isNumber?: boolean,
): Generator<void, string | undefined> {
  const columns = isNumber ? Keys.NumberColumns : Keys.Columns;
  let keys = isNumber ? '1234567890-.' : `ABCDEFGHIJKLMNOPQRSTUVWXYZ-.,':_ 1234567890${SHIFT}`;
  let keyboard = openKeyboard(title, placeholder, keys, columns);
  let text = '';
  let shown: string | undefined;
  let focus = 0;
  for (;;) {
    if (shown !== text) keyboard.show((shown = text));
    moveTo(keyboard.cursor, keyboard.boxes[focus].x, keyboard.boxes[focus].y - 1);
    yield;
    let key = readKey();
    if (!key) continue;
    const under = key === 'hover' || key === 'click' ? indexUnderPointer(keyboard.boxes) : -1;
    if (under >= 0) focus = under;
    if (under >= 0 && key === 'click') key = 'a';
    if (key === 'x') return text;
    if (key === 'moved' || (key === 'b' && !text)) return undefined;
    if (key === 'b') {
      text = text.slice(0, -1);
    } else if (key === 'a' && keys[focus] === SHIFT) {
      keys = keys[0] === 'A' ? keys.toLowerCase() : keys.toUpperCase();
      keyboard = openKeyboard(title, placeholder, keys, columns);
      shown = undefined;
    } else if (key === 'a') {
      text = (text + keys[focus]).slice(0, Keys.MostTyped);
    } else {
      focus = (focus + keys.length + stepOf(key, columns)) % keys.length;
    }
  }
}

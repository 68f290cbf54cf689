// A sheet of prose with its choices under it, which scrolls if it is too long.
import { hook, screen } from '../../core/board/wrapper.ts';
import { words } from '../../core/kernel/arena.ts';
import { ItemField, RectangleField, SceneField } from '../../core/kernel/layout.ts';
import type { Line, Span } from '../engine/prose.ts';
import { addCard, Card, paintFront } from './card.ts';
import {
  Bar,
  type Choosing,
  isTab,
  Key,
  openScreen,
  readKey,
  showTabs,
  showTitle,
  spotAtPointer,
  surface,
  type Tabs,
  turn,
} from './frame.ts';
import { look, openNote } from './notes.ts';
import { paginate, weigh, Weight } from './paginate.ts';
import { addBox, addInset, addScene, Cell, Ink } from './paint.ts';
import { session, story } from './session.ts';
import { lineOf, type Spot, typeset } from './typeset.ts';

/** What a page shows. Showing the same one again brings the reader back to the same place. */
export interface Sheet {
  title: string;
  lines: Line[];
  /** How many of the lines have been read, and start scrolled away. */
  earlier?: number;
  choices: Line[];
  /** The tabs after A's. B and X end the page only if they are here. */
  tabs: Tabs;
  /** The id of a card to show beside it. */
  card?: string;
  /** It comes in as the other side of a card. */
  turning?: boolean;
  part?: number;
  focus?: number;
  scroll?: number;
}

const enum Margin {
  Screen = 4,
  Sheet = 7,
  Button = 2,
}

/** Shows a page until a choice is made, a tab is pressed or the story moves. Long text takes several sheets. */
export function* page(sheet: Sheet): Choosing {
  const { lines } = sheet;
  const parts = weigh(lines) > Weight.Page ? paginate(lines) : [lines];
  for (let { part = 0 } = sheet; ; sheet.part = ++part) {
    const isLast = part === parts.length - 1;
    const chosen = yield* showSheet(sheet, parts[part], isLast ? sheet.choices : [lineOf('Read on')]);
    if (isLast || chosen) return chosen;
    sheet.focus = sheet.scroll = sheet.earlier = undefined;
  }
}

function* showSheet(sheet: Sheet, lines: Line[], choices: Line[]): Choosing {
  const { earlier = 0, card } = sheet;
  while (session.pause === session.drawn) {
    openScreen();
    const room = screen.height - 2 * (Bar.Height + Margin.Screen);
    // A card is at full size where that leaves the text 28 columns.
    const halvings = screen.width < 320 ? 1 : 0;
    const left = Margin.Screen + (card ? (Card.Width >> halvings) + Margin.Screen : 0);
    const width = screen.width - Margin.Screen - left;
    const column = width - 2 * Margin.Sheet;
    const paper = addScene(surface, Ink.Paper);
    const spots: Spot[] = [];
    const setting = { ink: Ink.Text, align: 0, spots };
    const unread =
      earlier && typeset(paper, lines.slice(0, earlier), Margin.Sheet, Margin.Sheet, column, setting);
    let y = typeset(paper, lines.slice(earlier), Margin.Sheet, unread + Margin.Sheet, column, setting);
    const notes = spots.length;
    if (lines.length && choices.length) y += Margin.Sheet;
    choices.forEach((choice, index) => {
      const top = y;
      y =
        typeset(paper, [choice], Margin.Sheet + 4, y + Margin.Button, column - 8, {
          ink: Ink.Text,
          align: 0,
        }) + 1;
      addBox(paper, Margin.Sheet, top, column, y - top, Ink.Button);
      spots.push([Margin.Sheet, top, column, y - top, index]);
      y += Margin.Button;
    });
    y += Margin.Sheet - Margin.Button;

    // Over a level it is a dialog, no taller than its text.
    const height = session.level ? Math.min(y, room) : room;
    const top = screen.height - Bar.Height - Margin.Screen - height;
    const most = Math.max(0, y - height);
    const frame = addInset(
      surface,
      paper,
      left + (width >> 1),
      top + (height >> 1),
      width,
      height,
      Card.Corner,
    );
    const cursor = addBox(paper, 0, 0, 0, 0, Ink.Focus, 1);
    const thumb = ((height - 8) * height) / y;
    const slider = most && addBox(surface, left + width - 4, 0, 2, thumb, Ink.Faint);
    const side: Spot = [
      Margin.Screen,
      Bar.Height + Margin.Screen,
      Card.Width >> halvings,
      Card.Height >> halvings,
    ];
    if (card) {
      const front = paintFront(surface, story.resolveCard(card));
      addCard(surface, front, side[0] + (side[2] >> 1), side[1] + (side[3] >> 1), side[2], side[3]);
    }
    showTitle(sheet.title);

    let { focus = notes, scroll = Math.min(unread, most) } = sheet;
    let shown = scroll;
    let verb: string | undefined = '';
    let note: Span | undefined;
    const inView = (spot?: Spot): boolean =>
      !!spot && spot[1] + Cell.Row > scroll && spot[1] + Math.min(spot[3], height >> 1) <= scroll + height;
    for (let key: Key = Key.Hover; ;) {
      if (key !== Key.None || shown !== scroll) {
        const spot = spots[focus] || [0, 0, 0, 0];
        const next = inView(spots[focus])
          ? focus < notes
            ? 'Open'
            : 'Choose'
          : scroll < most
            ? 'More'
            : undefined;
        if (next !== verb) showTabs([!!(verb = next) && [Key.A, verb], ...sheet.tabs]);
        words.set([spot[0] << 8, spot[1] << 8], cursor + ItemField.X);
        words.set([spot[2], spot[3]], cursor + RectangleField.Width);
        shown += shown < scroll ? (scroll - shown + 1) >> 1 : (scroll - shown) >> 1;
        words[(paper >> 2) + SceneField.ViewY] = -shown;
        if (slider) words[slider + ItemField.Y] = (top + 4 + ((height - 8 - thumb) * shown) / most) << 8;
      }
      if (sheet.turning) yield* turn([frame], true);
      sheet.turning = false;
      yield;
      key = readKey();
      if (key === Key.None) continue;
      if (key === Key.Hover || key === Key.Click) {
        const row = hook.pointer[1] - top;
        const under = row >= 0 && row < height ? spotAtPointer(spots, left, top - shown) : -1;
        if (under >= 0) focus = under;
        if (key === Key.Hover) continue;
        if (card && !spotAtPointer([side])) break;
        if (under >= 0) key = Key.A;
        else scroll += row < height >> 1 ? -height >> 1 : height >> 1;
      }
      if (key === Key.Left && card) break;
      if (key === Key.A && inView(spots[focus])) {
        if (focus >= notes) return (sheet.focus = focus) - notes;
        note = spots[focus][4] as Span;
        break;
      }
      if (key === Key.A) {
        scroll += height - 2 * Cell.Row;
        focus = Math.max(focus, notes);
      } else if (key <= Key.Down) {
        const step = key * 2 - 1;
        const next = spots[focus + step];
        // A choice that is only now coming into view is not passed over.
        const mayMove = step < 0 || focus < notes || inView(spots[focus]);
        // The cursor moves within the view, and the view moves when the cursor has nowhere to go.
        if (!inView(next)) scroll = Math.max(0, Math.min(scroll + step * 3 * Cell.Row, most));
        if (inView(next) && mayMove) focus += step;
      } else if (key === Key.Moved || isTab(sheet.tabs, key)) {
        return ~key;
      }
      sheet.scroll = scroll = Math.max(0, Math.min(scroll, most));
      sheet.focus = focus;
    }
    yield* note ? openNote(note) : look(card!);
  }
  return ~Key.Moved;
}

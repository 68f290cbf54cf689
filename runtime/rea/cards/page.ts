// A sheet of prose with its choices under it, which scrolls if it is too long.
import { hook, screen } from '../../core/board/wrapper.ts';
import { type Line, lineOf } from '../engine/prose.ts';
import { addCard, Card, paintFront } from './card.ts';
import {
  Bar,
  type Choosing,
  indexUnderPointer,
  isLeaving,
  isUnderPointer,
  type Key,
  openScreen,
  readKey,
  showTabs,
  showTitle,
  surface,
  type Tabs,
  turn,
} from './frame.ts';
import { look, openNote } from './notes.ts';
import { paginate, weigh, Weight } from './paginate.ts';
import {
  addBox,
  addInset,
  addScene,
  type Box,
  Cell,
  Ink,
  Layer,
  moveBox,
  moveTo,
  scrollTo,
} from './paint.ts';
import { session, story } from './session.ts';
import { type Spot, typeset } from './typeset.ts';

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
  Slider = 4,
}

const NOWHERE: Box = { x: 0, y: 0, width: 0, height: 0 };

/** One sheet's worth of a page, on the screen. */
class SheetScreen {
  /** The inset that shows the paper. */
  readonly inset: number;
  /** Where that is, and where the page's card is. */
  private readonly box: Box;
  private readonly cardBox: Box;
  private readonly paper: number;
  /** The links and notes, and then the choices. */
  private readonly spots: Spot[] = [];
  private readonly noteCount: number;
  private readonly cursor: number;
  private readonly slider?: number;
  private readonly sliderHeight: number;
  private readonly mostScroll: number;
  private focus: number;
  /** Where the view is going, and where it has got to. */
  private scroll: number;
  private shown: number;
  /** What A's tab says. */
  private verb?: string;

  constructor(
    private readonly sheet: Sheet,
    lines: Line[],
    choices: Line[],
  ) {
    const { earlier = 0, card } = sheet;
    // A card is at full size where that leaves the text 28 columns.
    const shrink = screen.width < 320 ? 2 : 1;
    this.cardBox = {
      x: Margin.Screen,
      y: Bar.Height + Margin.Screen,
      width: Card.Width / shrink,
      height: Card.Height / shrink,
    };
    const x = Margin.Screen + (card ? this.cardBox.width + Margin.Screen : 0);
    const width = screen.width - Margin.Screen - x;
    const column = width - 2 * Margin.Sheet;
    const setting = { ink: Ink.Text, spots: this.spots };
    openScreen();
    const paper = (this.paper = addScene(surface, Ink.Paper));
    const unread =
      earlier && typeset(paper, lines.slice(0, earlier), Margin.Sheet, Margin.Sheet, column, setting);
    let length = typeset(paper, lines.slice(earlier), Margin.Sheet, unread + Margin.Sheet, column, setting);
    this.noteCount = this.spots.length;
    if (lines.length && choices.length) length += Margin.Sheet;
    for (const choice of choices) length = this.addChoice(choice, length, column) + Margin.Button;
    length += Margin.Sheet - Margin.Button;

    // Over a level it is a dialog, no taller than its text.
    const room = screen.height - 2 * (Bar.Height + Margin.Screen);
    const height = session.level ? Math.min(length, room) : room;
    this.box = { x, y: screen.height - Bar.Height - Margin.Screen - height, width, height };
    this.inset = addInset(surface, paper, this.box, Card.Corner);
    this.cursor = addBox(paper, NOWHERE, Ink.Focus, Layer.Cursor);
    this.mostScroll = Math.max(0, length - height);
    this.sliderHeight = ((height - 2 * Margin.Slider) * height) / length;
    if (this.mostScroll)
      this.slider = addBox(surface, { x: 0, y: 0, width: 2, height: this.sliderHeight }, Ink.Faint);
    if (card) addCard(surface, paintFront(surface, story.resolveCard(card)), this.cardBox);
    showTitle(sheet.title);
    this.focus = sheet.focus ?? this.noteCount;
    this.shown = this.scroll = sheet.scroll ?? Math.min(unread, this.mostScroll);
  }

  /** Gives the `y` below its button. */
  private addChoice(choice: Line, y: number, width: number): number {
    const bottom =
      typeset(this.paper, [choice], Margin.Sheet + 4, y + Margin.Button, width - 8, { ink: Ink.Text }) + 1;
    const button = { x: Margin.Sheet, y, width, height: bottom - y };
    addBox(this.paper, button, Ink.Button);
    this.spots.push(button);
    return bottom;
  }

  private isInView(spot?: Spot): boolean {
    const { scroll } = this;
    const { height } = this.box;
    return (
      !!spot && spot.y + Cell.Row > scroll && spot.y + Math.min(spot.height, height >> 1) <= scroll + height
    );
  }

  private scrollBy(pixels: number): void {
    this.scroll = Math.max(0, Math.min(this.scroll + pixels, this.mostScroll));
  }

  /** Brings the tabs and the cursor up to date, and the view half of the way. */
  refresh(): void {
    const { scroll, mostScroll, slider } = this;
    const spot: Spot | undefined = this.spots[this.focus];
    const verb = this.isInView(spot) ? (spot.note ? 'Open' : 'Choose') : scroll < mostScroll ? 'More' : '';
    if (verb !== this.verb) showTabs({ a: verb, ...this.sheet.tabs });
    this.verb = verb;
    moveBox(this.cursor, spot ?? NOWHERE);
    this.shown += (scroll - this.shown + (this.shown < scroll ? 1 : 0)) >> 1;
    scrollTo(this.paper, this.shown);
    if (!slider) return;
    const { x, y, width, height } = this.box;
    const travel = height - 2 * Margin.Slider - this.sliderHeight;
    moveTo(slider, x + width - Margin.Slider, y + Margin.Slider + (travel * this.shown) / mostScroll);
  }

  /** The cursor moves within the view, and the view moves when the cursor has nowhere to go. */
  private move(step: number): void {
    const { spots, focus } = this;
    const next = spots[focus + step];
    // A choice that is only now coming into view is not passed over.
    const mayMove = step < 0 || focus < this.noteCount || this.isInView(spots[focus]);
    if (!this.isInView(next)) this.scrollBy(step * 3 * Cell.Row);
    if (this.isInView(next) && mayMove) this.focus += step;
  }

  /** Does what a key asks. Gives what ends the page, or a screen to show meanwhile, or nothing. */
  press(key: Key): number | Key | Generator<void, unknown> | undefined {
    const { sheet, spots } = this;
    const { x, y, height } = this.box;
    if (key === 'hover' || key === 'click') {
      const row = hook.pointer[1] - y;
      const under = row >= 0 && row < height ? indexUnderPointer(spots, x, y - this.shown) : -1;
      if (under >= 0) this.focus = under;
      if (key === 'hover') return undefined;
      if (sheet.card && isUnderPointer(this.cardBox)) return look(sheet.card);
      if (under >= 0) key = 'a';
      else this.scrollBy((row < height >> 1 ? -height : height) >> 1);
    }
    const spot = spots[this.focus];
    if (key === 'left' && sheet.card) return look(sheet.card);
    if (key === 'a' && this.isInView(spot)) {
      if (spot.note) return openNote(spot.note);
      sheet.focus = this.focus;
      return this.focus - this.noteCount;
    }
    if (key === 'a') {
      this.scrollBy(height - 2 * Cell.Row);
      this.focus = Math.max(this.focus, this.noteCount);
    } else if (key === 'up' || key === 'down') {
      this.move(key === 'up' ? -1 : 1);
    } else if (isLeaving(sheet.tabs, key)) {
      return key;
    }
    sheet.scroll = this.scroll;
    sheet.focus = this.focus;
  }
}

function* showSheet(sheet: Sheet, lines: Line[], choices: Line[]): Choosing {
  while (session.pause === session.drawn) {
    const shown = new SheetScreen(sheet, lines, choices);
    let outcome;
    while (outcome === undefined) {
      shown.refresh();
      if (sheet.turning) yield* turn([shown.inset], true);
      sheet.turning = false;
      yield;
      const key = readKey();
      if (key) outcome = shown.press(key);
    }
    if (typeof outcome !== 'object') return outcome;
    yield* outcome;
  }
  return 'moved';
}

/** Shows a page until a choice is made, a tab is pressed or the story moves. Long text takes several sheets. */
export function* page(sheet: Sheet): Choosing {
  const { lines } = sheet;
  const parts = weigh(lines) > Weight.Page ? paginate(lines) : [lines];
  for (let { part = 0 } = sheet; ; sheet.part = ++part) {
    const isLast = part === parts.length - 1;
    const chosen = yield* showSheet(sheet, parts[part], isLast ? sheet.choices : [lineOf('Read on')]);
    if (isLast || chosen !== 0) return chosen;
    sheet.focus = sheet.scroll = sheet.earlier = undefined;
  }
}

// Cards laid out to choose from: a hand at full size, or a grid of small ones.
import { link, unlink } from '../../scene/order.ts';
import { screen } from '../../core/board/wrapper.ts';
import { kernel, words } from '../../core/kernel/arena.ts';
import { free } from '../../core/kernel/heap.ts';
import { InsetField, Op } from '../../core/kernel/layout.ts';
import type { ResolvedCard } from '../engine/api.ts';
import { type Line, Style } from '../engine/prose.ts';
import { addCard, Card, paintBack, paintFront } from './card.ts';
import {
  Bar,
  type Choosing,
  isTab,
  Key,
  openScreen,
  readKey,
  refill,
  showTabs,
  showTitle,
  spotAtPointer,
  surface,
  type Tabs,
  turn,
} from './frame.ts';
import { showDetail, showLines } from './notes.ts';
import { addInset, addScene, addText, Cell, Ink } from './paint.ts';
import { session, story } from './session.ts';
import { isNote, lineOf, type Spot, typeset } from './typeset.ts';

/** What lies on a table. Showing the same one again brings the reader back to the same card. */
export interface Spread {
  title: string;
  /** After the title, such as the deck's counter. */
  note?: string;
  /** One row above the cards. */
  prompt?: Line;
  count: number;
  idAt(index: number): string;
  /** A card that the reader has not met lies face down, and stays so. */
  isSecret?(index: number): boolean;
  /** How many of a card there are, where that may be more than one. */
  countAt?(index: number): number;
  /** What A does to a card, if anything. */
  verbFor(card: ResolvedCard): string | undefined;
  /** The tabs after A's and X's. Their keys end the screen. */
  tabs: Tabs;
  small?: boolean;
  /** The first card starts turned over. */
  turned?: boolean;
  focus?: number;
}

const enum Layout {
  Top = Bar.Height + 18,
  Caption = 2 * Cell.Row,
  Gap = 6,
  /** The most cards of a hand that are on the screen at once. */
  Fan = 5,
}

/** Shows a card's `other` side, which at first is 0 and becomes its back. Gives the scene of the side that goes down. */
function swapSides(inset: number, other: number, card: ResolvedCard): number {
  const down = words[inset + InsetField.Scene];
  words[inset + InsetField.Scene] = other || paintBack(surface, card.back);
  return down;
}

function showsNotes({ faces }: ResolvedCard): boolean {
  for (let i = 0; i < faces.length; i++) {
    if (!faces[i].text && faces[i].lines.some((line) => line.spans.some(isNote))) return true;
  }
  return false;
}

/** The size of a card on the table, and how many of them fit. */
interface Grid {
  width: number;
  height: number;
  /** The width that a row may take. */
  span: number;
  columns: number;
  perPage: number;
}

function gridOf({ small }: Spread): Grid {
  const room = screen.height - Layout.Top - Layout.Caption - Bar.Height;
  const height = Math.min(room, small ? Card.Height / 2 - Layout.Gap : Card.Height);
  const width = ((Card.Width * height) / Card.Height) | 0;
  const span = screen.width - (small ? 0 : 2 * Layout.Gap);
  const columns = small ? (span / (width + 3)) | 0 : Layout.Fan;
  return { width, height, span, columns, perPage: small && room > 2 * height ? 2 * columns : columns };
}

/** The cards that are on the screen. */
interface Page {
  /** The index of the first in the spread. */
  first: number;
  /** A secret one is undefined. */
  cards: (ResolvedCard | undefined)[];
  spots: Spot[];
  /** For each card: the insets of its rim and of itself. */
  insets: number[][];
}

/** Lays out the page that has the card in focus. `rim` is the scene that is drawn around each card. */
function layPage(spread: Spread, grid: Grid, focus: number, rim: number): Page {
  const { count, small, isSecret } = spread;
  const { width, height, span, columns, perPage } = grid;
  const first = focus - (focus % perPage);
  const shown = Math.min(perPage, count - first);
  const across = small ? columns : shown;
  const pitch = Math.min(width + Layout.Gap, (span - width - 4) / (across - 1 || 1)) | 0;
  const page: Page = { first, cards: [], spots: [], insets: [] };
  for (let i = 0; i < shown; i++) {
    const card = story.resolveCard(spread.idAt(first + i));
    const x = ((screen.width - pitch * (across - 1)) >> 1) + (i % across) * pitch;
    const y = Layout.Top + (height >> 1) + (i < across ? 0 : height + Layout.Gap) - (small ? 0 : 2);
    const z = -Math.abs(first + i - focus);
    const isDown = isSecret?.(first + i);
    page.cards.push(isDown ? undefined : card);
    page.spots.push([x - (width >> 1), y - (height >> 1), width, height]);
    page.insets.push([
      addInset(surface, rim, x, y, width + 4, height + 4, Card.Corner + 1, z),
      addCard(
        surface,
        isDown ? paintBack(surface, card.back) : paintFront(surface, card),
        x,
        y,
        width,
        height,
        z,
      ),
    ]);
  }
  return page;
}

/** Shows cards until one is chosen, a tab is pressed or the story moves. Only those on the screen are resolved. */
export function* table(spread: Spread): Choosing {
  const { count, small } = spread;
  const grid = gridOf(spread);
  const { columns } = grid;
  let { focus = 0, turned } = spread;
  let opening = false;
  while (session.pause === session.drawn) {
    openScreen();
    focus = Math.min(focus, count - 1);
    const dark = addScene(surface, Ink.Bar);
    const bright = addScene(surface, Ink.Focus);
    const { first, cards, spots, insets } = layPage(spread, grid, focus, dark);
    const shown = cards.length;
    const middle = screen.width >> 1;
    const captionY = screen.height - Bar.Height - Cell.Row;
    const caption = addInset(surface, 0, middle, captionY, screen.width, Layout.Caption);
    const setting = { ink: Ink.Light, align: 1 };
    if (spread.prompt) typeset(surface, [spread.prompt], 0, Bar.Height + 1, screen.width, setting);

    let lit = -1;
    /** The scene of the side that is down, once the card in focus has been turned. */
    let other = 0;
    let key: Key = Key.None;
    let card: ResolvedCard | undefined;
    let hasNotes: boolean | undefined;
    let verb: string | undefined;
    while (focus >= first && focus < first + shown) {
      const at = focus - first;
      if (lit !== at) {
        if (lit >= 0) {
          words[insets[lit][0] + InsetField.Scene] = dark;
          if (turned) other = swapSides(insets[lit][1], other, card!);
          free(other);
          other = 0;
          turned = false;
          // The cards between stay in their order, so that each shows an edge.
          while (lit !== at) {
            lit += lit < at ? 1 : -1;
            for (const inset of insets[lit]) {
              unlink(inset * 4, surface);
              link(inset * 4, surface, 0);
            }
          }
        }
        words[insets[at][0] + InsetField.Scene] = bright;
        card = cards[at];
        verb = card && spread.verbFor(card);
        hasNotes = card && showsNotes(card) && !small;
        const many = spread.countAt ? spread.countAt(focus) : 1;
        const name = lineOf(card ? card.name + (many > 1 ? ` ×${many}` : '') : 'Not met yet', Style.Bold);
        if (card && card.description) name.spans.push({ text: ` · ${card.description}`, style: 0 });
        const strip = refill(caption, addScene(surface, Ink.Bar));
        typeset(strip, [name], 4, 1, screen.width - 8, setting);
        const own: Tabs = [!!verb && [Key.A, verb], card && [Key.X, 'Turn'], hasNotes && [Key.Up, 'Notes']];
        showTabs(own.concat(spread.tabs));
        if (lit < 0) {
          lit = at;
          showTitle(spread.title, spread.note);
          if (first) addText(surface, '◀', 0, Bar.Height + 2, Ink.Focus);
          if (first + shown < count) addText(surface, '▶', screen.width, Bar.Height + 2, Ink.Focus, 0, 256);
          if (turned && card!.hasDetail) break;
          if (turned) other = swapSides(insets[at][1], other, card!);
        }
      }
      if (opening) yield* turn(insets[at], true);
      opening = false;
      yield;
      key = readKey();
      if (key === Key.None) continue;
      if (key === Key.Hover || key === Key.Click) {
        // Each card lies under its neighbour on the side of the one in focus.
        const order = spots.slice(0, at).concat(spots.slice(at).reverse());
        const under = spots.indexOf(order[spotAtPointer(order)]);
        // A finger's first touch only picks a card out. A click beside the cards leafs through them.
        if (key === Key.Click && under === at) key = Key.A;
        else if (under >= 0) focus = first + under;
        else if (key === Key.Click)
          focus = spotAtPointer([[0, 0, middle, screen.height]]) ? first + shown : first - 1;
      }
      if (key === Key.Moved || isTab(spread.tabs, key)) return ~key;
      if (key === Key.A && verb) return focus;
      if (key === Key.Up && hasNotes) break;
      if (key === Key.X && card) {
        yield* turn(insets[at]);
        opening = true;
        turned = !turned;
        if (card.hasDetail) break;
        other = swapSides(insets[at][1], other, card);
      }
      if (key < Key.A && (small || key > Key.Down)) focus += [-columns, columns, -1, 1][key];
      spread.focus = focus = Math.max(0, Math.min(focus, count - 1));
    }
    if (focus >= first && focus < first + shown)
      yield* key === Key.Up
        ? showLines(card!.name, ([] as Line[]).concat(...card!.faces.map((face) => face.lines)))
        : showDetail(card!);
    turned = false;
  }
  return ~Key.Moved;
}

// Cards laid out to choose from: a hand at full size, or a grid of small ones.
import { screen } from '../../core/board/wrapper.ts';
import { free } from '../../core/kernel/heap.ts';
import type { ResolvedCard } from '../engine/api.ts';
import { type Line, lineOf, Style } from '../engine/prose.ts';
import { addCard, Card, paintBack, paintFront } from './card.ts';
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
  stepOf,
  surface,
  type Tabs,
  turn,
} from './frame.ts';
import { showDetail, showLines } from './notes.ts';
import {
  addInset,
  addScene,
  addText,
  Align,
  type Box,
  Cell,
  Ink,
  raise,
  refill,
  swapContent,
} from './paint.ts';
import { session, story } from './session.ts';
import { isNote, type Setting, typeset } from './typeset.ts';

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
  Rim = 2,
  /** The most cards of a hand that are on the screen at once. */
  Fan = 5,
}

const CAPTION: Setting = { ink: Ink.Light, align: 'center' };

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
  const width = Math.floor((Card.Width * height) / Card.Height);
  const span = screen.width - (small ? 0 : 2 * Layout.Gap);
  const columns = small ? Math.floor(span / (width + 3)) : Layout.Fan;
  return { width, height, span, columns, perPage: small && room > 2 * height ? 2 * columns : columns };
}

/** A card on the screen. */
interface Place {
  /** Absent if it is secret. */
  card?: ResolvedCard;
  box: Box;
  /** The insets of its rim and of itself. */
  rim: number;
  side: number;
}

/** The page of a spread that has the card in focus, on the screen. Only its own cards are resolved. */
class TablePage {
  /** The card in focus, what A does to it, and whether its faces have links or hints. */
  card?: ResolvedCard;
  verb?: string;
  hasNotes = false;
  private readonly grid: Grid;
  /** The index in the spread of the first of `places`, and the index among them of the one in focus. */
  private readonly first: number;
  private at: number;
  private readonly places: Place[] = [];
  /** The scenes that rims show, and the inset under the cards. */
  private readonly dark: number;
  private readonly bright: number;
  private readonly caption: number;
  /** The scene of the side that is down, once the card in focus has been turned. */
  private underside = 0;
  private isTurned = false;

  constructor(private readonly spread: Spread) {
    const { count, prompt } = spread;
    const { width, height } = screen;
    const focus = Math.min(spread.focus ?? 0, count - 1);
    this.grid = gridOf(spread);
    this.at = focus % this.grid.perPage;
    this.first = focus - this.at;
    openScreen();
    this.dark = addScene(surface, Ink.Bar);
    this.bright = addScene(surface, Ink.Focus);
    this.layCards();
    this.caption = addInset(surface, 0, {
      x: 0,
      y: height - Bar.Height - Layout.Caption,
      width,
      height: Layout.Caption,
    });
    if (prompt) typeset(surface, [prompt], 0, Bar.Height + 1, width, CAPTION);
    this.light();
    showTitle(spread.title, spread.note);
    if (this.first) addText(surface, '◀', 0, Bar.Height + 2, Ink.Focus);
    if (this.first + this.places.length < count)
      addText(surface, '▶', width, Bar.Height + 2, Ink.Focus, { align: Align.Right });
  }

  /** The index in the spread of the card in focus. */
  get focus(): number {
    return this.first + this.at;
  }

  /** The insets of the card in focus. */
  get insets(): number[] {
    const { rim, side } = this.places[this.at];
    return [rim, side];
  }

  private layCards(): void {
    const { spread, first } = this;
    const { width, height, span, columns, perPage } = this.grid;
    const shown = Math.min(perPage, spread.count - first);
    const cards: ResolvedCard[] = [];
    for (let index = 0; index < shown; index++) cards.push(story.resolveCard(spread.idAt(first + index)));
    const across = spread.small ? columns : shown;
    const pitch = Math.min(
      width + Layout.Gap,
      Math.floor((span - width - 2 * Layout.Rim) / (across - 1 || 1)),
    );
    const left = ((screen.width - pitch * (across - 1)) >> 1) - (width >> 1);
    const top = Layout.Top - (spread.small ? 0 : Layout.Rim);
    cards.forEach((card, index) => {
      const isSecret = spread.isSecret?.(first + index);
      const x = left + (index % across) * pitch;
      const y = top + (index < across ? 0 : height + Layout.Gap);
      const z = -Math.abs(index - this.at);
      const box = { x, y, width, height };
      const around = {
        x: x - Layout.Rim,
        y: y - Layout.Rim,
        width: width + 2 * Layout.Rim,
        height: height + 2 * Layout.Rim,
      };
      const rim = addInset(surface, this.dark, around, Card.Corner + 1, z);
      const side = addCard(
        surface,
        isSecret ? paintBack(surface, card.back) : paintFront(surface, card),
        box,
        z,
      );
      this.places.push({ card: isSecret ? undefined : card, box, rim, side });
    });
  }

  /** Gives the card in focus its rim, its caption and its tabs. */
  private light(): void {
    const { spread } = this;
    const { card, rim } = this.places[this.at];
    swapContent(rim, this.bright);
    this.card = card;
    this.verb = card && spread.verbFor(card);
    this.hasNotes = !!card && facesOf(card).some(({ spans }) => spans.some(isNote)) && !spread.small;
    const many = spread.countAt?.(this.focus) ?? 1;
    const name = lineOf(card ? card.name + (many > 1 ? ` ×${many}` : '') : 'Not met yet', Style.Bold);
    if (card?.description) name.spans.push({ text: ` · ${card.description}`, style: 0 });
    typeset(refill(this.caption, surface, Ink.Bar), [name], 4, 1, screen.width - 8, CAPTION);
    showTabs({ a: this.verb, x: card && 'Turn', up: this.hasNotes ? 'Notes' : undefined, ...spread.tabs });
  }

  /** Shows the other side of the card in focus. */
  turnOver(): void {
    this.underside = swapContent(
      this.places[this.at].side,
      this.underside || paintBack(surface, this.card!.back),
    );
    this.isTurned = !this.isTurned;
  }

  /** The index in the spread of the card under the pointer, if any is. */
  pointedAt(): number | undefined {
    const { places, at } = this;
    // Each card lies under its neighbour on the side of the one in focus.
    const order = places.slice(0, at).concat(places.slice(at).reverse());
    const under = order[indexUnderPointer(order.map(({ box }) => box))];
    return under && this.first + places.indexOf(under);
  }

  /** Where a key takes the focus. A click beside the cards leafs through them. */
  private target(key: Key): number {
    const { first, focus } = this;
    if (key === 'hover') return this.pointedAt() ?? focus;
    if (key !== 'click') return focus + stepOf(key, this.spread.small ? this.grid.columns : 0);
    const isBack = isUnderPointer({ x: 0, y: 0, width: screen.width >> 1, height: screen.height });
    return this.pointedAt() ?? (isBack ? first - 1 : first + this.places.length);
  }

  /** Moves the focus as a key asks. False if it has gone to another page. */
  steer(key: Key): boolean {
    const { spread, places } = this;
    spread.focus = Math.max(0, Math.min(this.target(key), spread.count - 1));
    const to = spread.focus - this.first;
    if (!places[to]) return false;
    if (to === this.at) return true;
    swapContent(places[this.at].rim, this.dark);
    if (this.isTurned) this.turnOver();
    if (this.underside) free(this.underside);
    this.underside = 0;
    // The cards between stay in their order, so that each shows an edge.
    while (this.at !== to) {
      this.at += Math.sign(to - this.at);
      for (const inset of this.insets) raise(inset, surface);
    }
    this.light();
    return true;
  }
}

function facesOf({ faces }: ResolvedCard): Line[] {
  return faces.reduce<Line[]>((all, { lines }) => all.concat(lines), []);
}

/** Shows cards until one is chosen, a tab is pressed or the story moves. */
export function* table(spread: Spread): Choosing {
  let { turned } = spread;
  let isOpening = false;
  while (session.pause === session.drawn) {
    const page = new TablePage(spread);
    /** What is shown in place of the table for a while. */
    let aside: Generator<void> | undefined;
    if (turned && page.card!.hasDetail) aside = showDetail(page.card!);
    else if (turned) page.turnOver();
    turned = false;
    while (!aside) {
      if (isOpening) yield* turn(page.insets, true);
      isOpening = false;
      yield;
      let key = readKey();
      if (!key) continue;
      // A finger's first touch only picks a card out.
      if (key === 'click' && page.pointedAt() === page.focus) key = 'a';
      if (isLeaving(spread.tabs, key)) return key;
      if (key === 'a' && page.verb) return page.focus;
      const { card } = page;
      if (key === 'up' && page.hasNotes) {
        aside = showLines(card!.name, facesOf(card!));
      } else if (key === 'x' && card) {
        yield* turn(page.insets);
        isOpening = true;
        if (card.hasDetail) aside = showDetail(card);
        else page.turnOver();
      } else if (!page.steer(key)) {
        break;
      }
    }
    if (aside) yield* aside;
  }
  return 'moved';
}

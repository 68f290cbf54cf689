import { screen } from '../core/board/wrapper.ts';
import { cellsIn } from './cells.ts';
import type { MenuStyle } from './style.ts';
import { wrapText } from './wrap.ts';

/** In pixels. */
export const enum Panel {
  Border = 2,
  /** From the panel's edge to its rows. */
  Padding = 8,
  /** Added to the text's height to make a row's. */
  Leading = 4,
  Shadow = 4,
  /** Both paddings, and a margin on each side. */
  Chrome = 24,
}

/** What a menu would like to show, and where its middle should be. */
interface Wish {
  title?: string;
  x?: number;
  y?: number;
}

/** Where a menu's parts lie on the screen. Lengths are in pixels. */
export interface Layout {
  panel: { x: number; y: number; width: number; height: number };
  titleLines: string[];
  /** The text's scale, which may be less than the style's. */
  scale: number;
  glyphWidth: number;
  rowHeight: number;
  /** How many rows fit. */
  rows: number;
  /** The rows' corner and width. */
  left: number;
  top: number;
  width: number;
}

/** Where something of a size starts, to be centred on `middle` as nearly as it can be within the screen. */
function startOf(middle: number, size: number, screenSize: number): number {
  return Math.floor(Math.max(0, Math.min(middle - size / 2, screenSize - size)));
}

/** Makes room for that many columns and rows of text, or as many as fit. */
export function layOut(wish: Wish, style: MenuStyle, columns: number, rows: number): Layout {
  const { title = '', x = screen.width / 2, y = screen.height / 2 } = wish;
  const { scale, font = { width: 6, height: 12 } } = style;
  const glyphWidth = font.width * scale;
  const lineHeight = font.height * scale;
  const mostColumns = Math.floor((screen.width - Panel.Chrome) / glyphWidth);
  const allLines = title.length > mostColumns ? wrapText(title, mostColumns) : title ? title.split('\n') : [];
  // The title may take half of the screen.
  const titleLines = allLines.slice(0, Math.floor(screen.height / 2 / lineHeight));
  const isCut = columns > mostColumns || titleLines.length < allLines.length;
  if (isCut && scale !== 1) return layOut(wish, { ...style, scale: 1 }, columns, rows);

  const rowHeight = lineHeight + Panel.Leading;
  const titleHeight = titleLines.length > 0 ? titleLines.length * lineHeight + Panel.Padding : 0;
  const mostRows = Math.floor((screen.height - Panel.Chrome - titleHeight) / rowHeight);
  const shownRows = Math.max(1, Math.min(rows, mostRows));
  const width = Math.min(Math.max(columns, ...titleLines.map(cellsIn)), mostColumns) * glyphWidth;
  const panelWidth = width + 2 * Panel.Padding;
  const panelHeight = titleHeight + shownRows * rowHeight + 2 * Panel.Padding;
  const panel = {
    x: startOf(x, panelWidth, screen.width),
    y: startOf(y, panelHeight, screen.height),
    width: panelWidth,
    height: panelHeight,
  };
  const left = panel.x + Panel.Padding;
  const top = panel.y + Panel.Padding + titleHeight;
  return { panel, titleLines, scale, glyphWidth, rowHeight, rows: shownRows, left, top, width };
}

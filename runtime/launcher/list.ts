// The list of games. It is built like any game, with a pack of its own for the listings and icons.
import { config, screen } from '../core/board/wrapper.ts';
import { openFile } from '../core/files/game-file.ts';
import { readJson } from '../core/files/json.ts';
import { readPal8 } from '../scene/pal8.ts';
import { buttons } from '../core/input/buttons.ts';
import { run } from '../loop/loop.ts';
import { Label } from '../scene/label.ts';
import { Rectangle } from '../scene/rectangle.ts';
import { Scene } from '../scene/scene.ts';
import { Sprite } from '../scene/sprite.ts';
import { wrapText } from '../ui/wrap.ts';
import { iconSide, type Listing, LISTINGS_FILE, type SelectorGlobal } from './listing.ts';

declare const global: SelectorGlobal;

const enum Ink {
  Paper = 0x101828,
  Band = 0x203050,
  Selection = 0x3860b0,
  Text = 0xffffff,
  Dim = 0xb0c0e0,
  Accent = 0xf8d840,
}

const enum Size {
  GlyphWidth = 6,
  GlyphHeight = 12,
  Margin = 4,
  Heading = 16,
}

/** In `config.buttons`. */
const enum Pin {
  A = 4,
  Y = 7,
}

const { width, height } = screen;
const games = readJson(openFile(LISTINGS_FILE), 0) as Listing[];
const icons = games.map(({ icon }) => (icon ? readPal8(icon) : undefined));
const side = iconSide(screen);
const scale = side / 24;
const descriptionLines = height < 100 ? 0 : scale + 1;
const footerTop = height - descriptionLines * Size.GlyphHeight - Size.Margin;
const rowCount = Math.max(1, Math.floor((footerTop - Size.Heading) / (side + 2)));
const rowHeight = Math.max(side, Math.floor((footerTop - Size.Heading) / rowCount));
const columnsFrom = (x: number, textScale: number): number =>
  Math.floor((width - Size.Margin - x) / (Size.GlyphWidth * textScale));

/** At most `lines` lines of a text, with an ellipsis if more is left out. */
function fit(text: string, columns: number, lines: number): string {
  const rows = wrapText(text, columns);
  if (rows.length > lines)
    rows[lines - 1] = `${rows
      .slice(lines - 1)
      .join(' ')
      .slice(0, columns - 1)}…`;
  return rows.slice(0, lines).join('\n');
}

function drawRow(scene: Scene, index: number, top: number): void {
  const { name, facts } = games[index];
  const icon = icons[index];
  const iconTop = top + ((rowHeight - side) >> 1);
  if (icon) {
    new Sprite(scene, icon, {
      x: Size.Margin + ((side - icon.width) >> 1),
      y: iconTop + ((side - icon.height) >> 1),
    });
  } else {
    new Rectangle(scene, side, side, Ink.Band, { x: Size.Margin, y: iconTop });
    const place = { x: Size.Margin + side / 2, y: iconTop + side / 4 };
    new Label(scene, [...name][0], { ...place, scale, align: 0.5, color: Ink.Accent });
  }
  const x = side + Size.Margin * (1 + scale);
  // A long name is better small than cut.
  const nameScale = name.length > columnsFrom(x, scale) ? 1 : scale;
  const y = iconTop + ((side - Size.GlyphHeight * (nameScale + (facts ? 1 : 0))) >> 1);
  new Label(scene, fit(name, columnsFrom(x, nameScale), 1), { x, y, scale: nameScale });
  new Label(scene, fit(facts, columnsFrom(x, 1), 1), {
    x,
    y: y + Size.GlyphHeight * nameScale,
    color: Ink.Dim,
  });
}

let shown: Scene | undefined;
let selected = 0;
let first = 0;

function draw(): void {
  if (shown) shown.dispose();
  const scene = (shown = new Scene(Ink.Paper));
  first = Math.max(Math.min(first, selected), selected - rowCount + 1);
  new Rectangle(scene, width, Size.Heading, Ink.Band);
  const count = `${selected + 1}/${games.length}`;
  const hasChord = config.buttons.slice(Pin.A, Pin.Y).every((pin) => pin >= 0);
  const hints = hasChord ? ['A: play   Hold A+B+X: back here', 'A: play A+B+X: back'] : [];
  const hint = hints.find(({ length }) => length + count.length < columnsFrom(Size.Margin, 1)) || 'A: play';
  new Label(scene, hint, { x: Size.Margin, y: 2, color: Ink.Accent });
  new Label(scene, count, { x: width - Size.Margin, y: 2, align: 1, color: Ink.Dim });
  new Rectangle(scene, width, rowHeight, Ink.Selection, { y: Size.Heading + (selected - first) * rowHeight });
  for (let row = 0; row < rowCount && first + row < games.length; row++) {
    drawRow(scene, first + row, Size.Heading + row * rowHeight);
  }
  if (!descriptionLines) return;
  new Rectangle(scene, width, height - footerTop, Ink.Band, { y: footerTop });
  const description = fit(games[selected].description, columnsFrom(Size.Margin, 1), descriptionLines);
  new Label(scene, description, { x: Size.Margin, y: footerTop + 2 });
}

let hasChosen = false;

draw();
run(() => {
  if (hasChosen) return;
  const step = +buttons.repeat('down') - +buttons.repeat('up');
  if (step) {
    selected = (selected + step + games.length) % games.length;
    draw();
  }
  hasChosen = buttons.pressed('a');
  if (hasChosen) global.picogameChoose(selected + 1);
});

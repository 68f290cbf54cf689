// Shows whether a board file is right. docs/boards.md says what to change for each thing that looks wrong.
import { type ButtonName, buttons, Label, playEffect, Rectangle, run, Scene, screen } from 'picogame-ts';

const WHITE = 0xffffff;
const YELLOW = 0xffff00;
const UNTRIED = 0x404040;
const TRIED = 0x008000;
const GLYPH_WIDTH = 6;
const GLYPH_HEIGHT = 12;
const MARGIN = 4;
const GREY_STEPS = 8;
const BARS: [name: string, color: number][] = [
  ['RED', 0xff0000],
  ['GREEN', 0x00ff00],
  ['BLUE', 0x0000ff],
];
const KEYS: [button: ButtonName, sign: string][] = [
  ['up', '▲'],
  ['down', '▼'],
  ['left', '◀'],
  ['right', '▶'],
  ['a', 'A'],
  ['b', 'B'],
  ['x', 'X'],
  ['y', 'Y'],
];

const { width, height } = screen;
const scene = new Scene(WHITE);
const scale = Math.min(width, height) >= 200 ? 2 : 1;
const lineHeight = GLYPH_HEIGHT * scale;
const innerWidth = width - 2 * MARGIN;

/** One of `count` boxes side by side, with a text in its middle. */
function cell(
  index: number,
  count: number,
  y: number,
  tall: number,
  color: number,
  text = '',
  gap = 0,
): Rectangle {
  const left = MARGIN + Math.floor((innerWidth * index) / count);
  const wide = MARGIN + Math.floor((innerWidth * (index + 1)) / count) - left - gap;
  const shown = text.length * GLYPH_WIDTH * scale > wide ? text.slice(0, 1) : text;
  const place = { x: left + (wide >> 1), y: y + ((tall - lineHeight) >> 1) };
  if (text) new Label(scene, shown, { ...place, align: 0.5, scale, color: color === 0x00ff00 ? 0 : WHITE });
  return new Rectangle(scene, wide, tall, color, { x: left, y });
}

// The background is left showing as a line around the edge, one pixel wide.
new Rectangle(scene, width - 2, height - 2, 0, { x: 1, y: 1 });
new Rectangle(scene, lineHeight, lineHeight, YELLOW, { x: MARGIN, y: MARGIN });
const size = `${width}x${height}`;
const roomy = innerWidth >= 20 * GLYPH_WIDTH * scale;
new Label(scene, roomy ? `TOP LEFT ${size}` : 'TOP LEFT', { x: 2 * MARGIN + lineHeight, y: MARGIN, scale });

const barsTop = 2 * MARGIN + lineHeight;
const keyHeight = lineHeight + 2 * scale;
const keysTop = height - MARGIN - keyHeight;
const room = Math.max(0, keysTop - MARGIN - barsTop);
const greyHeight = room >> 2;
BARS.forEach(([name, color], index) => cell(index, BARS.length, barsTop, room - greyHeight, color, name));
for (let step = 0; step < GREY_STEPS; step++) {
  const grey = Math.round((255 * step) / (GREY_STEPS - 1)) * 0x010101;
  cell(step, GREY_STEPS, barsTop + room - greyHeight, greyHeight, grey);
}
const keys = KEYS.map(([button, sign], index) => ({
  button,
  box: cell(index, KEYS.length, keysTop, keyHeight, UNTRIED, sign, 1),
}));

run(() => {
  for (const { button, box } of keys) {
    if (buttons.released(button)) box.color = TRIED;
    if (!buttons.pressed(button)) continue;
    box.color = 0xff8000;
    playEffect('blip');
    console.log(`button ${button}`);
  }
});

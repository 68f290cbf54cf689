// A falling-block game, written with no thought for speed. The pad moves the piece, A turns it and B drops it.
import { buttons, colorTileset, Label, Scene, Tilemap } from 'picogame-ts';
import { runTimed } from '../run-timed.ts';
import { cellsOf, COLUMNS, ROWS, Well } from './rules.ts';

const CELL_PIXELS = 11;
const COLORS = [0x40d0e0, 0xf0d040, 0xb060e0, 0x60d060, 0xe05050, 0x5070e0, 0xf09040, 0x404860, 0x101018];
const GHOST_TILE = 8;
const EMPTY_TILE = 9;

const scene = new Scene(0x283048);
const tileset = colorTileset(CELL_PIXELS, CELL_PIXELS, COLORS);
const field = new Tilemap(scene, tileset, COLUMNS, ROWS, { x: 105, y: 10 });
const preview = new Tilemap(scene, tileset, 4, 4, { x: 235, y: 30 });
const status = new Label(scene, '', { x: 20, y: 10 });
new Label(scene, 'NEXT', { x: 235, y: 10 });

let well = new Well();
let ticksSinceFall = 0;

function play(): void {
  if (buttons.repeat('left')) well.shift(-1);
  if (buttons.repeat('right')) well.shift(1);
  if (buttons.pressed('a')) well.rotate();
  if (buttons.pressed('b')) well.drop();
  else if (++ticksSinceFall >= (buttons.held('down') ? 1 : Math.max(2, 16 - well.level * 2))) {
    ticksSinceFall = 0;
    well.fall();
  }
}

function draw(): void {
  well.grid.forEach((row, y) => row.forEach((color, x) => field.set(x, y, color || EMPTY_TILE)));
  for (const { x, y } of cellsOf(well.ghost)) field.set(x, y, GHOST_TILE);
  for (const { x, y, color } of cellsOf(well.piece)) field.set(x, y, color);
  preview.fill(0);
  for (const { x, y, color } of cellsOf({ shape: well.queue[0], x: 0, y: 0 })) preview.set(x, y, color);
  status.text = `SCORE\n${well.score}\n\nLINES\n${well.lines}\n\nLEVEL\n${well.level}${well.isOver ? '\n\nGAME OVER' : ''}`;
}

runTimed(() => {
  if (!well.isOver) play();
  else if (buttons.pressed('a')) well = new Well();
  draw();
});

// A roguelike, written with no thought for speed. The pad moves the hero or strikes, and A waits for a turn.
import { buttons, colorTileset, Label, Scene, Tilemap } from 'picogame-ts';
import { runTimed } from '../run-timed.ts';
import { COLUMNS, distance, keyOf, type Point, ROWS } from './dungeon.ts';
import { Adventure } from './rules.ts';

const COLORS = {
  floor: 0x605838,
  wall: 0xb0a070,
  rememberedFloor: 0x181c30,
  rememberedWall: 0x384060,
  stairs: 0x40c0ff,
  hero: 0xffffff,
  rat: 0xe06050,
  orc: 0x50d050,
};
type Look = keyof typeof COLORS;
const LOOKS = Object.keys(COLORS);

const scene = new Scene();
const map = new Tilemap(scene, colorTileset(10, 10, Object.values(COLORS)), COLUMNS, ROWS, { y: 14 });
const status = new Label(scene, '', { x: 4, y: 1 });
const log = new Label(scene, '', { x: 4, y: 215 });

let adventure = new Adventure();

function lookOf(cell: Point): Look | undefined {
  const { dungeon, explored, visible } = adventure;
  if (!explored.has(keyOf(cell))) return undefined;
  if (distance(cell, dungeon.stairs) === 0) return 'stairs';
  if (visible.has(keyOf(cell))) return dungeon.isFloor(cell) ? 'floor' : 'wall';
  return dungeon.isFloor(cell) ? 'rememberedFloor' : 'rememberedWall';
}

function paint({ x, y }: Point, look: Look | undefined): void {
  map.set(x, y, look ? LOOKS.indexOf(look) + 1 : 0);
}

function draw(): void {
  const { hero, monsters, visible, depth, messages } = adventure;
  for (let y = 0; y < ROWS; y++) for (let x = 0; x < COLUMNS; x++) paint({ x, y }, lookOf({ x, y }));
  for (const creature of [...monsters, hero])
    if (visible.has(keyOf(creature))) paint(creature, creature.name);
  status.text = `Depth ${depth}   Health ${hero.health}`;
  log.text = messages.join('\n');
}

draw();
runTimed(() => {
  if (!(['left', 'right', 'up', 'down', 'a'] as const).some((button) => buttons.repeat(button))) return;
  if (adventure.hero.health > 0) adventure.takeTurn(buttons.dx, buttons.dx ? 0 : buttons.dy);
  else adventure = new Adventure();
  draw();
});

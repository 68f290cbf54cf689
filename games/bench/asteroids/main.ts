// An asteroids game, written with no thought for speed. Left and right turn the ship, up drives it and A fires.
import { buttons, Label, random, Scene, screen } from 'picogame-ts';
import { runTimed } from '../run-timed.ts';
import { type Body, Rock, Ship, Shot } from './bodies.ts';

const POINTS = [100, 50, 20];
const LIVES = 3;

const scene = new Scene(0x080818);
const status = new Label(scene, '', { x: 4, y: 4 });

let ship = new Ship(scene);
let bodies: Body[] = [ship];
let state = { score: 0, lives: LIVES, wave: 0 };

function startWave(): void {
  state.wave++;
  for (let n = 0; n < 4 + state.wave; n++)
    bodies.push(new Rock(scene, { x: random() * screen.width, y: 0 }, 2));
}

function blowUp(body: Body): void {
  bodies.push(...body.explode());
  body.destroy();
}

function loseShip(): void {
  blowUp(ship);
  if (--state.lives === 0) state = { ...state, score: 0, lives: LIVES };
  ship = new Ship(scene);
  bodies.push(ship);
}

function collide(): void {
  const rocks = bodies.filter((body) => body instanceof Rock);
  const shots = bodies.filter((body) => body instanceof Shot);
  for (const rock of rocks) {
    const shot = shots.find((shot) => shot.isAlive && shot.touches(rock));
    if (shot) {
      shot.destroy();
      blowUp(rock);
      state.score += POINTS[rock.size];
    } else if (ship.shieldTicks === 0 && ship.touches(rock)) loseShip();
  }
  if (rocks.length === 0) startWave();
}

runTimed(() => {
  ship.steer(buttons.dx, buttons.held('up'));
  if (buttons.repeat('a', 5, 5)) bodies.push(ship.fire());
  bodies.forEach((body) => body.update());
  collide();
  bodies = bodies.filter((body) => body.isAlive);
  status.text = `${String(state.score).padStart(6, '0')}  WAVE ${state.wave}  ${'♥'.repeat(state.lives)}`;
});

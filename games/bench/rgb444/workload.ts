// `scroll` in 12-bit colour: its map and its label, with 48 sprites that the scene moves and bounces at the edges.
import { Game, randomInt, screen, setSeed, Sprite, type Update } from 'picogame-ts';

const TICK_PIN = 0;
const BALLS = 48;
const BALL_SIZE = 16;

const game = new Game();
const view = game.load();
const { scene } = view;
const counter = view.label('counter');

// The balls are fixed to the screen, so only its edges stop them.
scene.solids = undefined;
scene.setBounds(0, 0, screen.width, screen.height);
setSeed(1);
const speed = (): number => randomInt(1, 3) * (randomInt(0, 1) ? 1 : -1);
for (let made = 0; made < BALLS; made++) {
  const x = randomInt(0, screen.width - BALL_SIZE);
  const y = randomInt(0, screen.height - BALL_SIZE);
  new Sprite(scene, game.asset('ball'), { x, y, vx: speed(), vy: speed(), fixed: true }).collide = 'bounce';
}
pinMode(TICK_PIN, OUTPUT);

/** One tick of the workload. */
export const update: Update = (_dt, frame) => {
  digitalToggle(TICK_PIN);
  scene.tick();
  scene.setView(-(frame % (view.size[0] - screen.width)), 0);
  counter.text = `frame ${frame}`;
  scene.invalidate();
};

// 200 keyed 16x16 sprites that the scene moves and bounces off solid tiles, over the scrolling map.
import { Game, randomInt, run, screen, setSeed, Sprite } from 'picogame-ts';

const TICK_PIN = 0;
const BALLS = 200;
const BALL_SIZE = 16;

const game = new Game();
const view = game.load();
const { scene } = view;
const map = view.map!;

setSeed(1);
const speed = (): number => randomInt(1, 3) * (randomInt(0, 1) ? 1 : -1);
for (let made = 0; made < BALLS;) {
  const column = randomInt(0, screen.width / BALL_SIZE - 1);
  const row = randomInt(0, screen.height / BALL_SIZE - 1);
  if (map.has(column, row, 'solid')) continue;
  const place = { x: column * BALL_SIZE, y: row * BALL_SIZE, vx: speed(), vy: speed() };
  new Sprite(scene, game.asset('ball'), place).collide = 'bounce';
  made++;
}

pinMode(TICK_PIN, OUTPUT);
run(
  (_dt, frame) => {
    digitalToggle(TICK_PIN);
    const left = frame % (view.size[0] - screen.width);
    scene.setView(-left, 0);
    // The walls go with the view, so that all 200 are drawn on every frame.
    scene.setBounds(left, 0, screen.width, screen.height);
    scene.tick();
    scene.invalidate();
  },
  { uncapped: true },
);

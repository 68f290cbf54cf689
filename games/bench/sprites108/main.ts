// 108 keyed 32x32 sprites that the scene moves and bounces, with the whole screen sent every frame.
import { randomInt, readPal8, run, Scene, screen, setSeed, Sprite } from 'picogame-ts';

const TICK_PIN = 0;
const BALLS = 108;

const scene = new Scene(0x203050);
const ball = readPal8('ball.pal8');
scene.setBounds(0, 0, screen.width, screen.height);

setSeed(1);
const speed = (): number => randomInt(1, 3) * (randomInt(0, 1) ? 1 : -1);
export const balls = Array.from(
  { length: BALLS },
  () =>
    new Sprite(scene, ball, {
      x: randomInt(0, screen.width - ball.width),
      y: randomInt(0, screen.height - ball.height),
      vx: speed(),
      vy: speed(),
      collide: 'bounce',
    }),
);

pinMode(TICK_PIN, OUTPUT);
run(
  () => {
    digitalToggle(TICK_PIN);
    scene.tick();
    scene.invalidate();
  },
  { uncapped: true },
);

// Fireworks whose sparks swirl around a vortex: trigonometry, distances, and particles that fade and die.
import { Dice } from '../dice.ts';

const GRAVITY = 0.12;
const DRAG = 0.97;
const VORTEX = { x: 160, y: 100 };

class Spark {
  vx: number;
  vy: number;
  life = 1;

  constructor(
    public x: number,
    public y: number,
    angle: number,
    speed: number,
  ) {
    this.vx = Math.cos(angle) * speed;
    this.vy = Math.sin(angle) * speed;
  }

  update(): void {
    const dx = VORTEX.x - this.x;
    const dy = VORTEX.y - this.y;
    const pull = 8 / Math.max(10, Math.hypot(dx, dy));
    const heading = Math.atan2(dy, dx) + Math.PI / 3;
    this.vx = (this.vx + Math.cos(heading) * pull) * DRAG;
    this.vy = (this.vy + Math.sin(heading) * pull) * DRAG + GRAVITY;
    this.x += this.vx;
    this.y += this.vy;
    this.life -= 0.11;
  }

  get brightness(): number {
    return Math.round(255 * this.life ** 2);
  }
}

export function work(): number {
  const dice = new Dice(5);
  let sparks: Spark[] = [];
  let total = 0;
  for (let tick = 0; tick < 16; tick++) {
    if (tick % 8 === 0) {
      const x = 60 + dice.below(200);
      for (let i = 0; i < 12; i++) sparks.push(new Spark(x, 60, (i / 12) * Math.PI * 2, 1 + dice.next() * 2));
    }
    sparks.forEach((spark) => spark.update());
    sparks = sparks.filter((spark) => spark.life > 0);
    for (const spark of sparks) total += Math.floor(spark.x) + Math.floor(spark.y) + spark.brightness;
  }
  return total;
}

import {
  type Bitmap,
  circleBitmap,
  random,
  rectBitmap,
  type Scene,
  screen,
  Sprite,
  textBitmap,
} from 'picogame-ts';

const SHIP = textBitmap(
  ['##.........', '.####......', '..######...', '..#########', '..######...', '.####......', '##.........'],
  { '#': 0x80e0ff },
);
const SHOT = rectBitmap(2, 2, 0xffff80);
const SPARK = rectBitmap(2, 2, 0xff8040);
const ROCKS = [10, 20, 36].map((diameter) => circleBitmap(diameter, 0x908878));

/** A place or a velocity. */
export interface Vector {
  x: number;
  y: number;
}

const polar = (radians: number, length: number): Vector => ({
  x: Math.cos(radians) * length,
  y: Math.sin(radians) * length,
});
const scatter = (speed: number): Vector => polar(random() * Math.PI * 2, speed * (0.5 + random()));

/** Anything that drifts, and comes back on the other side of the screen. */
export abstract class Body {
  readonly position: Vector;
  isAlive = true;
  protected readonly sprite: Sprite;

  constructor(
    protected readonly scene: Scene,
    bitmap: Bitmap,
    position: Vector,
    protected readonly velocity: Vector,
  ) {
    this.position = { ...position };
    this.sprite = new Sprite(scene, bitmap, { ...position, anchor: [0.5, 0.5] });
  }

  get radius(): number {
    return this.sprite.bitmap.width / 2;
  }

  update(): void {
    const { position, velocity } = this;
    position.x = (position.x + velocity.x + screen.width) % screen.width;
    position.y = (position.y + velocity.y + screen.height) % screen.height;
    this.sprite.x = position.x;
    this.sprite.y = position.y;
  }

  touches(other: Body): boolean {
    return (
      Math.hypot(other.position.x - this.position.x, other.position.y - this.position.y) <
      this.radius + other.radius
    );
  }

  destroy(): void {
    this.isAlive = false;
    this.sprite.remove();
  }

  explode(): Body[] {
    return Array.from({ length: 5 }, () => new Spark(this.scene, SPARK, this.position, scatter(2)));
  }
}

class Spark extends Body {
  protected ticksLeft = 12;

  override update(): void {
    super.update();
    if (--this.ticksLeft === 0) this.destroy();
  }
}

/** A spark that lasts longer, and breaks rocks. */
export class Shot extends Spark {
  protected override ticksLeft = 30;
}

/** Its size is 0, 1 or 2. */
export class Rock extends Body {
  constructor(
    scene: Scene,
    position: Vector,
    readonly size: number,
  ) {
    super(scene, ROCKS[size], position, scatter(1.6 - size * 0.4));
  }

  override explode(): Body[] {
    const pieces = this.size > 0 ? [0, 1].map(() => new Rock(this.scene, this.position, this.size - 1)) : [];
    return [...super.explode(), ...pieces];
  }
}

/** The player. */
export class Ship extends Body {
  shieldTicks = 60;
  private radians = -Math.PI / 2;

  constructor(scene: Scene) {
    super(scene, SHIP, { x: screen.width / 2, y: screen.height / 2 }, { x: 0, y: 0 });
  }

  steer(turn: number, isThrusting: boolean): void {
    this.radians += turn * 0.12;
    const thrust = polar(this.radians, isThrusting ? 0.15 : 0);
    this.velocity.x = (this.velocity.x + thrust.x) * 0.98;
    this.velocity.y = (this.velocity.y + thrust.y) * 0.98;
  }

  fire(): Shot {
    return new Shot(this.scene, SHOT, this.position, polar(this.radians, 5));
  }

  override update(): void {
    super.update();
    this.shieldTicks = Math.max(0, this.shieldTicks - 1);
    this.sprite.angle = (this.radians * 180) / Math.PI;
    this.sprite.visible = this.shieldTicks % 4 < 2;
  }
}

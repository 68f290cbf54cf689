import { Blocked, buttons, playEffect, type Point, type Sprite } from 'picogame-ts';

/** Speeds are in pixels a tick. */
const enum Move {
  RunSpeed = 3,
  Acceleration = 0.5,
  Gravity = 0.75,
  /** Clears three tiles. */
  JumpSpeed = 9.25,
  /** Letting go of A slows the rise to this, so that a tap makes a hop. */
  HopSpeed = 3,
  /** Less than a tile, so that no hazard is skipped. */
  FallSpeed = 10,
  /** A jump still works this long after running off a ledge, and is remembered this long before landing. */
  GraceTicks = 4,
}

/** Wick, the candle. This only chooses his velocity: the scene moves him and stops him at solid tiles. */
export class Hero {
  private groundTicks = 0;
  private jumpTicks = 0;
  private jumping = false;
  private blinkTicks = 0;

  constructor(readonly sprite: Sprite) {
    // Smaller than the art, so that a near miss is a miss.
    sprite.setBox(-5, -16, 10, 16);
    sprite.collide = 'stop';
    sprite.gravity = Move.Gravity;
  }

  /** Turns this tick's buttons into a velocity and a pose. Without `control`, he comes to a stop. */
  steer(control: boolean): void {
    const { sprite } = this;
    const dx = control ? buttons.dx : 0;
    const grounded = sprite.blocked & Blocked.Down;
    let { vx, vy } = sprite;

    if (vx < dx * Move.RunSpeed) vx += Move.Acceleration;
    else if (vx > dx * Move.RunSpeed) vx -= Move.Acceleration;

    this.groundTicks = grounded ? Move.GraceTicks : this.groundTicks - 1;
    this.jumpTicks = control && buttons.pressed('a') ? Move.GraceTicks : this.jumpTicks - 1;
    if (this.groundTicks > 0 && this.jumpTicks > 0) {
      this.groundTicks = this.jumpTicks = 0;
      this.jumping = true;
      vy = -Move.JumpSpeed;
      playEffect('jump', 0.5);
    } else if (this.jumping && vy < -Move.HopSpeed && !buttons.held('a')) {
      vy = -Move.HopSpeed;
    } else if (vy > Move.FallSpeed) {
      vy = Move.FallSpeed;
    }

    sprite.setVelocity(vx, vy);
    if (dx) sprite.flipX = dx < 0;
    sprite.animation = vy < 0 ? 'jump' : !grounded ? 'fall' : vx ? 'run' : 'idle';
  }

  /** Whether his fall began this tick above a height, so that touching an enemy is a stomp. */
  fellFrom(y: number): boolean {
    const { sprite } = this;
    return sprite.vy > 0 && sprite.y - sprite.vy <= y;
  }

  /** Springs off an enemy, higher if A is held. */
  bounce(): void {
    this.jumping = false;
    this.sprite.vy = buttons.held('a') ? -Move.JumpSpeed : -6;
  }

  /** Throws him up, to fall through the floor. */
  snuff(): void {
    const { sprite } = this;
    sprite.animation = 'hurt';
    sprite.collide = 'none';
    sprite.setVelocity(0, -8);
    this.blinkTicks = 12;
  }

  /** Brings him back at a point, safe from enemies for a moment. */
  revive({ x, y }: Point): void {
    const { sprite } = this;
    sprite.collide = 'stop';
    sprite.moveTo(x, y);
    sprite.setVelocity(0, 0);
    this.groundTicks = this.jumpTicks = 0;
    this.blinkTicks = 45;
  }

  /** Flashes him white after a hit. Call it once a tick; it says whether he is still blinking. */
  blink(): boolean {
    if (!this.blinkTicks) return false;
    this.blinkTicks--;
    this.sprite.setEffect(this.blinkTicks % 4 >= 2 ? 'flash' : 'none');
    return true;
  }
}

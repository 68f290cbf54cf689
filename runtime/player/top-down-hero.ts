import { buttons } from '../core/input/buttons.ts';
import { Blocked } from '../core/kernel/layout.ts';
import { Hero, Pose } from './hero.ts';

/** Walks in eight directions within the level, and slips round corners so that gaps are easy to enter. */
export class TopDownHero extends Hero {
  protected fit(): void {
    const { scene, size, map } = this.view;
    const { box } = this;
    // Seen from above, a tall hero's head is in front of the wall behind him.
    const height = map ? Math.min(box[3], Math.max(box[2], map.tileset.height)) : box[3];
    this.setBox(box[0], box[1] + box[3] - height, box[2], height);
    this.facing = 'down';
    scene.setBounds(0, 0, size[0], size[1]);
  }

  /**
   * The sideways velocity that takes him round a corner which stopped him on an axis (0 is x, 1 is y), or 0.
   * It never goes against `steering`.
   */
  private slip(axis: number, direction: number, steering: number, speed: number): number {
    const { sprite, box } = this;
    const { map } = this.view;
    if (!map) return 0;
    const front = (axis ? sprite.y : sprite.x) + box[axis] + (direction > 0 ? box[axis + 2] : -1);
    const start = (axis ? sprite.x : sprite.y) + box[1 - axis];
    const size = box[3 - axis];
    const pitch = axis ? map.tileset.width : map.tileset.height;
    for (let way = -1; way < 2; way += 2) {
      // His trailing edge has to reach the next line of the grid.
      const edge = way > 0 ? start : start + size;
      const shift = (((((axis ? map.x : map.y) - edge) * way) % pitch) + pitch) % pitch;
      let open = shift > 0 && shift <= Math.max(speed, Math.min(size, pitch) / 2) && way * steering >= 0;
      // The cell behind that line must be the wall, and those that he would then cover must be clear.
      for (let past = -pitch; open && past < size; past += pitch) {
        const lane = edge + way * (shift + past + 0.5);
        open = map.hasAt(axis ? lane : front, axis ? front : lane, 'solid') === past < 0;
      }
      if (open) return way * Math.min(shift, speed);
    }
    return 0;
  }

  protected drive(): void {
    const { sprite } = this;
    const { blocked } = sprite;
    const { dx, dy } = buttons;
    const speed = (this.settings.speed || 2) * (dx && dy ? Math.SQRT1_2 : 1);
    const slipX = dy && blocked & (Blocked.Up | Blocked.Down) && this.slip(1, dy, dx, speed);
    const slipY = dx && blocked & (Blocked.Left | Blocked.Right) && this.slip(0, dx, dy, speed);
    sprite.setVelocity(slipX || dx * speed, slipY || dy * speed);
    if (dx) this.facing = dx < 0 ? 'left' : 'right';
    else if (dy) this.facing = dy < 0 ? 'up' : 'down';
    this.pose(dx || dy ? Pose.Walk : Pose.Idle);
  }
}

import { replayEffects } from '../level/effects.ts';
import type { Zone } from '../level/format.ts';
import type { Game } from '../level/game.ts';
import type { View } from '../level/view.ts';
import { indexAmong } from '../core/dictionary.ts';
import { configure } from '../scene/configure.ts';
import { Sprite } from '../scene/sprite.ts';
import type { Director } from './director.ts';
import { playZone } from './zone-data.ts';

/** Plays a game's zones, effects and changes of level through a Director. */
export class Story {
  /** The current level. */
  view!: View;
  /** The level's sprite named `player`, if `adopt` found one. */
  player?: Sprite;
  /** From the player's position to the place that `tick` tests for zones. `adopt` makes it his frame's middle. */
  middleX!: number;
  middleY!: number;
  /** Called with each new level, after its effects and before it is drawn. */
  onLoad?: (view: View) => void;
  /** The zone that the last `enter` was in. */
  private zone?: Zone;

  /** `scripts` is the module `story.ts`, or any object of scripts by name. */
  constructor(
    readonly director: Director,
    readonly game: Game,
    scripts?: object,
  ) {
    director.events = game.flags;
    director.game = game;
    director.style.font = director.style.font || game.font;
    configure(director.scripts, scripts);
  }

  /** Makes a level the current one, and applies its effects. */
  effects(view: View): void {
    this.view = this.director.view = view;
    replayEffects(view, this.game.flags);
  }

  /** `game.load`, then `adopt`. */
  load(level?: string, point?: string): View {
    return this.adopt(this.game.load(level, point));
  }

  /** Takes over a level that was just loaded: `retarget`, `effects`, `onLoad` and the camera. */
  adopt(view: View): View {
    const { player } = view.named;
    this.player = undefined;
    if (player instanceof Sprite) {
      const { anchor, bitmap } = player;
      this.player = player;
      this.middleX = (0.5 - anchor[0]) * bitmap.width;
      this.middleY = (0.5 - anchor[1]) * bitmap.height;
    }
    this.director.retarget(view.scene);
    this.effects(view);
    this.onLoad?.(view);
    view.follow();
    return view;
  }

  /** Loads what a `goto` waits for. If that level is broken, the player is put back where he was. */
  private travel(level: string, point?: string): void {
    const { director, view, player } = this;
    const { x, y } = player || { x: 0, y: 0 };
    let arrived = false;
    director.pending = undefined;
    try {
      const next = this.load(level, point);
      // Zones and points are read when first used. Using them now finds a fault while there is a way back.
      next.inZone(0, 0);
      const names = next.points.map((other) => other.name);
      arrived = true;
      if (point) indexAmong(`point of level ${level}`, point, names);
    } catch (error) {
      if (!arrived) {
        this.load(view.name);
        this.player?.moveTo(x, y);
      }
      this.settle();
      director.fail(error);
    }
  }

  /** Forgets which zone the player is in, so that the next `enter` fires it again. */
  leave(): void {
    this.zone = undefined;
  }

  /** Keeps the next `enter` from firing: for a player who was put somewhere, as by a save. */
  settle(): void {
    this.director.arrived = true;
  }

  /** Starts the zone at a place, unless the last call was in it too. Gives whether one started. */
  enter(view: View, x: number, y: number): boolean {
    const { director } = this;
    const zone = view.inZone(x, y);
    const fresh = zone !== this.zone && !director.arrived;
    this.zone = zone;
    director.arrived = false;
    if (!fresh || !zone?.data) return false;
    const { data } = zone;
    // Data that is only the game's own must not cost the player a tick of control.
    if (typeof data === 'object' && !(data.script || data.say || data.ask || data.goto)) return false;
    this.view = director.view = view;
    return director.start(
      (d) => playZone(d, data),
      `level ${view.name}, zone ${zone.tag || `at ${zone.x},${zone.y}`}`,
    );
  }

  /**
   * The story's whole tick: a step of the script, any change of level, and `enter` at the middle of the player.
   * Gives whether a script has the controls.
   */
  tick(): boolean {
    const { director } = this;
    director.tick();
    const { pending } = director;
    if (pending) this.travel(...pending);
    const { player } = this;
    if (player) this.enter(this.view, player.x + this.middleX, player.y + this.middleY);
    return director.active;
  }
}

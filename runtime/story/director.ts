import { replayEffects } from '../level/effects.ts';
import type { Game } from '../level/game.ts';
import type { View } from '../level/view.ts';
import { report } from '../core/report.ts';
import { messageOf, trace } from '../loop/trace.ts';
import { dictionary, indexAmong, unknown } from '../core/dictionary.ts';
import type { Scene } from '../scene/scene.ts';
import { dialog, type DialogStyle } from './dialog.ts';
import { Fade, Fading } from './fade.ts';
import { type Lines, playZone, strings } from './zone-data.ts';

/** A running script. Each `yield` waits for the next tick. */
export type Steps<Result = void> = Generator<void, Result, unknown>;

/** A scene of the story: `export function* name(d: Director) { ... }`. */
export type Script = (d: Director) => Steps<unknown> | void;

/** What a Director can run: a script's name, a script, its generator, or a zone's data. */
export type Playable = string | Script | Steps<unknown> | Record<string, unknown>;

const enum Speed {
  /** Levels of fade a tick. */
  Goto = 4,
}

/** Runs one script at a time, a step a tick, and gives it dialogs, fades, flags and changes of level. */
export class Director {
  /** Whether a script is running. It stays true through the tick that ends one, so a closing press is not also a jump. */
  active = false;
  /** The story's flags. A `Story` makes them `game.flags`. */
  events = new Set<string>();
  /** @internal */
  scripts = dictionary<unknown>();
  /** Where dialogs and fades are drawn. `retarget` changes it. */
  scene!: Scene;
  /** What `fadeOut` and `fadeIn` drive. */
  fade!: Fade;
  /** The current level, once a `Story` has seen one. */
  view!: View;
  /** The game, once there is a `Story`: for `saveStory(d.game, d.view)`. */
  game!: Game;
  /** Whether the last `ask` was answered with A. */
  answer?: boolean;
  /** The level and point that a `goto` waits for. Whoever loads them clears this. */
  pending?: [level: string, point?: string];
  /** @internal Whether the player was put where he is, and did not walk there. */
  arrived?: boolean;
  private steps?: Steps<unknown>;
  /** The script whose step is running. It cannot be ended until it yields. */
  private stepping?: Steps<unknown>;
  private place?: string;

  constructor(
    scene?: Scene,
    readonly style: DialogStyle = {},
  ) {
    if (scene) this.retarget(scene);
  }

  /** Gives a script a name, for `start` and for zones. */
  on(name: string, script: Script): void {
    this.scripts[name] = script;
  }

  has(name: string): boolean {
    return typeof this.scripts[name] === 'function';
  }

  /** Moves dialogs and the fade to another scene. Call it after each `game.load`. */
  retarget(scene: Scene): void {
    const { fade } = this;
    const level = fade?.level;
    this.scene = scene;
    this.fade = new Fade(scene);
    if (level) {
      fade.set(0);
      this.fade.set(level);
    }
  }

  /** Shows lines in a box, wrapped and in pages, each closed by A. With no lines it shows nothing. */
  *text(lines: Lines): Steps {
    const all = strings(lines, 'lines');
    if (all.length) yield* dialog(this, all.join('\n'));
  }

  /** Like `text`, but the last page takes A or B, which `choices` name. Gives `answer`. */
  *ask(lines: Lines, choices: readonly string[] = []): Steps<boolean> {
    const named = [choices[0] || 'Yes', choices[1] || 'No'];
    return (this.answer = yield* dialog(this, strings(lines, 'lines').join('\n'), named));
  }

  *wait(ticks: number): Steps {
    while (ticks-- > 0) yield;
  }

  /** Darkens the screen to black, by `speed` sixteenths a tick. Dialogs still show. */
  *fadeOut(speed = 2): Steps {
    while (this.fade.level < Fading.Black)
      yield this.fade.set(speed > 0 ? this.fade.level + speed : Fading.Black);
  }

  *fadeIn(speed = 2): Steps {
    while (this.fade.level) yield this.fade.set(speed > 0 ? this.fade.level - speed : 0);
  }

  /** Fades out, waits in `pending` for a level to be loaded with the player at a point, and fades in. */
  *goto(level: string, point?: string): Steps {
    if (this.game) indexAmong('level', level, this.game.levels);
    yield* this.fadeOut(Speed.Goto);
    for (this.pending = [level, point]; this.pending;) yield;
    this.arrived = true;
    yield* this.fadeIn(Speed.Goto);
  }

  /** Whether a flag is set. */
  ev(flag: string): boolean {
    return this.events.has(flag);
  }

  /** Sets a flag, or clears it, and replays the level's effects. */
  set(flag: string, on = true): void {
    this.events[on ? 'add' : 'delete'](flag);
    if (this.view) replayEffects(this.view, this.events);
  }

  evSet(flag: string): void {
    this.set(flag);
  }

  evClear(flag: string): void {
    this.set(flag, false);
  }

  /** Runs something as part of the current script: `yield* d.perform('intro')`. */
  *perform(what: Playable): Steps {
    const { scripts } = this;
    const script =
      typeof what === 'string'
        ? ((this.has(what) ? scripts[what] : unknown('script', what, Object.keys(scripts))) as Script)
        : what;
    const steps = (typeof script === 'function' ? script(this) : script) as Steps;
    if (steps instanceof Promise) {
      steps.catch(() => 0);
      throw Error('write function*, not async');
    }
    if (steps && typeof steps.next === 'function') yield* steps;
    else if (steps && (steps === what || typeof steps === 'object')) yield* playZone(this, steps as never);
  }

  /** Starts something, from the next tick. False if a script is running. `place` names it in a notice. */
  start(what: Playable, place?: string): boolean {
    if (this.steps) return false;
    this.steps = this.perform(what);
    this.place = place;
    this.active = true;
    return true;
  }

  /** Abandons the running script, and takes its dialog and any fade away. */
  stop(): void {
    const { steps, fade } = this;
    this.steps = this.pending = undefined;
    if (steps && steps !== this.stepping) steps.return(0);
    fade?.set(0);
  }

  /** @internal Abandons the script, and says why on the screen and the console. */
  fail(error: unknown): void {
    const { place } = this;
    // A notice that cannot be shown, for want of memory or of a scene, stops the game.
    if (place === '') throw error;
    const message = `${place || 'script'}: ${messageOf(error)}`;
    trace(error);
    report(`story: ${message}`);
    try {
      this.stop();
    } catch {
      // The script's `finally` threw too, before the fade was taken away.
      this.stop();
    }
    this.start(this.text(message), '');
  }

  /** Runs one step of the script, if there is one. Gives `active`. */
  tick(): boolean {
    const { steps } = this;
    if (!steps) return (this.active = false);
    try {
      const step = (this.stepping = steps).next();
      this.stepping = undefined;
      const yielded = step.value as Partial<Steps> | undefined;
      if (this.steps !== steps) steps.return(0);
      else if (step.done) this.steps = undefined;
      else if (yielded?.next) throw Error('write yield*, with its star');
    } catch (error) {
      this.fail(error);
    }
    return true;
  }
}

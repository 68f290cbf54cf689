import type { View } from '../level/view.ts';
import { dictionary } from '../core/dictionary.ts';
import { Label } from '../scene/label.ts';
import { Particles } from '../scene/particles.ts';
import { soundsOf } from '../sound/files.ts';
import type { SoundEffect } from '../sound/names.ts';
import { playEffect } from '../sound/tones.ts';
import type { Director, Steps } from '../story/director.ts';
import type { Story } from '../story/story.ts';
import type { Hero } from './hero.ts';
import type { HeroMaker } from './stock-hero.ts';
import { type CellVisitor, touchCells } from './touch.ts';

const enum Timing {
  /** Levels of fade a tick. */
  FadeSpeed = 4,
  HurtTicks = 8,
}

/** The rules of a game that is only data: the story, a hero, coins, hazards, goals, music and the camera. */
export class StockPlayer {
  /** Coins taken. A label named `score` shows it. */
  score = 0;
  /** The level's hero, from its first tick. A level with no sprite named `player` has none. */
  hero?: Hero;
  /** Where a hazard sends him back to: at first, where he entered the level. */
  checkpoint!: { x: number; y: number };
  /** The coins taken in each level, as columns and rows in turn. They stay taken when he comes back. */
  taken = dictionary<number[]>();
  private view?: View;
  private particles!: Particles[];
  /** The project's `sounds`. One with the name of a ready-made effect takes its place. */
  private ownSounds!: Partial<Record<SoundEffect, unknown>>;
  private shownScore?: number;
  /** What this tick's cells have held. */
  private onHazard!: boolean;
  private onGoal!: boolean;

  /** Loads the start level, unless the story has one already. */
  constructor(
    readonly story: Story,
    private readonly makeHero: HeroMaker,
  ) {
    if (!story.view) story.load();
  }

  /** Takes a level over. That waits for its first tick, so that frame 0 is the level as loaded. */
  private begin(view: View): void {
    const { story } = this;
    const { player } = story;
    const { map, camera, name } = view;
    this.view = view;
    const taken = this.taken[name] || (this.taken[name] = []);
    for (let i = 0; map && i < taken.length; i += 2) map.set(taken[i], taken[i + 1], 0);
    this.particles = view.scene.handles.filter((item) => item instanceof Particles);
    this.shownScore = undefined;
    this.ownSounds = soundsOf(story.game.project);
    this.hero = player && this.makeHero(view, player);
    if (!camera?.target) {
      const bounds = camera ? camera.bounds : [0, 0].concat(view.size);
      view.camera = { mode: 'follow', target: 'player', axis: 'xy', bounds };
    }
    if (this.hero) {
      this.hero.leaveWall();
      const { sprite } = this.hero;
      const [left, top, width, height] = this.hero.box;
      story.middleX = left + width / 2;
      story.middleY = top + height / 2;
      this.checkpoint = { x: sprite.x, y: sprite.y };
      // Like a zone, a goal that he arrives on does nothing until he has left it.
      this.onGoal = false;
      touchCells(this.hero, sprite.x, sprite.y, this.visit);
    }
    view.playMusic();
  }

  /** Takes in a cell that the hero touches. */
  private readonly visit: CellVisitor = (map, column, row) => {
    if (map.has(column, row, 'hazard')) this.onHazard = true;
    if (map.has(column, row, 'goal')) this.onGoal = true;
    // Tile 0 is what a coin leaves, so it cannot be one.
    if (map.has(column, row, 'coin') && map.get(column, row)) {
      map.set(column, row, 0);
      this.taken[this.view!.name].push(column, row);
      this.score++;
      this.announce('coin', 0xffdc3c);
    }
  };

  /** Plays a sound, and with a colour scatters sparks from the hero if the level has particles. */
  private announce(sound: SoundEffect, color?: number): void {
    const { story, particles } = this;
    const { x, y } = story.player!;
    if (color && particles[0]) particles[0].emit(x + story.middleX, y + story.middleY, 12, 2, 12, color);
    if (this.ownSounds[sound]) story.view.play(sound);
    else playEffect(sound);
  }

  /** The script for a hazard, or a fall out of the world. */
  *hurt(d: Director): Steps {
    const { hero, checkpoint } = this;
    this.announce('hit', 0xff5040);
    yield* d.wait(Timing.HurtTicks);
    yield* d.fadeOut(Timing.FadeSpeed);
    hero!.place(checkpoint.x, checkpoint.y);
    yield* d.fadeIn(Timing.FadeSpeed);
  }

  /** The script for a goal: the next level, or after the last the ending and a fresh start. */
  *win(d: Director): Steps {
    const { story } = this;
    const { levels, start, flags } = story.game;
    const next = levels[levels.indexOf(story.view.name) + 1];
    this.announce('win', 0xffffff);
    if (!next) {
      if (d.has('ending')) {
        yield* d.perform('ending');
      } else {
        yield* d.fadeOut();
        yield* d.text(this.score ? `The end.\nCoins: ${this.score}` : 'The end.');
      }
      flags.clear();
      this.score = 0;
      this.taken = dictionary();
    }
    yield* d.goto(next || start);
    // He is at the level's own start, where a zone is meant to greet him.
    story.leave();
  }

  /** All of a tick's work. */
  tick(): void {
    const { story } = this;
    const busy = story.tick();
    const { view, director } = story;
    if (view !== this.view) this.begin(view);
    const { hero, particles } = this;
    if (hero && !busy) {
      const { x, y } = hero.sprite;
      const wasOnGoal = this.onGoal;
      hero.steer();
      if (hero.jumped) this.announce('jump');
      view.tick();
      this.onHazard = hero.sprite.y + hero.box[1] > view.size[1];
      this.onGoal = false;
      touchCells(hero, x, y, this.visit);
      if (this.onHazard) director.start(this.hurt(director));
      else if (this.onGoal && !wasOnGoal) director.start(this.win(director), `level ${view.name}, goal`);
    } else {
      hero?.pause();
      view.tick();
    }
    for (const sparks of particles) sparks.tick();
    if (this.score !== this.shownScore) {
      const label = view.named.score;
      if (label instanceof Label) label.text = `${this.score}`;
      this.shownScore = this.score;
    }
    view.follow();
  }
}

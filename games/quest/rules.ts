// A game from its beginning to its end: the story's tick, the hero's, and what he touches.
import {
  buttons,
  Director,
  playEffect,
  restoreStory,
  run,
  type SavedStory,
  type Sprite,
  stopMusic,
  Story,
  type View,
} from 'picogame-ts';
import { Colors, LIVES, makeStatus, showBanner } from './hud.ts';
import { type Level, makeLevel } from './level.ts';
import { addScore, Flag, game, local, Points, type Progress, reach, state } from './state.ts';
import * as scripts from './story.ts';

let story: Story;
let onEnd: () => void;

/** Starts a new game, or goes on with a saved one, in the title's language. `then` follows its last screen. */
export function begin(saved: SavedStory<Progress> | undefined, then: () => void): void {
  const czech = game.flags.has(Flag.Czech);
  game.flags.clear();
  const view = saved ? restoreStory(game, saved) : game.load();
  onEnd = then;
  story = new Story(
    new Director(undefined, { color: Colors.Cream, background: Colors.Night }),
    game,
    scripts,
  );
  story.director.set(Flag.Czech, czech);
  story.onLoad = enter;
  state.lives = LIVES;
  state.score = saved ? saved.extra.score : 0;
  story.adopt(view);
  // The level may have been edited since.
  if (saved && view.point(saved.extra.checkpoint)) state.checkpoint = saved.extra.checkpoint;
  state.level.follow();
  run(play);
}

function enter(view: View): void {
  console.log(`level ${view.name}, score ${state.score}`);
  state.checkpoint = 'start';
  state.level = makeLevel(view);
  state.showStatus = makeStatus(view);
  state.showStatus();
  view.playMusic();
  // `say` has a variant for each language. `ask` and `denied` have none, so their Czech is under a key of our own.
  for (const { data } of local([], view.zones)) if (data) Object.assign(data, data.cs);
}

function play(): void {
  // A script takes the controls, except while the boss's is fighting.
  const control = !story.tick() || game.flags.has(Flag.Fight);
  const { level } = state;
  level.hero.steer(control);
  level.tick();
  level.follow();
  const safe = level.hero.blink();
  if (!control) return;
  if (game.flags.has(Flag.TheEnd)) end(local('The beacons are lit!', 'Majáky zase hoří!'));
  else touch(level, safe);
}

function touch({ view, hero }: Level, safe: boolean): void {
  const { scene } = view;
  const { sprite } = hero;
  scene.overlaps(sprite, 'coins', (_hero, coin) => takeCoin(coin));
  if (!safe) {
    let pinched = false;
    scene.overlaps(sprite, 'crabs', (_hero, crab) => {
      pinched = !hero.fellFrom(crab.y - 6);
      if (!pinched) stomp(crab);
    });
    if (pinched || sprite.overlaps('drips') || sprite.overlaps('charging')) return loseLife();
  }
  const { x, y } = sprite;
  if (view.map!.hasAt(x, y - 6, 'hazard')) loseLife();
  // Not a script, which would take the controls from a running hero.
  else if (state.checkpoint === 'start' && view.inZone(x, y - 6, 'lantern')) lightLantern(story.director);
}

function lightLantern(d: Director): void {
  const { x, y } = d.view.point('lantern')!;
  d.set(`${d.view.name}_lantern`);
  const complaint = reach(d, 'lantern');
  if (complaint) d.start(complaint);
  state.level.sparks.emit(x, y - 24, 16, 2, 14, Colors.Gold);
  playEffect('powerUp');
}

function takeCoin(coin: Sprite): void {
  state.level.sparks.emit(coin.x + 8, coin.y + 8, 8, 2, 9, Colors.Gold);
  coin.remove();
  playEffect('coin', 0.6);
  addScore(Points.Coin);
}

function stomp(crab: Sprite): void {
  const { hero, sparks } = state.level;
  sparks.emit(crab.x, crab.y - 6, 20, 3, 12, Colors.Ember);
  crab.remove();
  hero.bounce();
  playEffect('hit');
  addScore(Points.Crab);
}

function loseLife(): void {
  const { level } = state;
  const { view, hero, sparks } = level;
  state.lives--;
  console.log(`lives ${state.lives}`);
  state.showStatus();
  story.director.stop();
  sparks.emit(hero.sprite.x, hero.sprite.y - 20, 24, 3, 16, Colors.Cream);
  hero.snuff();
  playEffect('lose');
  let ticks = 36;
  run(() => {
    level.tick();
    hero.blink();
    if (--ticks) return;
    if (!state.lives) return end(local('Snuffed out!', 'Plamínek zhasl!'));
    hero.revive(view.point(state.checkpoint)!);
    story.settle();
    run(play);
  });
}

function end(heading: string): void {
  const { level, score } = state;
  console.log(`${heading} Score ${score}`);
  stopMusic();
  showBanner(level.view.scene, heading, local(`Score ${score}. Press A`, `Skóre ${score}. Stiskni A`));
  run(() => {
    if (state.lives) level.hero.steer(false);
    level.tick();
    if (buttons.pressed('a')) onEnd();
  });
}

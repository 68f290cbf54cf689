// A battle on the screen: starting or loading one, playing it, the pause menu and the end.
import {
  keyboard,
  Label,
  ListMenu,
  playEffect,
  playMusic,
  readSave,
  readText,
  screen,
  stopMusic,
  writeSave,
} from 'picogame-ts';
import { Battle, Outcome } from '../core/battle.ts';
import { parseMap } from '../core/map.ts';
import { restoreBattle, saveBattle, type SavedBattle } from '../core/saved-battle.ts';
import { Colors } from '../view/art.ts';
import { BattleView } from '../view/battle-view.ts';
import type { SavedEffects } from '../view/effects.ts';
import { Controls } from '../view/controls.ts';
import { ask, blip, complain, goTo, newScene } from './flow.ts';
import { showTitle, switchOff } from './title.ts';

/** The slot of the saved game. */
export const SAVE_FILE = 'save.txt';
/** Raise it when `SavedGame` changes shape. */
const SAVE_VERSION = 1;

interface SavedGame {
  battle: SavedBattle;
  effects: SavedEffects;
  heading: number;
}

const enum Pause {
  Resume,
  Save,
  Quit,
}

const enum Ending {
  /** Long enough to see the last blow, and to let go of the attack button. */
  Ticks = 40,
}

/** Starts a battle against so many enemies, on the arena of `map.txt`. */
export function newFight(enemies: number): void {
  let map;
  try {
    map = parseMap(readText('map.txt'), enemies);
  } catch (error) {
    return showTitle((error as Error).message);
  }
  const view = new BattleView(newScene());
  const battle = new Battle(view.stage, map);
  battle.deploy(enemies);
  playMusic('theme.wav', 0.4);
  view.show(battle);
  console.log(`fight: ${enemies} enemies`);
  play(battle, view);
}

/** Goes on with the saved battle. A save that cannot be used is left as it is. */
export function loadFight(): void {
  const saved = readSave<SavedGame>(SAVE_FILE, { version: SAVE_VERSION });
  if (!saved.ok) return showTitle(`${SAVE_FILE}: ${saved.message}`);
  const [battle, view] = restore(saved.data);
  console.log(`loaded: ${battle.enemiesLeft} enemies`);
  play(battle, view);
}

function restore(saved: SavedGame): [Battle, BattleView] {
  const view = new BattleView(newScene());
  const battle = restoreBattle(view.stage, saved.battle);
  view.effects.state = saved.effects;
  view.heading = saved.heading;
  view.show(battle);
  return [battle, view];
}

function play(battle: Battle, view: BattleView): void {
  const controls = new Controls(battle.hero, view.stage.scene);
  goTo(() => {
    if (Controls.wantsPause()) return pause(battle, view, 'PAUSED');
    controls.read();
    battle.tick(controls);
    view.tick(controls);
    if (battle.outcome !== Outcome.Playing) end(battle, view);
  });
}

function pause(battle: Battle, view: BattleView, title: string): void {
  const menu = new ListMenu(view.stage.scene, ['RESUME', 'SAVE', 'QUIT'], {
    title,
    cancel: Pause.Resume,
    onChange: blip,
  });
  const resume = (): void => {
    menu.close();
    play(battle, view);
  };
  const onChoice = (choice: Pause): void => {
    if (choice === Pause.Resume) resume();
    else if (choice === Pause.Save)
      save({ battle: saveBattle(battle), effects: view.effects.state, heading: view.heading });
    else switchOff();
  };
  view.hideMarks();
  console.log(title.toLowerCase());
  ask(menu, onChoice, () => Controls.wantsPause() && resume());
}

/**
 * The board has no room for a full battle and its text at once. So the battle is let go on this tick, and on the
 * next it is written and then made again, just as LOAD would make it.
 */
function save(saved: SavedGame): void {
  const place = { x: screen.width / 2, y: screen.height / 2 - 12, align: 0.5 };
  new Label(newScene(), 'SAVING', { ...place, scale: 2, color: Colors.Gold });
  goTo(() => {
    const written = writeSave(SAVE_FILE, saved, { version: SAVE_VERSION, overwrite: true });
    const [battle, view] = restore(saved);
    if (written.ok) pause(battle, view, 'SAVED');
    else complainThenPause(written.message, battle, view);
  });
}

/** On its own, so that what waits for the player does not hold on to the save. */
function complainThenPause(message: string, battle: Battle, view: BattleView): void {
  complain(message, () => pause(battle, view, 'NOT SAVED'));
}

function end(battle: Battle, view: BattleView): void {
  const won = battle.outcome === Outcome.Won;
  let ticks = 0;
  console.log(`${battle.outcome} after ${battle.ticks} ticks`);
  goTo(() => {
    if (!ticks) {
      stopMusic();
      playEffect(won ? 'win' : 'lose');
      view.showEnd(won);
    }
    view.tickEnd(won);
    if (++ticks === Ending.Ticks) openEndMenu(battle, view, won);
  });
}

function openEndMenu({ enemies, enemiesLeft, ticks }: Battle, view: BattleView, won: boolean): void {
  const score = `${enemies.length - enemiesLeft} of ${enemies.length} beaten in ${Math.ceil(ticks / 30)} s`;
  const y = view.showBanner(won ? 'VICTORY' : 'DEFEAT', score);
  const menu = new ListMenu(view.stage.scene, ['PLAY AGAIN', 'MAIN MENU'], { y, onChange: blip });
  ask(
    menu,
    (choice) => (choice ? showTitle() : newFight(enemies.length)),
    () => (keyboard.pressed('escape') ? showTitle() : view.tickEnd(won)),
  );
}

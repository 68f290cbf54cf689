// A battle on the screen: starting or loading one, playing it, the pause menu and the end.
import {
  keyboard,
  ListMenu,
  playEffect,
  playMusic,
  readSave,
  readText,
  stopMusic,
  writeSave,
} from 'picogame-ts';
import { Battle, Outcome } from '../core/battle.ts';
import { parseMap } from '../core/map.ts';
import { restoreBattle, saveBattle, type SavedBattle } from '../core/saved-battle.ts';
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
}

const enum Pause {
  Resume,
  Save,
  Quit,
}

/** From the last blow to the menu: long enough to see it, and to let go of the attack button. */
const ENDING_TICKS = 40;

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
  const view = new BattleView(newScene());
  const battle = restoreBattle(view.stage, saved.data.battle);
  view.effects.state = saved.data.effects;
  view.show(battle);
  console.log(`loaded: ${battle.enemies.length} enemies`);
  play(battle, view);
}

function play(battle: Battle, view: BattleView): void {
  const controls = new Controls(battle.hero.body, view.stage.scene);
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
    else if (choice === Pause.Save) save(battle, view);
    else switchOff();
  };
  view.hideMarks();
  console.log(title.toLowerCase());
  ask(menu, onChoice, () => Controls.wantsPause() && resume());
}

function save(battle: Battle, view: BattleView): void {
  const saved: SavedGame = { battle: saveBattle(battle), effects: view.effects.state };
  const written = writeSave(SAVE_FILE, saved, { version: SAVE_VERSION, overwrite: true });
  if (written.ok) pause(battle, view, 'SAVED');
  else complain(written.message, () => pause(battle, view, 'NOT SAVED'));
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
    if (++ticks === ENDING_TICKS) openEndMenu(battle, view, won);
  });
}

function openEndMenu({ enemies, beatenCount, ticks }: Battle, view: BattleView, won: boolean): void {
  const total = enemies.length + beatenCount;
  const score = `${beatenCount} of ${total} beaten in ${Math.ceil(ticks / 30)} s`;
  const y = view.showBanner(won ? 'VICTORY' : 'DEFEAT', score);
  const menu = new ListMenu(view.stage.scene, ['PLAY AGAIN', 'MAIN MENU'], { y, onChange: blip });
  ask(
    menu,
    (choice) => (choice ? showTitle() : newFight(total)),
    () => (keyboard.pressed('escape') ? showTitle() : view.tickEnd(won)),
  );
}

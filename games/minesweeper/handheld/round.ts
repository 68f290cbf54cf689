import {
  buttons,
  ListMenu,
  playEffect,
  playTones,
  pointer,
  randomInt,
  type Scene,
  startShake,
  tickShake,
} from 'picogame-ts';
import { type Difficulty, Field, GameState } from '../core/index.ts';
import { Board } from './board.ts';
import { Action, Controls, wantsMenu } from './controls.ts';
import { Banner, Face, Hud } from './hud.ts';
import { recordWin } from './records.ts';
import { FLAG, PLOP, THUD, UNFLAG, WAVE } from './sounds.ts';
import { Colors, game, MENU } from './theme.ts';

const TICKS_A_SECOND = 30;
/** How much of a wave of zeros opens on one tick. */
const SPREAD_STEPS = 28;
/** From the last move until the banner: long enough to reveal 16 rows, and for a blast to clear. */
const BANNER_TICKS = 16;
/** From the last move until the result. */
const ENDING_TICKS = 45;
const CONFETTI = [Colors.Gold, Colors.Coral, Colors.Foam];

const enum Choice {
  Resume,
  NewField,
  Title,
}

/** One game, from a closed field to its result. */
export class Round {
  private readonly scene: Scene;
  private readonly field: Field;
  private readonly board: Board;
  private readonly controls: Controls;
  private readonly hud: Hud;
  private menu?: ListMenu;
  /** The clock. It starts with the first tile opened, and stands still in a pause. */
  private playedTicks = 0;
  private endingTicks = 0;

  constructor(
    private readonly difficulty: Difficulty,
    private readonly again: () => void,
    private readonly leave: () => void,
  ) {
    const { rows, columns, mines } = difficulty;
    const view = game.load('sea');
    view.sprite('backdrop').fixed = true;
    this.scene = view.scene;
    this.field = new Field(rows, columns, mines, { randomInt, safeStart: true, gradual: true });
    this.board = new Board(this.scene, this.field);
    this.controls = new Controls(this.board);
    this.hud = new Hud(this.scene);
    this.showStatus();
  }

  /** Call it once a tick. */
  tick(): void {
    this.scene.tick();
    this.board.sparks.tick();
    tickShake();
    if (this.menu) this.tickMenu(this.menu);
    else if (this.field.state === GameState.PLAYING) this.tickPlay();
    else if (this.endingTicks < ENDING_TICKS) this.tickEnding();
    else if (wantsMenu()) this.leave();
    else if (buttons.pressed('a') || pointer.pressed) this.again();
  }

  private get seconds(): number {
    return Math.ceil(this.playedTicks / TICKS_A_SECOND);
  }

  private tickPlay(): void {
    const { field } = this;
    const action = this.controls.read();
    if (action === Action.Menu) return this.pause();
    if (action === Action.Open) this.open();
    else if (action === Action.Mark) this.mark();
    else field.spread(SPREAD_STEPS);
    if (field.openCount) this.playedTicks++;
    this.showStatus();
    if (field.state !== GameState.PLAYING) this.end();
  }

  private showStatus(): void {
    const { hud, controls } = this;
    hud.mines.show(this.field.minesLeft);
    hud.seconds.show(this.seconds);
    hud.face.frame = controls.pressTicks || buttons.held('a') ? Face.Tense : Face.Calm;
    if (controls.pointing) hud.hint('Click: open   Hold: flag   Diver: menu', 'Click: open  Hold: flag');
    else hud.hint('A: open   B: flag   X: menu', 'A open  B flag  X menu');
  }

  /** One button opens a closed tile, and chords on an open one. */
  private open(): void {
    const { field, board } = this;
    const { row, column } = board;
    const opened = field.openTile(row, column);
    if (!opened && !field.chord(row, column)) return playTones(THUD);
    playTones(opened && field.countAdjacentMines(row, column) ? PLOP : WAVE);
    board.burst(8, 1.6, 10, Colors.Foam);
  }

  private mark(): void {
    const { field, board } = this;
    const marksBefore = field.markCount;
    if (!field.markTile(board.row, board.column)) return playTones(THUD);
    playTones(field.markCount > marksBefore ? FLAG : UNFLAG);
    board.burst(5, 1.2, 8, Colors.Coral);
  }

  private pause(): void {
    playEffect('select');
    this.board.cover(true);
    this.hud.footer.text = this.difficulty.name;
    const options = { ...MENU, title: 'Paused', cancel: Choice.Resume };
    this.menu = new ListMenu(this.scene, ['Resume', 'New field', 'Title'], options);
  }

  private tickMenu(menu: ListMenu): void {
    const choice = menu.tick() ?? (buttons.pressed('x') ? Choice.Resume : undefined);
    if (choice === undefined) return;
    playEffect('select');
    menu.close();
    this.menu = undefined;
    this.board.cover(false);
    if (choice === Choice.NewField) this.again();
    else if (choice === Choice.Title) this.leave();
  }

  private end(): void {
    const { hud, board } = this;
    const solved = this.field.state === GameState.SOLVED;
    console.log(`${this.difficulty.name} ${solved ? 'solved' : 'failed'} in ${this.seconds} s`);
    playEffect(solved ? 'win' : 'explosion');
    hud.face.frame = solved ? Face.Proud : Face.Dazed;
    hud.footer.text = '';
    if (solved) return;
    startShake(this.scene, 6, 16);
    board.explode();
  }

  /** Reveals a row a tick, and then gives the result. */
  private tickEnding(): void {
    const { field, board, hud } = this;
    const solved = field.state === GameState.SOLVED;
    const tick = this.endingTicks++;
    if (tick < field.rowCount) board.revealRow(tick);
    if (solved && tick < 20 && tick % 2 === 0) board.celebrate(CONFETTI[tick % CONFETTI.length]);
    if (tick === BANNER_TICKS) hud.showBanner(solved ? Banner.Cleared : Banner.Boom);
    if (this.endingTicks < ENDING_TICKS) return;
    // The confetti and the fanfare are over, so the pause of a save does not show. A lost field is left clear to study.
    if (solved) hud.showResult(recordWin(this.difficulty, this.seconds));
    else hud.hideBanner();
    if (this.controls.pointing) hud.hint('Click: play again   Diver: title', 'Click: play again');
    else hud.hint('A: play again   X: title', 'A again  X title');
  }
}

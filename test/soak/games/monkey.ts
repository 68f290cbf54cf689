// A player who presses things at random. The same seed gives the same moves.
import { createHash } from 'node:crypto';
import type { RunningGame } from '../../../tools/testing/index.ts';
import type { KeyName } from '../../../runtime/core/input/key-names.ts';

/** What a monkey needs of a game. */
export type Playable = Pick<RunningGame, 'build' | 'frame' | 'play' | 'step' | 'point' | 'key'>;

/** What a monkey tends to do. Without a leaning it would hop on the spot for ever. */
export interface Habits {
  /** Key scripts and their weights. A step that ends in `*N` is held for 1 to N ticks. */
  keys: Record<string, number>;
  /** The weight of a click or a drag somewhere on the screen. */
  pointer?: number;
  /** Named keys, each with a weight of 1. */
  named?: KeyName[];
}

/** The weight of a chord of any buttons at all, which every monkey has. */
const MASH_WEIGHT = 1;
const LONGEST_TOUCH_TICKS = 15;
/** For some spells left and right change places, so that one who leans right still comes back from a dead end. */
const TURNED_ONE_IN = 3;
const LONGEST_SPELL_TICKS = 300;

export class Monkey {
  private draws = 0;
  private isTurned = false;
  private spellEnd = 0;
  private readonly moves: (() => Promise<void>)[] = [];

  constructor(
    private readonly game: Playable,
    { keys, pointer = 0, named = [] }: Habits,
    private readonly seed: number,
  ) {
    const add = (weight: number, move: () => Promise<void>) => this.moves.push(...Array(weight).fill(move));
    for (const [script, weight] of Object.entries(keys)) {
      add(weight, () => this.press(script));
    }
    add(MASH_WEIGHT, () => game.play([{ pad: this.below(256), ticks: 1 + this.below(4) }]));
    add(pointer, () => this.touch());
    for (const name of named) add(1, () => this.type(name));
  }

  /** Makes one move, of one tick or more. */
  move(): Promise<void> {
    return this.moves[this.below(this.moves.length)]();
  }

  private press(script: string): Promise<void> {
    if (this.game.frame >= this.spellEnd) {
      this.isTurned = !this.below(TURNED_ONE_IN);
      this.spellEnd = this.game.frame + this.below(LONGEST_SPELL_TICKS);
    }
    const keys = script.replace(/(?<=\*)\d+/g, (most) => `${1 + this.below(+most)}`);
    const turned = keys.replace(/left|right/g, (side) => (side === 'left' ? 'right' : 'left'));
    return this.game.play(this.isTurned ? turned : keys);
  }

  private async touch(): Promise<void> {
    const { width, height } = this.game.build.board.panel;
    const [x, y] = [this.below(width), this.below(height)];
    this.game.point(x, y, true);
    await this.game.step(1 + this.below(LONGEST_TOUCH_TICKS));
    this.game.point(x, y);
    await this.game.step();
    this.game.point(-1, -1);
  }

  private async type(name: KeyName): Promise<void> {
    this.game.key(name, true);
    await this.game.step(1 + this.below(LONGEST_TOUCH_TICKS));
    this.game.key(name, false);
  }

  private below(limit: number): number {
    return createHash('sha1').update(`${this.seed} ${this.draws++}`).digest().readUInt32LE() % limit;
  }
}

import type { KeyName } from '../../../runtime/core/input/key-names.ts';
import {
  type KeyRun,
  parseKeys,
  type Picture,
  pictureDifference,
  type RunningGame,
} from '../../../tools/testing/index.ts';
import type { Playable } from '../games/monkey.ts';

/** A frame on which two games disagree. */
export interface Difference {
  frame: number;
  description: string;
  today: Picture;
  released: Picture;
}

/** One game, as today's tools and the release's have built it. Both get the same input, and each frame is compared. */
export class Pair implements Playable {
  readonly build;
  first?: Difference;
  /** How many frames have differed. */
  differing = 0;

  constructor(
    readonly today: RunningGame,
    private readonly released: RunningGame,
  ) {
    this.build = today.build;
  }

  get frame(): number {
    return this.today.frame;
  }

  point(x: number, y: number, held?: boolean): void {
    this.today.point(x, y, held);
    this.released.point(x, y, held);
  }

  key(name: KeyName, held: boolean): void {
    this.today.key(name, held);
    this.released.key(name, held);
  }

  step(ticks = 1): Promise<void> {
    return this.play([{ pad: 0, ticks }]);
  }

  async play(keys: string | KeyRun[]): Promise<void> {
    for (const { pad, ticks } of typeof keys === 'string' ? parseKeys(keys) : keys) {
      for (let tick = 0; tick < ticks; tick++) {
        await this.today.play([{ pad, ticks: 1 }]);
        await this.released.play([{ pad, ticks: 1 }]);
        await this.compare();
      }
    }
  }

  /** Compares what the two show, and what they have printed. */
  async compare(): Promise<void> {
    const [today, released] = [await this.today.screen(), await this.released.screen()];
    const [printed, expected] = [this.today, this.released].map((game) => game.console.join(' / '));
    const description =
      pictureDifference(today, released) ??
      (printed === expected ? undefined : `it has printed "${printed}", not "${expected}"`);
    if (!description) return;
    this.differing++;
    this.first ??= { frame: this.frame, description, today, released };
  }
}

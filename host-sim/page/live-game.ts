import { BUTTON_NAMES, PadBit } from '../../runtime/core/board/board.ts';
import type { StartOptions } from '../../runtime/core/board/build-config.ts';
import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import { isKeyName, type KeyName } from '../../runtime/core/input/key-names.ts';
import { asciiJson } from '../console/ascii-json.ts';
import { latin1Bytes } from '../simulator/native.ts';
import { serialLines } from '../console/serial-lines.ts';
import { Simulator } from '../simulator/simulator.ts';
import type { KeyRun } from '../hardware/key-runs.ts';
import { ButtonQueue } from './button-queue.ts';
import { KeyQueue } from './key-queue.ts';
import type { PlayableGame } from './messages.ts';
import { PointerQueue } from './pointer-queue.ts';

/** Ends each line that the page types, so that its echo and its value can be told from the game's output. */
const START_MARK = "'picogame: started'";
const WAITING_PREFIX = 'picogame: waiting';

/** A game on the simulator, played through its pins. It records the pad as each tick saw it. */
export class LiveGame {
  readonly machine: Simulator;
  readonly buttons = new ButtonQueue();
  readonly keys = new KeyQueue();
  readonly pointer = new PointerQueue();
  /** With the seed, this replays the game in a test, unless the pointer or named keys were used. */
  recording: KeyRun[] = [];
  frame = 0;

  constructor(
    { blob, packBase64, board }: PlayableGame,
    private readonly onLine: (line: string) => void,
  ) {
    const flash = new Uint8Array(FlashMap.End).fill(0xff);
    flash.set(latin1Bytes(atob(packBase64)), FlashMap.Pack);
    flash.set(latin1Bytes(`${blob}\0`), FlashMap.Program);
    this.machine = new Simulator({ flash, board });
  }

  /** Cuts the power, and starts the game with `options`. A board with no X button starts without them. */
  reset(options: StartOptions): void {
    const { machine } = this;
    this.recording = [];
    this.frame = 0;
    this.keys.restart();
    machine.onSerial = serialLines((line) => {
      if (!line.endsWith(START_MARK) && !line.startsWith(WAITING_PREFIX)) this.onLine(line);
    });
    machine.setButton('x', true);
    machine.reset();
    machine.runUntil(() => machine.hook !== undefined, 1);
    if (machine.hook?.start) machine.typeLine(`picogame.start(${asciiJson(options)}),${START_MARK}`);
  }

  /** The named keys that the game has asked about. */
  get wantedKeys(): KeyName[] {
    return Object.keys(this.machine.hook?.keys ?? {}).filter(isKeyName);
  }

  /** Whether the game has a Rea story. */
  get takesTriggers(): boolean {
    return 'trigger' in (this.machine.hook ?? {});
  }

  /** Gives its Rea story an input, as a line on USB serial would. */
  trigger(kind: string, value: string): void {
    if (!this.takesTriggers) return;
    this.machine.typeLine(`picogame.trigger(${asciiJson(kind)},${asciiJson(value)}),${START_MARK}`);
  }

  /** Runs for `limitMs` of the machine's time, or to the end of the next tick if that is sooner. */
  run(limitMs: number): void {
    const { machine, recording } = this;
    const { pad } = this.buttons;
    BUTTON_NAMES.forEach((button, bit) => machine.setButton(button, (pad & (1 << bit)) !== 0));
    // A handheld has no pointer, so it has no pin.
    const { x, y, held } = this.pointer.next;
    Object.assign(machine.hook ?? {}, { pointer: [x, y], pad: held ? PadBit.Pointer : 0 });
    this.keys.writeTo(machine.hook?.keys ?? {}, this.frame + 1);
    if (!machine.runUntil(() => (machine.hook?.frame ?? 0) > this.frame, limitMs)) return;
    this.frame++;
    const last = recording.at(-1);
    if (last?.pad === pad) last.ticks++;
    else recording.push({ pad, ticks: 1 });
    this.buttons.ticked();
    this.pointer.ticked();
  }
}

import type { StartOptions } from '../../runtime/core/board/build-config.ts';
import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import { Rate } from '../../runtime/core/clock.ts';
import { latin1Bytes } from '../console/latin1.ts';
import { Emulator } from '../emulator/emulator.ts';
import { watchTicks } from '../emulator/watch-ticks.ts';
import type { KeptFiles } from './kept-files.ts';
import { KeptLittlefs } from './kept-littlefs.ts';
import { LiveGame } from './live-game.ts';
import type { PlayableGame, TickTime } from './messages.ts';

/** A wire that has sent nothing for this long has sent the whole frame. */
const QUIET_WIRE_MS = 1;

const RATE_PREFIX = 'picogame: rate ';
const TRIGGERS_LINE = 'picogame: takes triggers';
/** Makes the game print what the page must know of it, and its rate again when that changes, so that it is asked only once. */
const INQUIRY =
  `(last=>{const set=rate=>rate===last||console.log('${RATE_PREFIX}'+(last=rate));set(picogame.rate);` +
  `Object.defineProperty(picogame,'rate',{set});picogame.trigger&&console.log('${TRIGGERS_LINE}')})()`;

/** A game's real image on the emulator. Like a handheld, it has the pad and no pointer or named keys. */
export class EmulatedGame extends LiveGame<Emulator> {
  readonly wantedKeys = [];
  takesTriggers = false;
  isDrawing = false;
  private readonly littlefs: KeptLittlefs;
  private rate: number = Rate.Default;
  private tickStartMs: number | undefined;
  private tickTimes: TickTime[] = [];
  private hasWrittenFlash = false;
  private wire = { pixelBytes: 0, sinceMs: 0 };

  constructor({ imageBase64, board }: PlayableGame, files: KeptFiles) {
    const flash = new Uint8Array(FlashMap.End).fill(0xff);
    flash.set(latin1Bytes(atob(imageBase64!)));
    super(new Emulator({ flash, board }), board);
    this.littlefs = new KeptLittlefs(flash.subarray(FlashMap.Littlefs), files);
    this.machine.onRestart = () => this.watchChip();
  }

  get tickAgeMs(): number {
    return this.machine.timeMs - (this.tickStartMs ?? this.machine.timeMs);
  }

  override reset(options: StartOptions): void {
    super.reset(options);
    this.takesTriggers = false;
    this.rate = Rate.Default;
    this.watchChip();
  }

  run(limitMs: number): void {
    const { machine, frame } = this;
    // Also between ticks, since a board that has run out of heap restarts only once every button is up.
    this.pressButtons();
    const hasTicked = machine.runUntil(() => {
      this.hasWrittenFlash ||= machine.flashBusy;
      if (machine.pixelBytes !== this.wire.pixelBytes)
        this.wire = { pixelBytes: machine.pixelBytes, sinceMs: machine.timeMs };
      return this.frame > frame;
    }, limitMs);
    // A tick ends only once the frame before its own has been sent.
    this.isDrawing = !hasTicked && machine.timeMs - this.wire.sinceMs < QUIET_WIRE_MS;
    if (hasTicked && this.frame === 1) this.type(INQUIRY);
  }

  takeFileChanges(): KeptFiles {
    if (!this.hasWrittenFlash || this.machine.flashBusy) return new Map();
    this.hasWrittenFlash = false;
    return this.littlefs.asFiles();
  }

  takeTickTimes(): TickTime[] {
    return this.tickTimes.splice(0);
  }

  protected override takeLine(line: string): void {
    if (line.startsWith(RATE_PREFIX)) this.rate = Number(line.slice(RATE_PREFIX.length));
    else if (line === TRIGGERS_LINE) this.takesTriggers = true;
    else super.takeLine(line);
  }

  /** Each reset makes a new chip. */
  private watchChip(): void {
    const { machine } = this;
    this.tickStartMs = undefined;
    this.wire = { pixelBytes: 0, sinceMs: 0 };
    watchTicks(machine.chip, {
      onStart: () => {
        this.pressButtons();
        this.notePadRead();
        this.tickStartMs = machine.timeMs;
      },
      onEnd: () => {
        this.frame++;
        this.tickTimes.push({ ms: this.tickAgeMs, budgetMs: 1000 / this.rate });
        this.tickStartMs = undefined;
        machine.chip.pause();
      },
    });
  }
}

import { PadBit } from '../../runtime/core/board/board.ts';
import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import { isKeyName, type KeyName } from '../../runtime/core/input/key-names.ts';
import { latin1Bytes } from '../console/latin1.ts';
import { Simulator } from '../simulator/simulator.ts';
import { DiskWatcher, type KeptFiles } from './kept-files.ts';
import { LiveGame } from './live-game.ts';
import type { PlayableGame, TickTime } from './messages.ts';

/** A game on the simulator. It also gets the pointer and the named keys, through its hook. */
export class SimulatedGame extends LiveGame<Simulator> {
  // A tick and its frame take none of the simulator's time.
  readonly isDrawing = false;
  readonly tickAgeMs = 0;
  private readonly diskWatcher: DiskWatcher;

  constructor({ blob, packBase64, board }: PlayableGame, files: KeptFiles) {
    const flash = new Uint8Array(FlashMap.End).fill(0xff);
    flash.set(latin1Bytes(atob(packBase64)), FlashMap.Pack);
    flash.set(latin1Bytes(`${blob}\0`), FlashMap.Program);
    super(new Simulator({ flash, board }), board);
    this.diskWatcher = new DiskWatcher(this.machine.disk, files);
  }

  get wantedKeys(): KeyName[] {
    return Object.keys(this.machine.hook?.keys ?? {}).filter(isKeyName);
  }

  get takesTriggers(): boolean {
    return 'trigger' in (this.machine.hook ?? {});
  }

  run(limitMs: number): void {
    const { machine } = this;
    this.pressButtons();
    // A handheld has no pointer, so it has no pin.
    const { x, y, held } = this.pointer.next;
    Object.assign(machine.hook ?? {}, { pointer: [x, y], pad: held ? PadBit.Pointer : 0 });
    this.keys.writeTo(machine.hook?.keys ?? {}, this.frame + 1);
    if (!machine.runUntil(() => (machine.hook?.frame ?? 0) > this.frame, limitMs)) return;
    this.frame++;
    this.notePadRead();
    this.pointer.ticked();
  }

  takeFileChanges(): KeptFiles {
    return this.diskWatcher.takeChanges();
  }

  takeTickTimes(): TickTime[] {
    return [];
  }
}

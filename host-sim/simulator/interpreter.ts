import type { Hook } from '../../runtime/core/board/build-config.ts';
import { HOST_ARENA_BYTES } from '../reference-kernel/arena.ts';
import { Workspace } from '../../runtime/core/kernel/layout.ts';
import { ReferenceKernel } from '../reference-kernel/kernel.ts';
import type { Socket } from '../hardware/socket.ts';
import type { Circuit } from './circuit.ts';
import type { VirtualClock } from './clock.ts';
import type { Disk } from './disk.ts';
import { followEngineChoices } from './engine-choices.ts';
import { fsModule } from './fs-shim.ts';
import { gpioGlobals } from './gpio-shim.ts';
import { Native } from './native.ts';
import { Printer } from './printer.ts';
import type { Realm } from './realm.ts';
import type { Speaker } from './speaker.ts';
import { spiModule } from './spi-shim.ts';
import { textGlobals, textReader } from './text-shims.ts';
import { Timers } from './timers.ts';
import { Uarts } from './uart-shim.ts';

/** All that outlives a soft reset. */
export interface Chip {
  flash: Uint8Array;
  clock: VirtualClock;
  circuit: Circuit;
  disk: Disk;
  speaker: Speaker;
  socket: Socket;
  writeSerial(text: string): void;
  chosenSlot: number;
  /** The watchdog's restart, which comes at the end of this turn. */
  restart(slot: number): void;
}

/** One life of Kaluma's interpreter, from a reset to the next: a realm with the shims in it. */
export class Interpreter {
  readonly timers: Timers;
  readonly uarts: Uarts;
  readonly printer: Printer;

  constructor(
    readonly realm: Realm,
    { flash, clock, circuit, disk, speaker, socket, writeSerial, chosenSlot, restart }: Chip,
  ) {
    const { global } = realm;
    followEngineChoices(realm);
    const native = new Native(global);
    this.timers = new Timers(native, clock);
    this.uarts = new Uarts(native, circuit, clock, socket);
    this.printer = new Printer(global, writeSerial);

    const scripts: Uint8Array[] = [];
    const buffers = (): ArrayBuffer[] => (global.picogame as Partial<Hook> | undefined)?.memory ?? [];
    const kernel = new ReferenceKernel({
      flash,
      chosenSlot,
      restart,
      runScript: (text) => scripts.push(text),
      buffers,
      readPin: (pin) => circuit.read(pin),
      writePin: (pin, high) => circuit.configure(pin, { latch: high }),
      writeSpi: (bus, bytes) => circuit.send(bus, bytes),
      writeLevel: (level) => speaker.writeLevel(level),
    });
    speaker.connect(kernel);
    const callKernel = () => circuit.watch(() => speaker.callKernel());
    const modules = new Map([
      ['spi', spiModule(native, circuit)],
      ['uart', this.uarts.module()],
      ['fs', fsModule(native, disk, circuit)],
    ]);
    const log = (...values: unknown[]): void => this.printer.log(values);

    Object.assign(global, gpioGlobals(native, circuit, clock), this.timers.globals(), textGlobals(native), {
      global,
      SystemError: native.SystemError,
      console: { log, error: log },
      require(name: string): object {
        const module = modules.get(name);
        if (!module) throw new global.Error(`Failed to load module: ${name}`);
        return module;
      },
      process: {
        binding(name: string) {
          if (name === 'path') return new global.Uint8Array(HOST_ARENA_BYTES).buffer;
          if (name === 'url') return new global.Uint8Array(Workspace.Bytes).buffer;
          if (name === 'net') return textReader(() => buffers()[0]);
          if (name === 'http') return callKernel;
          if (name !== 'events') return undefined;
          const result = callKernel();
          // Outside the watch, since what a script throws is no fault of the hardware's.
          const script = scripts.pop();
          return script ? realm.compile(new TextDecoder().decode(script))() : result;
        },
        // What Kaluma answers when it has no figures. The host's heap says nothing of the board's.
        memoryUsage: () => undefined,
      },
    });
  }
}

// The part of Kaluma 1.2.1's API that picogame-ts uses, and that the simulator provides.

declare const INPUT: 0;
declare const OUTPUT: 1;
declare const INPUT_PULLUP: 2;
declare const LOW: 0;
declare const HIGH: 1;

declare function pinMode(pin: number, mode?: number): void;
declare function digitalRead(pin: number): number;
declare function digitalWrite(pin: number, level: number): void;
declare function digitalToggle(pin: number): void;
/** From 0 to 1. Pin 30 is the chip's temperature sensor. Takes a millisecond. */
declare function analogRead(pin: number): number;

declare function millis(): number;
declare function micros(): number;
declare function delay(milliseconds: number): void;
declare function delayMicroseconds(microseconds: number): void;
declare function setInterval(callback: () => void, milliseconds: number): number;
/** Never from the timer's own callback, whose code Kaluma may then free while it runs. */
declare function clearInterval(timer: number): void;

declare function btoa(bytes: Uint8Array): string;
/** Copies its argument to the stack, so keep it short. Gives `undefined` for what is not base64. */
declare function atob(text: string): Uint8Array | undefined;

declare const console: {
  log(...values: unknown[]): void;
  error(...values: unknown[]): void;
};

declare class TextEncoder {
  encode(text: string): Uint8Array;
}

/** Does not validate its input. */
declare class TextDecoder {
  decode(bytes: Uint8Array): string;
}

declare const process: {
  /** Calls a built-in module's native function. In a built image, that of `events` is the kernel. */
  binding(name: 'events'): number | undefined;
  /** Makes the arena's buffer, once. On the board it changes its length as the kernel resizes the arena. */
  binding(name: 'path'): ArrayBuffer | 0 | undefined;
  /** Gives the kernel's workspace. */
  binding(name: 'url'): ArrayBuffer | undefined;
  /** Gives a quicker way to call the kernel, for its ops. */
  binding(name: 'http'): () => number;
  /** Gives what `TextDecoder` does for some bytes of the arena, with no view of them to make. */
  binding(name: 'net'): (offset: number, length: number) => string;
};

declare namespace Kaluma {
  interface SpiOptions {
    mode: number;
    baudrate: number;
    sck: number;
    mosi: number;
    /** -1 for none; otherwise the bus claims a default pin. */
    miso: number;
  }

  interface Spi {
    /** Sends the view's whole buffer, whatever its offset and length. */
    send(bytes: Uint8Array): number;
    /** Sends zeros meanwhile. The result's buffer is in the C heap. */
    recv(length: number): Uint8Array<ArrayBuffer>;
  }

  interface UartOptions {
    baudrate: number;
    /** Of a ring in the C heap. When more than this comes between two turns of the loop, all of it is lost. */
    bufferSize: number;
    /** Opening takes the pull-ups off both pins. */
    tx: number;
    rx: number;
  }

  interface Uart {
    /** One byte a character. It returns once all but 32 have left. */
    write(text: string): void;
    /** Called between timers, with whatever has come. */
    on(event: 'data', listener: (bytes: Uint8Array) => void): void;
  }

  interface FileSystem {
    exists(path: string): boolean;
    stat(path: string): { size: number };
    /** Leaks C heap when it fails: ask `exists` first. */
    open(path: string, mode?: 'r' | 'w'): number;
    /** `offset` counts from the start of the view's buffer, and no bounds are checked. */
    read(descriptor: number, target: Uint8Array, offset: number, length: number, position: number): number;
    /** Its `offset` is as for `read`. A full disk throws an error whose `errno` is -28. */
    write(descriptor: number, source: Uint8Array, offset: number, length: number): number;
    /** What was written counts from here on. If it throws, the descriptor is lost: do not close it again. */
    close(descriptor: number): void;
    /** Replaces its target atomically. */
    rename(oldPath: string, newPath: string): void;
    unlink(path: string): void;
    /** Its parent must exist. */
    mkdir(path: string): void;
    /** The names in a folder. */
    readdir(path: string): string[];
  }
}

declare function require(name: 'spi'): { SPI: new (bus: number, options: Kaluma.SpiOptions) => Kaluma.Spi };
declare function require(name: 'uart'): {
  UART: new (port: number, options: Kaluma.UartOptions) => Kaluma.Uart;
};
declare function require(name: 'fs'): Kaluma.FileSystem;

import { type RPUSBController, USBCDC } from 'rp2040js';
import { consoleDecoder } from '../console/console-text.ts';
import type { Alarm } from './clock.ts';

const BUS_RESET_NANOS = 50_000;
/**
 * Kaluma copies input into 2,048 bytes for as long as it keeps coming, and only then looks at it.
 * So after a burst of this size the port goes quiet for long enough that the copying stops.
 */
const BURST_BYTES = 1024;
const QUIET_MS = 20;
/** The setup packet of CDC's SET_LINE_CODING, for interface 0, with seven bytes to follow. */
const SET_LINE_CODING = Uint8Array.of(0x21, 0x20, 0, 0, 0, 0, 7, 0);

/** A computer with the board's serial port open and DTR set. */
export class UsbSerial {
  /** Called with text from the board, whole characters only. */
  onText: (text: string) => void = () => {};
  /** Called with the same bytes, as they come. */
  onBytes: (bytes: Uint8Array) => void = () => {};
  private readonly port: USBCDC;
  private readonly decode = consoleDecoder();
  private connected = false;
  private readonly unsent: number[] = [];
  private burstBytes = 0;
  private lastSendingMs = 0;
  private lineCoding: Uint8Array | undefined;

  constructor(private readonly controller: RPUSBController) {
    this.port = new USBCDC(controller);
    // rp2040js waits 10 ms to reset the bus, by when Kaluma has printed its banner and begun the program.
    const { resetAlarm } = controller as unknown as { resetAlarm: Alarm };
    controller.onUSBEnabled = () => resetAlarm.schedule(BUS_RESET_NANOS);
    this.port.onDeviceConnected = () => (this.connected = true);
    this.port.onSerialData = (bytes) => {
      // An answer shows that the board has looked at its input.
      if (!this.unsent.length && this.port.txFIFO.empty) this.burstBytes = 0;
      this.onBytes(bytes);
      const text = this.decode(bytes);
      if (text) this.onText(text);
    };
    const { onEndpointRead } = controller;
    controller.onEndpointRead = (endpoint, size) => {
      if (endpoint !== 0 || !this.lineCoding) return onEndpointRead?.(endpoint, size);
      controller.endpointReadDone(0, this.lineCoding);
      this.lineCoding = undefined;
    };
  }

  /** Queues bytes for `flush`. */
  send(bytes: Uint8Array): void {
    for (const byte of bytes) this.unsent.push(byte);
  }

  /** Sets the rate, with one stop bit, no parity and eight data bits. */
  setBaudRate(rate: number): void {
    this.lineCoding = Uint8Array.of(rate, rate >> 8, rate >> 16, rate >> 24, 0, 0, 8);
    this.controller.sendSetupPacket(SET_LINE_CODING);
  }

  /** Passes on as much of the queued text as the port will take. */
  flush(nowMs: number): void {
    const { txFIFO } = this.port;
    if (!txFIFO.empty) this.lastSendingMs = nowMs;
    else if (nowMs - this.lastSendingMs >= QUIET_MS) this.burstBytes = 0;
    while (this.connected && this.unsent.length && !txFIFO.full && this.burstBytes < BURST_BYTES) {
      this.burstBytes++;
      this.lastSendingMs = nowMs;
      this.port.sendSerialByte(this.unsent.shift()!);
    }
  }
}

/** What the reference kernel needs of the machine around it. */
export interface KernelHardware {
  /** All 2 MB. */
  readonly flash: Uint8Array;
  /** The buffers that the kernel searches for the signatures of a new arena and workspace. */
  buffers(): ArrayBuffer[];
  readPin(pin: number): boolean;
  writePin(pin: number, high: boolean): void;
  writeSpi(bus: number, bytes: Uint8Array): void;
  /** Takes the speaker's next sample, as a PWM level. */
  writeLevel?(level: number): void;
  /** The slot that the last `restart` chose. A power-on forgets it. */
  readonly chosenSlot?: number;
  /** Restarts the chip, keeping a choice of slot. */
  restart?(slot: number): void;
  /** Runs a script as Kaluma runs its program. */
  runScript?(text: Uint8Array): void;
}

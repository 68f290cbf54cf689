/** The simulator's time. It moves only when told to, so a run never depends on the host's speed. */
export class VirtualClock {
  micros = 0;

  /** The time in milliseconds, with its fraction. */
  get ms(): number {
    return this.micros / 1000;
  }

  /** Lets time pass. */
  spend(micros: number): void {
    this.micros += Math.ceil(micros);
  }
}

/** Ticks in a second. */
export const enum Rate {
  Default = 30,
}

/** The loop's timing, which `run` sets. */
export const clock = {
  /** Seconds of game time in a tick. */
  dt: 1 / Rate.Default,
  /** The least real time between ticks, or 0 when uncapped. */
  periodMs: 1000 / Rate.Default,
};

import type { TickTime } from './messages.ts';

/** The width of the chart's `viewBox`. */
const SHOWN_TICKS = 120;
/** The chart's height, in frames. The line across it is at one. */
const TOP_FRAMES = 2;

const isLate = ({ ms, budgetMs }: TickTime): boolean => ms > budgetMs;

/** Shows the emulated time of each recent tick against the length of a frame. */
export class TickMeter {
  private ticks: TickTime[] = [];

  constructor(private readonly root: HTMLElement) {}

  /** Starts afresh. It shows only for a game on the emulator. */
  restart(isShown: boolean): void {
    this.root.hidden = !isShown;
    this.ticks = [];
    this.add([]);
  }

  /** Adds ticks at the right of the chart. */
  add(newTicks: TickTime[]): void {
    const ticks = (this.ticks = [...this.ticks, ...newTicks].slice(-SHOWN_TICKS));
    const bars = (late: boolean): string =>
      ticks
        .map((tick, index) => {
          const [x, frames] = [SHOWN_TICKS - ticks.length + index, tick.ms / tick.budgetMs];
          return isLate(tick) === late ? `M${x} ${TOP_FRAMES}v${-frames.toFixed(3)}h1V${TOP_FRAMES}` : '';
        })
        .join('');
    this.part('on-time').setAttribute('d', bars(false));
    this.part('late').setAttribute('d', bars(true));
    const last = ticks.at(-1);
    const slowestMs = Math.max(...ticks.map(({ ms }) => ms));
    const lateCount = ticks.filter(isLate).length;
    this.root.classList.toggle('overrun', lateCount > 0);
    this.part('last').textContent = last ? `${last.ms.toFixed(1)} of ${last.budgetMs.toFixed(1)} ms` : '–';
    this.part('worst').textContent = last ? `slowest ${slowestMs.toFixed(1)} ms, ${lateCount} late` : '';
  }

  private part(name: string): Element {
    return this.root.querySelector(`.${name}`)!;
  }
}

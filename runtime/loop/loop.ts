import { wakePanel } from '../core/kernel/panel.ts';
import { hook, startOptions } from '../core/board/wrapper.ts';
import { sampleButtons } from '../core/input/buttons.ts';
import { kernel } from '../core/kernel/arena.ts';
import { Op } from '../core/kernel/layout.ts';
import { presentScene } from '../scene/scene.ts';
import { clock, Rate } from '../core/clock.ts';
import { report } from '../core/report.ts';

/** How fast `run` ticks. */
export interface LoopOptions {
  /** Ticks in a second of game time: 30 by default. */
  rate?: number;
  /** Tick as fast as the board can. `dt` stays the same. */
  uncapped?: boolean;
}

/** A game's work for one tick. `dt` is constant, in seconds; `frame` counts ticks from 1. */
export type Update = (dt: number, frame: number) => void;

const enum Slack {
  /** Time for a collection, even while a frame is being drawn. */
  ToCollectMs = 10,
}

let hasTidied = false;
let update: Update | undefined;
/** Ticks to run before pausing; negative in ordinary play. */
let ticksLeft = startOptions.paused ? 0 : -1;
let dueMs = 0;
let awake = false;
let stopped = false;

/** Calls `onTick` once a tick, and shows the current scene after each. A later call takes its place. */
export function run(onTick: Update, options?: LoopOptions): void {
  const { rate = Rate.Default, uncapped } = options ?? {};
  if (!(rate >= 1)) throw Error('run: rate must be 1 or more');
  update = onTick;
  hook.rate = rate;
  clock.dt = 1 / rate;
  clock.periodMs = uncapped ? 0 : 1000 / rate;
}

/** Sends the current scene, waking the panel for the first. */
export function showFrame(): void {
  if (awake) presentScene();
  else wakePanel(presentScene);
  awake = true;
}

function reportFrame(): void {
  kernel(Op.Finish);
  report(`frame ${hook.frame}`);
}

/** `Hook.step`. */
export function step(ticks: number): void {
  ticksLeft = ticks;
  if (!ticks) reportFrame();
}

/** Collects garbage while waiting for the next tick, so that a tick seldom has to. */
function useSlack(slackMs: number): void {
  if (!hasTidied && slackMs >= Slack.ToCollectMs) kernel(Op.Tidy);
  hasTidied = true;
}

// One tick at most, so that the REPL is served between ticks.
function poll(): void {
  if (stopped) return;
  try {
    if (awake) {
      if (!ticksLeft) return;
      const { periodMs } = clock;
      if (periodMs && ticksLeft < 0) {
        const nowMs = millis();
        if (nowMs < dueMs) return useSlack(dueMs - nowMs);
        hasTidied = false;
        // One late tick is made up for; after a longer stall the game does not race to catch up.
        dueMs = Math.max(dueMs + periodMs, nowMs);
      }
      const frame = ++hook.frame;
      sampleButtons();
      if (update) update(clock.dt, frame);
      if (ticksLeft > 0) ticksLeft--;
    }
    showFrame();
    if (!ticksLeft) reportFrame();
  } catch (error) {
    hook.fail(error);
  }
}

/** Starts ticking once the game's top-level code has returned. */
export function startLoop(): void {
  setInterval(poll, 0);
}

/** Stops for good. The timer stays: clearing it from its own callback lets Kaluma free that code while it runs. */
export function stopLoop(): void {
  stopped = true;
}

// The game runs in a worker, so that an endless loop in it cannot freeze the page.
import { formatKeys } from '../hardware/key-runs.ts';
import type { KeptFiles } from './kept-files.ts';
import type { LiveGame } from './live-game.ts';
import type { FromWorker, PlayableGame, ToWorker } from './messages.ts';

const PUMP_INTERVAL_MS = 4;
/** After a stall the game carries on, rather than racing to catch up. */
const MAX_DEBT_MS = 100;
const HEARTBEAT_MS = 500;
/** Sound goes to the page in pieces of at least this long. */
const SOUND_PIECE_MS = 15;

let game: LiveGame | undefined;
let running = false;
let faulted = false;
/** Real time that the machine has yet to live through. */
let debtMs = 0;
let pumpedAtMs = 0;
/** Since the last heartbeat, and while the game ran. */
let passed = { machineMs: 0, realMs: 0 };
let heardUntilMs = 0;
let shownState = '';
let wantedCount = -1;
let lines: string[] = [];

function send(message: FromWorker): void {
  postMessage(message);
}

/** At most one tick a call, so that the game's promise jobs run between ticks. */
function pump(): void {
  const nowMs = performance.now();
  const realMs = nowMs - pumpedAtMs;
  debtMs = Math.min(MAX_DEBT_MS, debtMs + realMs);
  pumpedAtMs = nowMs;
  if (!game || !running || faulted) return;
  passed.realMs += realMs;
  if (debtMs <= 0) return;
  const { machine } = game;
  const startMs = machine.timeMs;
  try {
    game.run(debtMs);
  } catch (error) {
    faulted = true;
    lines.push(`picogame: error: ${(error as Error).message}`);
  }
  debtMs -= machine.timeMs - startMs;
  passed.machineMs += machine.timeMs - startMs;

  if (machine.timeMs >= heardUntilMs + SOUND_PIECE_MS) {
    heardUntilMs = machine.timeMs;
    send({ type: 'sound', samples: machine.takeSound().samples });
  }
  const changes = game.takeFileChanges();
  if (changes.size) send({ type: 'files', changes });
  const times = game.takeTickTimes();
  if (times.length) send({ type: 'ticks', times });
  const state = `${game.frame} ${machine.pixelBytes} ${lines.length}`;
  if (state !== shownState && !game.isDrawing) {
    send({ type: 'screen', frame: game.frame, ...machine.screen() });
    shownState = state;
  }
  const keys = game.wantedKeys;
  if (keys.length !== wantedCount) send({ type: 'wanted', keys });
  wantedCount = keys.length;
  if (lines.length) send({ type: 'lines', lines });
  lines = [];
}

function beat(): void {
  const { takesTriggers = false, tickAgeMs = 0 } = game ?? {};
  send({
    type: 'alive',
    takesTriggers,
    tickAgeMs,
    speed: passed.realMs ? passed.machineMs / passed.realMs : 1,
  });
  passed = { machineMs: 0, realMs: 0 };
}

/** Makes a game's machine, with the files that the page has kept for it. */
export type Flasher = (game: PlayableGame, files: KeptFiles) => LiveGame;

function receive(message: ToWorker, flash: Flasher): void {
  switch (message.type) {
    case 'flash':
      game = flash(message.game, message.files);
      game.onLine = (line) => lines.push(line);
      return;
    case 'reset':
      faulted = false;
      heardUntilMs = 0;
      shownState = '';
      wantedCount = -1;
      return game?.reset({ seed: message.seed, level: message.level, flags: message.flags });
    case 'button':
      return game?.buttons.set(message.button, message.held);
    case 'key':
      return game?.keys.set(message.key, message.held);
    case 'pointer':
      return game?.pointer.set(message.state);
    case 'trigger':
      return game?.trigger(message.kind, message.value);
    case 'run':
      running = message.running;
      if (!running) send({ type: 'paused', keys: formatKeys(game?.recording ?? []) });
  }
}

/** Makes this worker play the games that the page sends. */
export function serveGames(flash: Flasher): void {
  addEventListener('message', ({ data }: MessageEvent<ToWorker>) => receive(data, flash));
  setInterval(pump, PUMP_INTERVAL_MS);
  setInterval(beat, HEARTBEAT_MS);
}

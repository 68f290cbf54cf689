import type { KeyName } from '../../runtime/core/input/key-names.ts';
import { BrowserSaves } from './browser-saves.ts';
import { Input } from './input.ts';
import { Loudspeaker } from './loudspeaker.ts';
import type { BuildNews, Embedded, FromWorker, PlayableGame, ToWorker } from './messages.ts';
import { followKeys } from './named-keys.ts';
import { Screen } from './screen.ts';
import { followPointer } from './screen-pointer.ts';
import { TickMeter } from './tick-meter.ts';
import { followTriggerForm } from './trigger-form.ts';

const MAX_CONSOLE_LINES = 500;
/** The worker speaks twice a second; this many silent seconds mean that the game has hung it. */
const HUNG_AFTER_SECONDS = 3;
/** An emulator that is closer to real time than this is not worth a word. */
const FULL_SPEED = 0.95;
const MAX_RANDOM_SEED = 99_999;

const element = (id: string): HTMLElement => document.getElementById(id)!;
const query = new URLSearchParams(location.search);
/** The game of a page that stands alone. `picogame play` sends its builds instead. */
const embedded: Embedded | null = JSON.parse(document.getElementById('embedded')?.textContent ?? 'null');
const workerUrl = embedded
  ? URL.createObjectURL(new Blob([embedded.worker], { type: 'text/javascript' }))
  : 'worker.js';
const screen = new Screen(element('screen') as HTMLCanvasElement, element('room'));
const loudspeaker = new Loudspeaker();
const meter = new TickMeter(element('meter'));
const input = new Input(element('handheld'), (button, held) => {
  document.querySelector(`[data-button="${button}"]`)!.classList.toggle('held', held);
  sendInput({ type: 'button', button, held }, held);
  // A gamepad raises no event that would start sound.
  loudspeaker.start();
});

let game: PlayableGame | undefined;
let saves: BrowserSaves | undefined;
let version: string | undefined;
let worker: Worker | undefined;
let silentSeconds = 0;
/** As the worker last told them. */
let pace = { tickAgeMs: 0, speed: 1 };
let paused = false;
let muted = false;
let connected = true;
let stopped = false;
let wantedKeys: KeyName[] = [];

function send(message: ToWorker): void {
  worker?.postMessage(message);
}

/** A press on a paused game must not take effect when it resumes. A release must. */
function sendInput(message: ToWorker, isPress: boolean): void {
  if (!paused || !isPress) send(message);
}

function trouble(): string | undefined {
  if (!connected) return 'picogame play has stopped, so edits will not reload';
  if (!element('faults').hidden) return 'The build failed';
  if (Math.max(silentSeconds, pace.tickAgeMs / 1000) >= HUNG_AFTER_SECONDS)
    return 'The game is stuck; look for an endless loop';
  if (saves?.areAtRisk) return 'This browser is not keeping the saves';
  return stopped ? 'The game stopped with an error' : undefined;
}

function runningText(): string {
  if (!game?.imageBase64) return 'Running';
  // In steps, so that a screen reader is not told of every waver.
  const speed =
    pace.speed < FULL_SPEED ? `, at ${Math.max(1, Math.round(10 * pace.speed))}0% of real speed` : '';
  return `Emulated${speed}`;
}

function showStatus(): void {
  const text = trouble() ?? (paused ? 'Paused' : runningText());
  const state = trouble() ? 'bad' : paused ? 'idle' : 'good';
  document.body.dataset.state = state;
  if (element('status').textContent !== text) element('status').textContent = text;
}

function print(lines: string[]): void {
  const log = element('console');
  const following = log.scrollHeight - log.scrollTop - log.clientHeight < 20;
  for (const text of lines.slice(-MAX_CONSOLE_LINES)) {
    const line = log.appendChild(document.createElement('div'));
    line.textContent = text;
    if (!text.startsWith('picogame: error: ')) continue;
    line.className = 'error';
    stopped = true;
  }
  while (log.childElementCount > MAX_CONSOLE_LINES) log.firstElementChild!.remove();
  if (following) log.scrollTop = log.scrollHeight;
  showStatus();
}

function showWantedKeys(keys: KeyName[]): void {
  wantedKeys = keys;
  const caps = keys.map((key) =>
    Object.assign(document.createElement('kbd'), { textContent: key[0].toUpperCase() + key.slice(1) }),
  );
  element('wanted')
    .querySelector('dd')!
    .replaceChildren(...caps);
  element('wanted').hidden = keys.length === 0;
}

function showSaves(): void {
  const paths = [...(saves?.load().keys() ?? [])].sort();
  element('saves').hidden = paths.length === 0;
  element('saves').querySelector('pre')!.textContent = paths.map((path) => path.split('/').at(-1)).join('  ');
}

function clearSaves(): void {
  if (!confirm("Remove this game's saves? They cannot be brought back.")) return;
  saves?.clear();
  if (game) flash(game);
}

function receive({ data: message }: MessageEvent<FromWorker>): void {
  silentSeconds = 0;
  if (message.type === 'screen') {
    screen.draw(message);
    element('frame').textContent = String(message.frame);
  } else if (message.type === 'sound') {
    loudspeaker.play(message.samples);
  } else if (message.type === 'lines') {
    print(message.lines);
  } else if (message.type === 'wanted') {
    showWantedKeys(message.keys);
  } else if (message.type === 'ticks') {
    meter.add(message.times);
  } else if (message.type === 'alive') {
    pace = message;
    element('trigger').hidden = !message.takesTriggers;
  } else if (message.type === 'files') {
    saves?.store(message.changes);
    showSaves();
  } else if (message.type === 'paused' && paused) {
    element('keys').textContent = message.keys;
    element('recording').hidden = false;
  }
}

function setPaused(value: boolean): void {
  paused = value;
  element('pause').textContent = paused ? 'Resume' : 'Pause';
  element('recording').hidden = true;
  send({ type: 'run', running: !paused && !document.hidden });
  showStatus();
}

function toggleMuted(): void {
  muted = !muted;
  element('mute').textContent = muted ? 'Unmute' : 'Mute';
  loudspeaker.setMuted(muted);
}

function flash(newGame: PlayableGame): void {
  game = newGame;
  document.title = `${game.name} · picogame`;
  element('name').textContent = game.name;
  element('board').textContent = game.board.name;
  worker?.terminate();
  // The emulator's file system is kept apart from the simulator's files. No id has a slash.
  const savesId = game.imageBase64 ? `emu/${game.id}` : game.id;
  if (saves?.id !== savesId) saves = new BrowserSaves(savesId);
  showSaves();
  worker = new Worker(workerUrl);
  worker.onmessage = receive;
  worker.onerror = (event) => print([`picogame: error: ${event.message}`]);
  silentSeconds = 0;
  send({ type: 'flash', game, files: saves.load() });
  for (const button of input.held) send({ type: 'button', button, held: true });
  reset();
}

function reset(): void {
  // A hung worker reads no messages. One that is not hung keeps its littlefs.
  if (game && silentSeconds >= HUNG_AFTER_SECONDS) return flash(game);
  const asked = query.get('seed') ?? '';
  const seed = /^\d{1,9}$/.test(asked) ? Number(asked) : 1 + Math.floor(Math.random() * MAX_RANDOM_SEED);
  element('seed').textContent = String(seed);
  element('console').replaceChildren();
  stopped = false;
  pace = { tickAgeMs: 0, speed: 1 };
  meter.restart(Boolean(game?.imageBase64));
  send({ type: 'reset', seed, level: query.get('level') ?? undefined, flags: query.getAll('flag') });
  setPaused(false);
}

function takeNews(news: BuildNews): void {
  for (const kind of ['faults', 'warnings'] as const) {
    element(kind).hidden = news[kind].length === 0;
    element(kind).querySelector('pre')!.textContent = news[kind].join('\n');
  }
  if (news.game && news.version !== version) flash(news.game);
  version = news.version;
  connected = true;
  showStatus();
}

function followBuilds(): void {
  const builds = new EventSource('builds');
  builds.onmessage = (event) => takeNews(JSON.parse(event.data));
  builds.onerror = () => {
    connected = false;
    showStatus();
  };
}

if (embedded) flash(embedded.game);
else followBuilds();
followPointer(element('screen') as HTMLCanvasElement, (state) =>
  sendInput({ type: 'pointer', state }, state.held),
);
followKeys(
  (key) => wantedKeys.includes(key),
  (key, held) => sendInput({ type: 'key', key, held }, held),
);
followTriggerForm(element('trigger') as HTMLFormElement, (kind, value) =>
  send({ type: 'trigger', kind, value }),
);
element('mute').addEventListener('click', toggleMuted);
element('clear').addEventListener('click', clearSaves);
element('reset').addEventListener('click', reset);
element('pause').addEventListener('click', () => setPaused(!paused));
document.addEventListener('visibilitychange', () => setPaused(paused));
setInterval(() => {
  if (!worker) return;
  silentSeconds++;
  showStatus();
}, 1000);

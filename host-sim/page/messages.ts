import type { Board, ButtonName } from '../../runtime/core/board/board.ts';
import type { KeyName } from '../../runtime/core/input/key-names.ts';
import type { KeptFiles } from './kept-files.ts';
import type { PointerState } from './pointer-queue.ts';

/** A build, as the page needs it. */
export interface PlayableGame {
  /** Names its saves. */
  id: string;
  name: string;
  board: Board;
  blob: string;
  packBase64: string;
  /** Only for the emulator: the flash of a board that has the build, up to littlefs. */
  imageBase64?: string;
}

/** How much emulated time a tick took, and how much the game's rate gives it. */
export interface TickTime {
  ms: number;
  budgetMs: number;
}

/** What `picogame build --web` puts in the page, in place of a server. */
export interface Embedded {
  game: PlayableGame;
  /** The worker's script. A page on `file://` could not load it from a file. */
  worker: string;
}

/** What the server sends after each build. Faults and warnings are lines of plain text. */
export interface BuildNews {
  /** The last build that worked, if any has. */
  game?: PlayableGame;
  /** Differs whenever `game` does. */
  version: string;
  faults: string[];
  warnings: string[];
}

/** From the page to the worker that runs the game. */
export type ToWorker =
  | { type: 'flash'; game: PlayableGame; files: KeptFiles }
  | { type: 'reset'; seed: number; level?: string; flags?: string[] }
  | { type: 'button'; button: ButtonName; held: boolean }
  | { type: 'key'; key: KeyName; held: boolean }
  | { type: 'pointer'; state: PointerState }
  | { type: 'trigger'; kind: string; value: string }
  | { type: 'run'; running: boolean };

/** From the worker to the page. */
export type FromWorker =
  | { type: 'screen'; frame: number; width: number; height: number; pixels: Uint16Array }
  | { type: 'sound'; samples: Float32Array }
  | { type: 'lines'; lines: string[] }
  | { type: 'wanted'; keys: KeyName[] }
  | { type: 'files'; changes: KeptFiles }
  | { type: 'paused'; keys: string }
  | { type: 'ticks'; times: TickTime[] }
  /** `speed` is the machine's time over real time, of late. */
  | { type: 'alive'; takesTriggers: boolean; tickAgeMs: number; speed: number };

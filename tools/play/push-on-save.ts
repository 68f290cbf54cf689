import type { Build, BuildOptions } from '../bundle/assemble.ts';
import { buildCheckedProject } from '../check/checked-build.ts';
import { Fault } from '../base/fault.ts';
import { LiveBuild } from './live-build.ts';
import { folderOf } from './play.ts';
import type { ConnectionOptions } from '../device/connection.ts';
import { followConsole, type Listener } from '../device/console.ts';
import { push, type Pushed } from '../device/push.ts';
import type { SerialBoardPort } from '../device/serial-port.ts';

/** How to push on every save. */
export interface WatchOptions extends BuildOptions, Omit<ConnectionOptions, 'onLine'>, Listener {
  onPushed: (pushed: Pushed, build: Build) => void;
  onFault: (fault: Fault) => void;
  signal?: AbortSignal;
}

/**
 * Pushes the project at `path` now and after each change, and follows the console in between, until `signal` aborts.
 * A push that a pulled cable ended is made again when the board is back.
 */
export async function pushOnSave(port: SerialBoardPort, path: string, options: WatchOptions): Promise<void> {
  const { board, compile, signal } = options;
  let changed = false;
  let owed = false;
  const builds = new LiveBuild(path, folderOf(path), { board, compile }, () => (changed = true));
  const isDue = (): boolean => (changed || owed) && port.isOpen;
  try {
    await builds.start();
    for (;;) {
      await followConsole(port, options, () => isDue() || Boolean(signal?.aborted), true);
      if (signal?.aborted) return;
      changed = owed = false;
      try {
        const build = await buildCheckedProject(path, { board, compile });
        options.onPushed(await push(port, build, options), build);
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
        options.onFault(error);
      }
      owed = !port.isOpen;
    }
  } finally {
    await builds.close();
  }
}

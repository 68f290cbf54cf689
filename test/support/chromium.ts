import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

/** `PICOGAME_CHROMIUM`, or else the Chromium on the PATH, if there is one. */
export const chromiumPath =
  process.env.PICOGAME_CHROMIUM ||
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
    .find(existsSync);

/** Starts it with no window and no GPU. */
export function launchChromium(): Promise<Browser> {
  if (!chromiumPath) throw Error('put chromium on PATH, or set PICOGAME_CHROMIUM');
  return chromium.launch({ executablePath: chromiumPath, args: ['--disable-gpu', '--disable-quic'] });
}

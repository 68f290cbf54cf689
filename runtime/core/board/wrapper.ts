import type { BuildConfig, Hook, StartOptions } from './build-config.ts';

declare const PICOGAME_CONFIG: BuildConfig;
declare const PICOGAME_START: StartOptions;
declare const global: { picogame: Hook };

/** What `build` fixed for this blob. */
export const config = PICOGAME_CONFIG;

/** How this run was started. */
export const startOptions = PICOGAME_START;

/** The way in for tests and tools. */
export const hook = global.picogame;

/** The panel's real size, in pixels. */
export const screen: { readonly width: number; readonly height: number } = {
  width: config.wiring[0],
  height: config.wiring[1],
};

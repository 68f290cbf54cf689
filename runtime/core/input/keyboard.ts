import { hook } from '../board/wrapper.ts';
import type { KeyName } from './key-names.ts';

/** A key's entry in `Hook.keys`. Asking makes one, which is how a host learns that the game wants the key. */
function changeOf(key: KeyName): number {
  const keys = hook.keys || (hook.keys = {});
  return keys[key] || (keys[key] = 0);
}

/** Named keys, where the host has them, as they were when this tick began. On a handheld none is ever down. */
export const keyboard = {
  /** True on the one tick when the key comes up. */
  released: (key: KeyName): boolean => -changeOf(key) === hook.frame && hook.frame > 0,
  /** True while the key is down. */
  held: (key: KeyName): boolean => changeOf(key) > 0,
  /** True on the one tick when the key goes down. */
  pressed(key: KeyName): boolean {
    // Games ask on every tick, so a key that has never moved takes the short way.
    const { keys, frame } = hook;
    return !(keys && keys[key] === 0) && changeOf(key) === frame && frame > 0;
  },
};

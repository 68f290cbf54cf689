// What the tests of cards share.
import type { HandPause } from '../../../../runtime/rea/engine/index.ts';
import type { read } from './reader.ts';

export const PLAY = '{play deck="d"}\n';
export const SEEDS = Array.from({ length: 40 }, (_, seed) => seed);
export const looks = (inside: string, more = '') =>
  `{define card a deck="d" begin}\n${inside}\n{end card}\n${more}`;
export const woken = (head: string, body = 'WOKEN') => `{define card ${head} begin}\n${body}\n{end card}\n`;
export const hand = (reader: ReturnType<typeof read>) => reader.story.pause as HandPause;

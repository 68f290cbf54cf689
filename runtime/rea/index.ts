export type { Destination, Story as ReaStory, Woken } from './engine/api.ts';
export type { Link, LinkOptions, LinkStatus } from './link/pair.ts';
export { linkStory } from './link/uart-link.ts';
export { CardDirector } from './cards/card-director.ts';
export { type CardOptions, type Preview, Reader, type ReaderOptions } from './cards/reader.ts';
export type { Combinations } from './cards/triggers.ts';

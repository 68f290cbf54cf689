// All that needs no board. `linkStory` does, so it is imported from its own file.
export { type Link, type LinkOptions, type LinkStatus, Pair } from './pair.ts';
export { memoryTransports, type Transport } from './transport.ts';

// A game that only makes the whole API global, so that tests can try it from the REPL.
import * as api from 'picogame-ts';

declare const global: object;

Object.assign(global, api);

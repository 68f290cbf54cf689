// The playground with a small part of the API, for tests that need the arena that a real game has.
import * as api from './api.ts';

declare const global: object;

Object.assign(global, api);

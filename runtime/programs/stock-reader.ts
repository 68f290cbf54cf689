// Reads a project that is only a Rea story. A maker's own main.ts can start as a copy of this.
import { run } from '../loop/loop.ts';
import { Reader } from '../rea/cards/reader.ts';

const reader = new Reader();

run(() => reader.tick());

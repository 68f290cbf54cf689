// Plays a project that has no main.ts. A maker's own main.ts can start as a copy of this.
// eslint-disable-next-line picogame/import-direction -- the build makes this the project's story.ts
import * as scripts from 'picogame-story';
import { Director, Game, run, stockHero, StockPlayer, Story } from '../index.ts';

const game = new Game();
const player = new StockPlayer(new Story(new Director(), game, scripts), stockHero(game.player));

run(() => player.tick());

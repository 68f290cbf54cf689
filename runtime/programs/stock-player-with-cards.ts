// Plays a project that has game.json and a Rea story, and no main.ts.
// eslint-disable-next-line picogame/import-direction -- the build makes this the project's story.ts
import * as scripts from 'picogame-story';
import { Game, run, stockHero, StockPlayer, Story } from '../index.ts';
import { CardDirector } from '../rea/cards/card-director.ts';

const game = new Game();
const player = new StockPlayer(new Story(new CardDirector(), game, scripts), stockHero(game.player));

run(() => player.tick());

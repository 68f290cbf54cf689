// The worker's script for `picogame play`, the editor and a web build.
import { serveGames } from './game-worker.ts';
import { SimulatedGame } from './simulated-game.ts';

serveGames((game, files) => new SimulatedGame(game, files));

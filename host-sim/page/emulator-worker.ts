// The worker's script for `picogame play --on emu`.
import { EmulatedGame } from './emulated-game.ts';
import { serveGames } from './game-worker.ts';

serveGames((game, files) => new EmulatedGame(game, files));

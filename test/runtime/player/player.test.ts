import test from 'ava';
import { boot, GameError, type RunningGame } from '../../../tools/testing/index.ts';
import { gameJson, played, room, where } from './player-stage.ts';
import { buildWith, testOnBoth } from '../../support/playground.ts';

const PLATFORMER = { mode: 'platformer' };
const SKY = Array(5).fill('........');
const FLOOR_Y = 80;

/** How far above the floor the player gets. */
async function peak(game: RunningGame, keys: string): Promise<number> {
  let top = FLOOR_Y;
  await game.play(keys, async () => void (top = Math.min(top, (await where(game))[1])));
  return FLOOR_Y - top;
}

const onPlatforms = (rows: string[], settings = {}, more = {}) =>
  gameJson({ ...PLATFORMER, ...settings }, [room('one', [...SKY, ...rows], more)]);

const fromAbove = (rows: string[], settings = {}) => gameJson(settings, [room('one', rows)]);

testOnBoth('a held jump clears three tiles but not four, and a tap is a hop', async (t, on) => {
  const game = await played(onPlatforms(['P.......', '########']), { on });
  t.is(await peak(game, '- a*30'), 58.5);
  t.true((await peak(game, '- a -*12')) < 16);
  t.deepEqual(await where(game), [0, FLOOR_Y]);
});

test('speed, gravity and jump come from the project', async (t) => {
  const game = await played(onPlatforms(['P.......', '########'], { speed: 8, gravity: 2, jump: 6 }));
  t.is(await peak(game, '- a*9'), 6 + 4 + 2);
  await game.play('right*5');
  t.deepEqual(await where(game), [2 + 4 + 6 + 8 + 8, FLOOR_Y]);
});

test('a jump works for four ticks after a ledge, and not in the air', async (t) => {
  const rises = async (lateTicks: number, keys = 'a') => {
    const game = await played(onPlatforms(['P.......', '#.......']));
    while ((await where(game))[1] === FLOOR_Y) await game.play('right');
    await game.play(`right*${lateTicks - 1} ${keys}`);
    return game.evaluate('stock.hero.jumped');
  };
  t.deepEqual([await rises(4), await rises(5), await rises(2, 'a - a')], [true, false, false]);
});

test('a press up to four ticks before landing jumps, and an earlier one is forgotten', async (t) => {
  const jumps = async (earlyTicks: number) => {
    const game = await played(gameJson(PLATFORMER, [room('one', ['P', '.', '.', '.', '#'])]));
    // He lands in tick 11.
    await game.play(`-*${11 - earlyTicks} a*${earlyTicks + 1}`);
    return game.evaluate('stock.hero.jumped');
  };
  t.deepEqual([await jumps(4), await jumps(5)], [true, false]);
});

test('a dialog holds a jump in the air, and the press that closes it starts none', async (t) => {
  const zones = [{ x: 0, y: 50, w: 16, h: 20, data: { say: [{ if: '!told', lines: 'Up!', set: 'told' }] } }];
  const game = await played(onPlatforms(['P.......', '########'], {}, { zones }));
  const held = await peak(game, '- a*20');
  t.true(held > 16 && held < 32);
  t.is(await peak(game, '- a*40'), 58.5);
  await game.evaluate('tale.director.start(tale.director.text("Hi"))');
  t.is(await peak(game, '- a*10'), 0);
});

testOnBoth('at 64 pixels a tick no coin, hazard or wall is skipped', async (t, on) => {
  const game = await played(fromAbove(['P.o.o.o#.', '.........', '.........', '......^..'], { speed: 64 }), {
    on,
  });
  await game.play('right*3');
  t.deepEqual([await where(game), await game.evaluate('tale.view.named.score.text')], [[96, 0], '3']);
  await game.play('down -*18');
  t.deepEqual(await where(game), [0, 0]);
});

test('a fast fall takes each coin that it passes, and none beside it', async (t) => {
  const rows = ['P.', 'oo', 'oo', 'oo', 'oo', 'oo', '##'];
  const game = await played(gameJson({ ...PLATFORMER, gravity: 64, jump: 64 }, [room('one', rows)]));
  await game.step(3);
  t.deepEqual([await where(game), await game.evaluate('stock.score')], [[0, 80], 5]);
});

test('a hazard, a solid hazard and a pit each send the player back to where he entered', async (t) => {
  for (const rows of [
    ['.P.^', '####'],
    ['.P.X', '####'],
    ['.P..', '###X'],
    ['.P..', '##..'],
  ]) {
    const game = await played(onPlatforms(rows));
    while (game.frame < 40 && !(await game.evaluate('tale.director.active'))) await game.play('right');
    await game.step(18);
    t.deepEqual([await where(game), await game.evaluate('tale.director.fade.level')], [[16, FLOOR_Y], 0]);
  }
});

test('standing at the very edge of a lava pit is safe', async (t) => {
  const game = await played(onPlatforms(['P.', '#^']));
  await game.evaluate('tale.player.x = 15');
  await game.step(30);
  t.deepEqual(await where(game), [15, FLOOR_Y]);
});

testOnBoth('from above, the player slips into a one-tile gap from half a tile away', async (t, on) => {
  const game = await played(fromAbove(['P#.', '.#.', '...', '.#.', '#.#', '...']), { on });
  const from = async (x: number, y: number, keys: string) => {
    await game.evaluate(`tale.player.moveTo(${x}, ${y})`);
    await game.play(keys);
    return where(game);
  };
  t.deepEqual(await from(0, 25, 'right*13'), [16, 32]);
  t.deepEqual(await from(0, 40, 'right*13'), [16, 32]);
  t.deepEqual(await from(0, 23, 'right*13'), [0, 23]);
  t.deepEqual(await from(21, 80, '- up*12'), [16, 64]);
});

test('sliding along a wall enters a gap, and the edge of the world does not nudge', async (t) => {
  const game = await played(fromAbove(['P#..', '.#..', '....', '.#..', '.#..']));
  await game.play('right+down*30');
  const [x, y] = await where(game);
  t.true(x > 4 && y === 32);
  await game.evaluate('tale.player.moveTo(0, 3)');
  await game.play('left*5');
  t.deepEqual(await where(game), [0, 3]);
});

test('a tall hero fits a one-tile gap, with his feet', async (t) => {
  const hero = { type: 'rect', size: [16, 24], color: [0, 0, 255] };
  const level = room('one', ['.#.', 'P..', '.#.'], {}, { pos: [8, 32], anchor: [0.5, 1] });
  const game = await played(gameJson({}, [level], { hero }));
  await game.play('right*16');
  t.deepEqual(await where(game), [40, 32]);
});

async function poses(player: object, names: string[], steps: string[], sprite = {}): Promise<string[]> {
  const animations = Object.fromEntries(names.map((name) => [name, { frames: [1] }]));
  const hero = { type: 'tileset_color', tile: [16, 16], colors: { 1: [0, 0, 255] }, animations };
  const level = room('one', [...SKY, '...P....', '########'], {}, sprite);
  const game = await played(gameJson(player, [level], { hero }));
  const seen: string[] = [];
  for (const keys of steps) {
    await game.play(keys);
    const pose = '(tale.player.animation || tale.player.frame) + (tale.player.flipX ? " flipped" : "")';
    seen.push((await game.evaluate(pose)) as string);
  }
  return seen;
}

test('a platformer plays idle, run, jump and fall, and faces the way he goes', async (t) => {
  const seen = await poses(
    PLATFORMER,
    ['idle', 'walk', 'run', 'jump', 'fall'],
    ['-', 'left', 'a', '-*6', 'right*9'],
  );
  t.deepEqual(seen, ['idle', 'run flipped', 'jump flipped', 'fall flipped', 'run']);
});

test('art with a walk for each way uses it, and stands on its own frame with no idle', async (t) => {
  const steps = ['up', 'left', 'down', 'right', '-'];
  const seen = await poses({}, ['walk', 'walk_up', 'walk_right'], steps);
  t.deepEqual(seen, ['walk_up', 'walk_right flipped', 'walk flipped', 'walk_right', '0']);
});

test('an authored animation that is no pose plays on', async (t) => {
  t.deepEqual(await poses({}, ['glow'], ['-', 'right'], { anim: 'glow' }), ['glow', 'glow']);
});

test('frame 0 is the level as loaded; then the score shows and the camera follows unasked', async (t) => {
  const game = await played(fromAbove([`${'.'.repeat(30)}P${'.'.repeat(30)}`]));
  const state = '[tale.view.scene.viewX, tale.view.named.score.text]';
  t.deepEqual(await game.evaluate(state), [0, '']);
  await game.play('right');
  t.deepEqual(await game.evaluate(state), [160 - 482, '0']);
});

test('a coin scatters sparks that die away, and stays taken when the player comes back', async (t) => {
  const game = await played(fromAbove(['Po.o']));
  await game.play('right*4');
  t.true((await game.evaluate('tale.view.named.sparks.count > 0')) as boolean);
  await game.step(15);
  t.is(await game.evaluate('tale.view.named.sparks.count'), 0);
  await game.evaluate('tale.director.start(tale.director.goto("one"))');
  await game.step(12);
  const state = '[tale.view.map.get(1, 0), tale.view.map.get(3, 0), tale.view.named.score.text]';
  t.deepEqual(await game.evaluate(state), [0, 2, '1']);
});

test('a goal that leads to a broken level says so once, and play goes on', async (t) => {
  const broken = room('two', ['P'], { zones: [{ x: 'left' }] });
  const game = await played(gameJson({}, [room('one', ['PG']), broken]));
  await game.play('right*4 -*8 a -*8 down*2');
  t.is(game.console.length, 1);
  t.regex(game.console[0], /level one, goal: game.json: level 2 \(two\): zones\[0\]/);
  t.is((await where(game))[1], 4);
});

test("coins and jumps sound, as the project's own sound if it has one, and a level asks for its music", async (t) => {
  const json = onPlatforms(['Po', '##'], {}, { music: 'theme' });
  const game = await played({ ...json, sounds: { jump: 'boing.wav', theme: 'theme.wav' } });
  const isSilent = async () => (await game.sound(50)).samples.every((sample) => !sample);
  // Neither file is in the pack, so each says its name when it is played.
  await game.play('- a -*9');
  t.deepEqual(game.console.join().match(/\w+\.wav/g), ['theme.wav', 'boing.wav']);
  t.true(await isSilent());
  await game.play('right*3');
  t.false(await isSilent());
});

test('a level with no player still runs', async (t) => {
  const game = await played(gameJson({}, [{ layers: [] }]));
  await t.notThrowsAsync(game.play('right a'));
});

test('a bad player is named', async (t) => {
  const faults: [unknown, string][] = [
    ['platformer', 'player must be an object'],
    [{ mode: 'flying' }, 'player.mode must be "topdown" or "platformer", not "flying"'],
    [{ speed: '3' }, 'player.speed must be a number from 0.05 to 64, not "3"'],
    [{ gravity: 0 }, 'player.gravity must be a number from 0.05 to 64, not 0'],
    [{ jump: -9 }, 'player.jump must be a number from 0.05 to 64, not -9'],
  ];
  for (const [player, message] of faults) {
    const build = await buildWith({ 'game.json': gameJson(player, [room('one', ['P'])]) }, true);
    await t.throwsAsync(boot(build), { instanceOf: GameError, message: `game.json: ${message}` });
  }
});

test('a platformer hero who starts sunk into the floor stands on it', async (t) => {
  const game = await played(gameJson({ mode: 'platformer' }, [room('one', ['P', '#'], {}, { pos: [0, 4] })]));
  await game.step(20);
  t.deepEqual(await where(game), [0, 0]);
});

const startingAt = (pos: number[], rows: string[], settings = {}) =>
  gameJson(settings, [room('one', rows, {}, { pos })]);

testOnBoth('a hero who starts in a wall is put on the nearest free place, and can walk', async (t, on) => {
  const game = await played(startingAt([68, 32], ['##########', '#P.###...#', '#..###...#', '##########']), {
    on,
  });
  await game.step();
  t.deepEqual(await where(game), [96, 32]);
  await game.play('right*2');
  t.deepEqual(await where(game), [100, 32]);
  t.deepEqual(await game.evaluate('stock.checkpoint'), { x: 96, y: 32 });
});

test('the free place for a hero is inside the map, unless that has none', async (t) => {
  const freed = async (json: object) => {
    const game = await played(json);
    await game.step();
    return where(game);
  };
  t.deepEqual(await freed(startingAt([64, 48], ['#####', '#P###', '#####', '#####'])), [16, 16]);
  t.deepEqual(await freed(startingAt([4, 40], ['P..', '###', '###', '###'], PLATFORMER)), [4, 0]);
  const solid = room('one', ['P'], {}, { pos: [16, 2] });
  solid.layers[0] = { kind: 'tilemap', asset: 'tiles', rows: ['###'] };
  t.deepEqual(await freed(gameJson({}, [solid])), [16, 16]);
});

test('a hero who is placed in a wall leaves it, going by the box that he has by then', async (t) => {
  const game = await played(fromAbove(['P.#..']));
  await game.step();
  await game.evaluate('stock.hero.place(36, 0)');
  await game.step();
  t.deepEqual(await where(game), [48, 0]);
  await game.evaluate('stock.hero.place(20, 0); stock.hero.setBox(4, 4, 8, 8)');
  await game.step();
  t.deepEqual(await where(game), [20, 0]);
});

// The title and its menus.
import { ListMenu, playEffect, run, type Scene, screen, sin, SliderMenu, type View } from 'picogame-ts';
import { DIFFICULTIES, type Difficulty } from '../core/index.ts';
import { bestTimes } from './records.ts';
import { Round } from './round.ts';
import { game, makeFooter, MENU } from './theme.ts';

const CANCELLED = -1;
/** Menus go beneath the logo. On a short screen there is room for one row, and the list scrolls. */
const PLACE = screen.height < 200 ? { y: screen.height - 31, rows: 1 } : { y: 156 };

/** The last custom field, from which the sliders start. */
const custom: Difficulty = { name: 'Custom', rows: 12, columns: 20, mines: 30 };
let lastChoice = 0;

/** Shows the title, and starts a round once the player has chosen a field. */
export function showTitle(): void {
  const view = game.load('title');
  const [width, height] = game.size;
  view.scene.setView((screen.width - width) / 2, Math.max(-16, (screen.height - height) / 2));
  const animate = makeScenery(view);
  let menus: Iterator<undefined, Difficulty> | undefined;
  run((_dt, frame) => {
    animate(frame);
    const step = (menus ??= chooseField(view.scene)).next();
    if (step.done) play(step.value);
  });
}

/** Gives the scenery's tick. The kernel moves the fish and the bubbles; this only brings them back. */
function makeScenery(view: View): (frame: number) => void {
  const floaters = view.group('floater');
  const depths = floaters.map(({ y }) => y);
  const [fish, bubbles] = [view.group('fish'), view.group('bubble')];
  for (const one of fish) one.vx = 0.5;
  bubbles.forEach((bubble, index) => (bubble.vy = -0.4 - (index % 3) / 4));
  const drifters = [...fish, ...bubbles];
  const [width, height] = game.size;
  return (frame) => {
    view.tick();
    for (let i = 0; i < floaters.length; i++) floaters[i].y = depths[i] + 3 * sin(frame * 4 + i * 130);
    const drifter = drifters[frame % drifters.length];
    if (drifter.y < -24) drifter.y = height;
    if (drifter.x > width + 16) drifter.x = -32;
  };
}

/** A script: it yields once a tick until there is an answer. */
function* chooseField(scene: Scene): Generator<undefined, Difficulty> {
  let problem = '';
  const times = bestTimes((message) => (problem = message));
  const footer = makeFooter(scene);
  // Reading the save and making a menu are each slow, so they take a tick apiece.
  yield;
  if (problem)
    yield* new ListMenu(scene, ['OK'], { ...MENU, ...PLACE, title: `Best times\n${problem}` }).ask();

  const choices = [...DIFFICULTIES, custom];
  const entries = choices.map((choice) => {
    const best = times.of(choice);
    return choice.name.padEnd(12) + (best === undefined ? '' : `${best} s`).padStart(6);
  });
  const describe = (index: number): void => {
    const { columns, rows, mines } = choices[index];
    footer.text = choices[index] === custom ? 'A field of your own' : `${columns} x ${rows}, ${mines} mines`;
  };
  const onChange = (index: number): void => {
    playEffect('blip', 0.6);
    describe(index);
  };
  for (;;) {
    describe(lastChoice);
    lastChoice = (yield* new ListMenu(scene, entries, {
      ...MENU,
      ...PLACE,
      selected: lastChoice,
      onChange,
    }).ask())!;
    playEffect('select');
    if (choices[lastChoice] !== custom || (yield* editCustom(scene))) return choices[lastChoice];
  }
}

/** Asks for the custom field's three numbers. It gives false if the player backs out. */
function* editCustom(scene: Scene): Generator<undefined, boolean> {
  for (const key of ['columns', 'rows', 'mines'] as const) {
    const max = { columns: 30, rows: 16, mines: (custom.columns * custom.rows) >> 1 }[key];
    const last = key === 'mines';
    const answer = yield* new SliderMenu(scene, {
      ...MENU,
      ...PLACE,
      title: `How many ${key}?`,
      min: last ? 1 : 5,
      max,
      value: Math.min(custom[key], max),
      button: last ? 'Play' : 'Next',
      cancel: CANCELLED,
    }).ask();
    if (answer === undefined || answer === CANCELLED) return false;
    playEffect('select');
    custom[key] = answer;
  }
  return true;
}

function play(difficulty: Difficulty): void {
  const round = new Round(difficulty, () => play(difficulty), showTitle);
  run(() => round.tick());
}

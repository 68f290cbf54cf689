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
  const menus = chooseField(view.scene);
  run((_dt, frame) => {
    animate(frame);
    const step = menus.next();
    if (step.done) play(step.value);
  });
}

/** Gives the scenery's tick. A fish or a bubble that drifts off one side comes back on the other. */
function makeScenery(view: View): (frame: number) => void {
  const floaters = view.group('floater').map((sprite) => ({ sprite, depth: sprite.y }));
  const fish = view.group('fish');
  const bubbles = view.group('bubble');
  for (const one of fish) one.vx = 0.5;
  bubbles.forEach((bubble, index) => (bubble.vy = -0.4 - (index % 3) / 4));
  const [width, height] = game.size;
  return (frame) => {
    view.tick();
    floaters.forEach(({ sprite, depth }, index) => (sprite.y = depth + 3 * sin(frame * 4 + index * 130)));
    for (const one of fish) if (one.x > width + 16) one.x = -32;
    for (const bubble of bubbles) if (bubble.y < -24) bubble.y = height;
  };
}

/** A script: it yields once a tick until there is an answer. */
function* chooseField(scene: Scene): Generator<undefined, Difficulty> {
  let problem = '';
  const times = bestTimes((message) => (problem = message));
  const footer = makeFooter(scene);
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
    const max = { columns: 30, rows: 16, mines: Math.floor((custom.columns * custom.rows) / 2) }[key];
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

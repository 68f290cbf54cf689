import { ConfirmMenu, Director, ListMenu, type Menu, SliderMenu, wrapText } from 'picogame-ts';
import { expect, hiddenScene, listOf, prose, type Steps, time } from './time.ts';

/** The tests' way to press buttons. */
declare const picogame: { pad: number };

const enum Pad {
  Down = 2,
  Right = 8,
  A = 16,
}

/** Times a tick on which a button goes down. */
function* timePress(name: string, button: Pad, tick: () => unknown): Steps {
  for (let round = 0; round < 8; round++) {
    picogame.pad = button;
    yield* time(name, tick, { rounds: 1 });
    picogame.pad = 0;
    yield;
  }
}

const close = (menu: Menu<unknown>): void => menu.close();

/** Lists, sliders and confirmations. */
export function* menus(): Steps {
  const scene = hiddenScene();
  for (const count of [4, 40]) {
    const entries = listOf(count, (index) => `Potion number ${index}`);
    const open = (selected = 0) => new ListMenu(scene, entries, { title: 'Your bag', selected });
    yield* time(`new ListMenu, ${count} entries`, () => open(), { after: close });
    // In the long list, each step from here scrolls.
    const menu = open(count / 2);
    yield* time(`a list's tick, no input, ${count} entries`, () => menu.tick());
    yield* timePress(`a list's tick, a step, ${count} entries`, Pad.Down, () => menu.tick());
    expect(menu.selected === (count / 2 + 8) % count);
    yield* time(`a list's close, ${count} entries`, () => menu.close(), { rounds: 1 });
  }
  yield* time('new ConfirmMenu', () => new ConfirmMenu(scene, 'Start a new game?'), { after: close });
  yield* time('new SliderMenu', () => new SliderMenu(scene, { title: 'Volume' }), { after: close });
  const slider = new SliderMenu(scene, { title: 'Volume' });
  yield* timePress("a slider's tick, a step", Pad.Right, () => slider.tick());
  expect(slider.value === 8);
  scene.dispose();
}

/** A Director's dialogs. */
export function* dialogs(): Steps {
  const scene = hiddenScene();
  const d = new Director(scene);
  const tick = () => d.tick();
  for (const length of [140, 1400]) {
    const text = prose(length);
    const before = () => {
      d.stop();
      d.start(d.text(text));
    };
    yield* time(`wrapText, ${length} characters`, () => wrapText(text, 49));
    const accented = text.replace(/e/g, 'ě');
    yield* time(`wrapText, ${length} with accents`, () => wrapText(accented, 49), { rounds: 2 });
    yield* time(`opening d.text, ${length} characters`, tick, { before, after: expect });
  }
  yield* time("a dialog's tick, no input", tick, { after: expect });
  yield* timePress("a dialog's tick, the next page", Pad.A, tick);
  d.stop();
  scene.dispose();
}

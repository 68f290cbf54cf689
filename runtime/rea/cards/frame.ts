// What every screen has: a scene, a bar above and below, and the reader's input.
import { BUTTON_NAMES, PadBit } from '../../core/board/board.ts';
import { hook, screen } from '../../core/board/wrapper.ts';
import { before, buttons, now } from '../../core/input/buttons.ts';
import { words } from '../../core/kernel/arena.ts';
import { free } from '../../core/kernel/heap.ts';
import { InsetField } from '../../core/kernel/layout.ts';
import { Style } from '../engine/prose.ts';
import { Scene } from '../../scene/scene.ts';
import { addBox, addInset, addScene, addText, Cell, Ink, tidyPictures } from './paint.ts';
import { session, story } from './session.ts';
import type { Spot } from './typeset.ts';

/** What the reader did on a tick. The buttons are in the pad's order. */
export const enum Key {
  None = -1,
  Up,
  Down,
  Left,
  Right,
  A,
  B,
  X,
  /** Held, it makes other buttons a trigger. */
  Y,
  Hover,
  Click,
  /** The story has moved by itself, so the screen is out of date. */
  Moved,
}

/** In pixels. */
export const enum Bar {
  Height = 14,
}

const enum Notice {
  Ticks = 60,
}

/** A screen at work. It gives the index of what was chosen, or `~key` for the key that ended it. */
export type Choosing = Generator<void, number>;

/** What the buttons do: a key and a word for each. */
export type Tabs = ([Key, string] | false | undefined)[];

let scene: Scene | undefined;
/** The offset of the screen's scene. */
export let surface = 0;
let footer = 0;
let tabs: Tabs = [];
let noticeText = '';
let noticeTicks = 0;
let lastPlace: number;

/** Frees the screen. */
export function closeScreen(): void {
  if (scene) scene.dispose();
  scene = undefined;
  surface = 0;
}

/** Starts an empty screen in place of the last. */
export function openScreen(): void {
  const { width, height } = screen;
  closeScreen();
  tidyPictures();
  surface = (scene = new Scene(Ink.Table)).offset;
  session.hinted = false;
  if (session.level) {
    addInset(surface, session.level.offset, width >> 1, height >> 1, width, height, 0, -9);
    addBox(surface, 0, 0, width, height, -1, -9);
  }
  footer = addInset(surface, 0, width >> 1, height - Bar.Height / 2, width, Bar.Height);
}

/** Gives an inset another scene, and frees the one that it had. */
export function refill(inset: number, content: number): number {
  const old = words[inset + InsetField.Scene];
  if (old) free(old);
  return (words[inset + InsetField.Scene] = content);
}

/** Draws the top bar: a title, a note that is never cut short, the hint mark and the purse. Call it last. */
export function showTitle(title: string, note = ''): void {
  let right = screen.width - 4;
  addBox(surface, 0, 0, screen.width, Bar.Height, Ink.Bar);
  if (story.about.coins) {
    const { amounts, total } = story.coins();
    for (let coin = 3; coin--;) {
      if (!amounts[coin] && (coin < 2 || total)) continue;
      const text = `•${amounts[coin]}`;
      addText(surface, text, right, 1, [Ink.Focus, 0xd0d8e0, 0xe09058][coin], 0, 256);
      right -= text.length * Cell.Width + 4;
    }
  }
  if (session.hinted) {
    addText(surface, '?', right, 1, 0x78c8f8, 0, 256);
    right -= Cell.Width + 4;
  }
  title = title.slice(0, Math.max(0, (right - note.length * Cell.Width - 10) / (Cell.Width + 1)));
  addText(surface, title, 4, 1, Ink.Light, Style.Bold);
  if (note) addText(surface, note, 10 + title.length * (Cell.Width + 1), 1, Ink.Dim);
}

/** Draws the bottom bar. A click on a tab is a press of its button. */
export function showTabs(list = tabs): void {
  const bar = refill(footer, addScene(surface, noticeTicks ? Ink.Focus : Ink.Bar));
  let keys = '';
  let names = '';
  tabs = list;
  if (noticeTicks) return void addText(bar, noticeText, screen.width >> 1, 1, Ink.Text, 0, 128);
  for (let i = 0; i < list.length; i++) {
    const tab = list[i];
    if (!tab) continue;
    keys += '▲▼◀▶ABX'[tab[0]] + ' '.repeat(tab[1].length + 2);
    names += `  ${tab[1]} `;
  }
  addText(bar, keys, 5, 1, Ink.Focus);
  addText(bar, names, 2, 1, Ink.Dim);
}

/** Whether one of some tabs is a key's. */
export function isTab(list: Tabs, key: Key): boolean {
  return list.some((tab) => tab && tab[0] === key);
}

/** The key of the tab that is under the pointer, or else a plain click. */
function clickedKey(): Key {
  let x = hook.pointer[0];
  const row = hook.pointer[1] - screen.height;
  if (!noticeTicks && x >= 0 && row < 0 && row >= -Bar.Height) {
    for (const tab of tabs) if (tab && (x -= (tab[1].length + 3) * Cell.Width) < 0) return tab[0];
  }
  return Key.Click;
}

/** Shows a few words in place of the tabs, for two seconds or until a button is pressed. */
export function notify(text: string): void {
  if (!surface) return;
  noticeText = text;
  noticeTicks = Notice.Ticks;
  showTabs();
}

/** The last of some spots that is under the pointer, or -1. (x, y) is where their (0, 0) is on the screen. */
export function spotAtPointer(spots: Spot[], x = 0, y = 0): number {
  x = hook.pointer[0] - x;
  y = hook.pointer[1] - y;
  let index = spots.length;
  while (index--) {
    const spot = spots[index];
    if (x >= spot[0] && y >= spot[1] && x < spot[0] + spot[2] && y < spot[1] + spot[3]) break;
  }
  return index;
}

/** What the reader did on this tick. */
export function readKey(): Key {
  if (session.pause !== session.drawn) return Key.Moved;
  const pressed = now & ~before;
  if (noticeTicks && !(noticeTicks = pressed && noticeTicks < Notice.Ticks ? 0 : noticeTicks - 1)) showTabs();
  const { pointer } = hook;
  const place = pointer[0] * 1024 + pointer[1];
  const isStill = place === lastPlace;
  lastPlace = place;
  if (pressed & PadBit.Pointer) return clickedKey();
  if (now && !(now & (1 << Key.Y))) {
    for (let key = 0; key < Key.Y; key++) {
      if (key < Key.A ? now & (1 << key) && buttons.repeat(BUTTON_NAMES[key]) : pressed & (1 << key))
        return key;
    }
  }
  return isStill ? Key.None : Key.Hover;
}

/** Turns insets about their upright axis, from flat to edge on or back, over four ticks. */
export function* turn(insets: number[], opening?: boolean): Generator<void> {
  const widths = insets.map((inset) => words[inset + InsetField.BoxWidth]);
  for (let step = 0; step < 5; step++) {
    // The cosine, in 1/256. Both ways end flat, so that the next side can take this one's place.
    const share = (opening ? [40, 120, 190, 238, 256] : [238, 190, 120, 40, 256])[step];
    for (let i = 0; i < insets.length; i++) words[insets[i] + InsetField.BoxWidth] = (widths[i] * share) >> 8;
    if (step < 4) yield;
  }
}

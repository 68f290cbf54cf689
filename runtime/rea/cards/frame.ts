// What every screen has: a scene, a bar above and below, and the reader's input.
import { PadBit } from '../../core/board/board.ts';
import { hook, screen } from '../../core/board/wrapper.ts';
import { before, buttons, now } from '../../core/input/buttons.ts';
import { Scene } from '../../scene/scene.ts';
import { Style } from '../engine/prose.ts';
import {
  addBox,
  addInset,
  addText,
  Align,
  type Box,
  Cell,
  Ink,
  Layer,
  refill,
  sizeOf,
  stretch,
} from './paint.ts';
import { tidyPictures } from './pictures.ts';
import { session, story } from './session.ts';

/** The buttons that screens answer to. Y is not one: held, it makes these a trigger. */
export const BUTTONS = ['up', 'down', 'left', 'right', 'a', 'b', 'x'] as const;

type Button = (typeof BUTTONS)[number];

/** What the reader did on a tick. `moved`: the story has moved by itself, so the screen is out of date. */
export type Key = Button | 'hover' | 'click' | 'moved';

/** A screen at work. It gives the index of what was chosen, or the key that ended it. */
export type Choosing = Generator<void, number | Key>;

/** What the buttons do, in a word for each. The bottom bar has them in this order. */
export type Tabs = { [Each in Button]?: string };

/** In pixels. */
export const enum Bar {
  Height = 14,
}

const enum Notice {
  Ticks = 60,
}

const SIGNS = { up: '▲', down: '▼', left: '◀', right: '▶', a: 'A', b: 'B', x: 'X' };
const COIN_INKS = [Ink.Focus, Ink.Silver, Ink.Bronze];
/** How wide something is on each tick as it turns edge on, in 1/256. */
const CLOSING = [238, 190, 120, 40];
const OPENING = [40, 120, 190, 238];

let scene: Scene | undefined;
/** The offset of the screen's scene. */
export let surface = 0;
let footer = 0;
let shownTabs: [Button, string][] = [];
let noticeText = '';
let noticeTicks = 0;
let lastPointerX: number;
let lastPointerY: number;

/** Frees the screen. */
export function closeScreen(): void {
  scene?.dispose();
  scene = undefined;
  surface = 0;
}

/** Starts an empty screen in place of the last. */
export function openScreen(): void {
  const { width, height } = screen;
  closeScreen();
  tidyPictures();
  scene = new Scene(Ink.Table);
  surface = scene.offset;
  session.hinted = false;
  if (session.level) {
    addInset(surface, session.level.offset, { x: 0, y: 0, width, height }, 0, Layer.Level);
    addBox(surface, { x: 0, y: 0, width, height }, Ink.Shade, Layer.Level);
  }
  footer = addInset(surface, 0, { x: 0, y: height - Bar.Height, width, height: Bar.Height });
}

/** Draws the top bar: a title, a note that is never cut short, the hint mark and the purse. Call it last. */
export function showTitle(title: string, note = ''): void {
  let right = screen.width - 4;
  const addMark = (text: string, ink: Ink): void => {
    addText(surface, text, right, 1, ink, { align: Align.Right });
    right -= text.length * Cell.Width + 4;
  };
  addBox(surface, { x: 0, y: 0, width: screen.width, height: Bar.Height }, Ink.Bar);
  if (story.about.coins) {
    const { amounts, total } = story.coins();
    if (!total) addMark('•0', Ink.Bronze);
    for (let coin = amounts.length - 1; coin >= 0; coin--) {
      if (amounts[coin]) addMark(`•${amounts[coin]}`, COIN_INKS[coin]);
    }
  }
  if (session.hinted) addMark('?', Ink.Hint);
  title = title.slice(0, Math.max(0, Math.floor((right - note.length * Cell.Width - 10) / (Cell.Width + 1))));
  addText(surface, title, 4, 1, Ink.Light, { style: Style.Bold });
  if (note) addText(surface, note, 10 + title.length * (Cell.Width + 1), 1, Ink.Dim);
}

function drawFooter(): void {
  const bar = refill(footer, surface, noticeTicks ? Ink.Focus : Ink.Bar);
  if (noticeTicks) {
    addText(bar, noticeText, screen.width >> 1, 1, Ink.Text, { align: Align.Middle });
  } else {
    addText(
      bar,
      shownTabs.map(([key, name]) => SIGNS[key] + ' '.repeat(name.length + 2)).join(''),
      5,
      1,
      Ink.Focus,
    );
    addText(bar, shownTabs.map(([, name]) => `  ${name} `).join(''), 2, 1, Ink.Dim);
  }
}

/** Draws the bottom bar. A click on a tab is a press of its button. */
export function showTabs(tabs: Tabs): void {
  shownTabs = Object.entries(tabs).filter(([, name]) => name) as [Button, string][];
  drawFooter();
}

/** Whether a key ends a screen that has these tabs. */
export function isLeaving(tabs: Tabs, key: Key): boolean {
  return key === 'moved' || !!tabs[key as Button];
}

/** The key of the tab that is under the pointer, or else a plain click. */
function clickedKey(): Key {
  const [x, y] = hook.pointer;
  if (noticeTicks || x < 0 || y < screen.height - Bar.Height || y >= screen.height) return 'click';
  let right = 0;
  for (const [key, name] of shownTabs) {
    right += (name.length + 3) * Cell.Width;
    if (x < right) return key;
  }
  return 'click';
}

/** Shows a few words in place of the tabs, for two seconds or until a button is pressed. */
export function notify(text: string): void {
  if (!surface) return;
  noticeText = text;
  noticeTicks = Notice.Ticks;
  drawFooter();
}

/** Whether the pointer is in a box. (left, top) is where the box's (0, 0) is on the screen. */
export function isUnderPointer({ x, y, width, height }: Box, left = 0, top = 0): boolean {
  const across = hook.pointer[0] - left - x;
  const down = hook.pointer[1] - top - y;
  return across >= 0 && down >= 0 && across < width && down < height;
}

/** The last of some boxes that is under the pointer, or -1. */
export function indexUnderPointer(boxes: Box[], left = 0, top = 0): number {
  return boxes.map((box) => isUnderPointer(box, left, top)).lastIndexOf(true);
}

/** How far a direction moves in a grid that is so many columns wide. 0 for any other key. */
export function stepOf(key: Key, columns: number): number {
  if (key === 'up' || key === 'down') return key === 'up' ? -columns : columns;
  return key === 'left' ? -1 : key === 'right' ? 1 : 0;
}

/** A direction repeats while it is held. */
function isStruck(button: Button): boolean {
  return buttons.held(button) && (stepOf(button, 1) ? buttons.repeat(button) : buttons.pressed(button));
}

/** What the reader did on this tick, if anything. */
export function readKey(): Key | undefined {
  if (session.pause !== session.drawn) return 'moved';
  const pressed = now & ~before;
  if (noticeTicks) {
    noticeTicks = pressed && noticeTicks < Notice.Ticks ? 0 : noticeTicks - 1;
    if (!noticeTicks) drawFooter();
  }
  const [x, y] = hook.pointer;
  const isStill = x === lastPointerX && y === lastPointerY;
  lastPointerX = x;
  lastPointerY = y;
  if (pressed & PadBit.Pointer) return clickedKey();
  const button = now && !buttons.held('y') ? BUTTONS.find(isStruck) : undefined;
  return button ?? (isStill ? undefined : 'hover');
}

/** Turns insets about their upright axis, from flat to edge on or back, over four ticks. */
export function* turn(insets: number[], opening?: boolean): Generator<void> {
  const sizes = insets.map(sizeOf);
  const narrow = (share: number): void =>
    sizes.forEach(({ width, height }, index) => stretch(insets[index], (width * share) >> 8, height));
  for (const share of opening ? OPENING : CLOSING) yield narrow(share);
  // Both ways end flat, so that the next side can take this one's place.
  narrow(256);
}

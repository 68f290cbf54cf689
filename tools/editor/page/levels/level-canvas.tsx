import { effect, untracked } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { positionOf } from '../../model/things.ts';
import type { Pair } from '../../model/values.ts';
import { nudge } from '../state/actions.ts';
import { doc, root } from '../state/game.ts';
import { isTileTool, levelIndex, selected, selection, tileSize, tool } from '../state/selection.ts';
import { ARROWS, isTyping } from '../ui/keys.ts';
import { followMap } from './marked-block.ts';
import { keepDrawn } from './redraw.ts';
import { handleAt, pressSelect, thingsAt } from './select-tool.ts';
import { pressThingTool } from './thing-tools.ts';
import { type Drag, pressTileTool } from './tile-tools.ts';
import * as view from './viewport.ts';

const MIDDLE_BUTTON = 1;
const RIGHT_BUTTON = 2;
/** A wheel's notch is 100 or so, and a pinch comes in much smaller steps. */
const ZOOM_STEP_DELTA = 40;

/** The level that the view was last fitted to. It outlasts a visit to another tab. */
let fittedLevel: number | undefined;

/** Keeps the canvas's size, a new level and the selected thing in sight. */
function keepInSight(canvas: HTMLCanvasElement): () => void {
  const measure = () => view.resize([canvas.clientWidth, canvas.clientHeight]);
  const resizes = new ResizeObserver(measure);
  resizes.observe(canvas);
  measure();
  let revealed = '';
  const stop = effect(() => {
    const [index, path] = [levelIndex.value, selected.value];
    untracked(() => {
      if (index !== fittedLevel) view.openLevel();
      const place =
        `${path}` !== revealed &&
        !isTileTool(tool.value) &&
        document.activeElement !== canvas &&
        positionOf(root.value, path);
      if (place) view.reveal(place);
      [fittedLevel, revealed] = [index, `${path}`];
    });
  });
  return () => (stop(), resizes.disconnect());
}

/** Space over the canvas pans, even if a button that was clicked still has the focus. */
function takeSpace(canvas: HTMLCanvasElement): () => void {
  let isPointedAt = false;
  const stop = new AbortController();
  const options = { capture: true, signal: stop.signal };
  addEventListener('pointermove', ({ target }) => (isPointedAt = target === canvas), options);
  addEventListener('focusin', () => (isPointedAt = false), options);
  addEventListener(
    'keydown',
    (event) => {
      if (event.key !== ' ' || !isPointedAt || event.target === canvas || isTyping(event)) return;
      canvas.focus();
      canvas.onkeydown!(event);
    },
    options,
  );
  return () => stop.abort();
}

function listen(canvas: HTMLCanvasElement): void {
  let drag: Drag | undefined;
  let panning: Pair | undefined;
  let isSpaceHeld = false;
  let wheelDelta = 0;
  const onCanvas = ({ clientX, clientY }: MouseEvent): Pair => {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const press = (place: Pair, event: PointerEvent | KeyboardEvent): Drag => {
    const isRight = 'button' in event && event.button === RIGHT_BUTTON;
    if (isTileTool(tool.value))
      return pressTileTool(isRight ? 'stamp' : event.altKey ? 'picker' : tool.value, place);
    return isRight || tool.value === 'select' ? pressSelect(place, event) : pressThingTool(tool.value, place);
  };
  const release = (): void => {
    drag?.end?.();
    drag = panning = undefined;
    doc().history.endGesture();
  };
  const cursorStyle = (place: Pair): string => {
    if (panning || isSpaceHeld) return 'grab';
    return tool.value !== 'select'
      ? 'crosshair'
      : handleAt(place)
        ? 'nwse-resize'
        : thingsAt(place).length > 0
          ? 'move'
          : 'default';
  };

  canvas.onpointerdown = (event) => {
    canvas.focus();
    canvas.setPointerCapture(event.pointerId);
    const place = view.toLevel(onCanvas(event));
    if (event.button === MIDDLE_BUTTON || isSpaceHeld) return void (panning = place);
    drag = press(place, event);
    // A drag on nothing moves the view.
    if (tool.value === 'select' && selected.value.length === 2 && !event.shiftKey) panning = place;
  };
  canvas.onpointermove = (event) => {
    if (panning) view.place(panning, onCanvas(event));
    const place = (view.cursor.value = view.toLevel(onCanvas(event)));
    drag?.move?.(place);
    if (!drag || panning) canvas.style.cursor = cursorStyle(place);
  };
  canvas.onpointerup = canvas.onpointercancel = release;
  canvas.onpointerleave = () => (view.cursor.value = undefined);
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onblur = () => ((isSpaceHeld = false), release());
  canvas.onwheel = (event) => {
    event.preventDefault();
    const { deltaX, deltaY, shiftKey } = event;
    const [x, y] = view.pan.value;
    if (!event.ctrlKey && !event.metaKey)
      return void (view.pan.value = shiftKey
        ? [x - Math.round(deltaY || deltaX), y]
        : [x - Math.round(deltaX), y - Math.round(deltaY)]);
    if (Math.abs((wheelDelta += deltaY)) < ZOOM_STEP_DELTA) return;
    view.zoomBy(-Math.sign(wheelDelta), onCanvas(event));
    wheelDelta = 0;
  };

  // The arrows move the selected thing or else a cursor, and Enter is the button.
  canvas.onkeydown = (event) => {
    const step = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || (!step && event.key !== ' ' && event.key !== 'Enter')) return;
    event.preventDefault();
    const [across, down] = tileSize.value;
    const [x, y] = view.cursor.value ?? [across / 2, down / 2];
    if (event.key === ' ') isSpaceHeld = true;
    else if (!step) drag ??= press([x, y], event);
    else if (tool.value === 'select' && selection.value.some((path) => positionOf(root.value, path)))
      nudge(event.shiftKey ? [step[0] * across, step[1] * down] : step);
    else {
      view.reveal((view.cursor.value = [x + step[0] * across, y + step[1] * down]));
      drag?.move?.(view.cursor.value);
    }
  };
  canvas.onkeyup = ({ key }) => (key === ' ' ? (isSpaceHeld = false) : key === 'Enter' && release());
}

/** The level, drawn by the kernel's renderer, with the tools at work on it. */
export function LevelCanvas(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    listen(canvas.current!);
    const stops = [takeSpace, followMap, keepInSight, keepDrawn].map((start) => start(canvas.current!));
    return () => stops.forEach((stop) => stop());
  }, []);
  return (
    <canvas
      ref={canvas}
      class="level-canvas"
      tabIndex={0}
      role="application"
      aria-label="The level. Arrows move the cursor or the selected thing, and Enter uses the tool."
    />
  );
}

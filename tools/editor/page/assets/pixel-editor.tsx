import { signal } from '@preact/signals';
import {
  Eraser,
  FlipHorizontal2,
  FlipVertical2,
  type LucideIcon,
  PaintBucket,
  Pencil,
  Pipette,
  Slash,
  Square,
} from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { flood, lineBetween, placesIn } from '../../model/grid.ts';
import { CLEAR, colorsIn, drawPixels, type Frame, pixelAt, redrawFrame } from '../../model/pixels.ts';
import { boxBetween, type Pair } from '../../model/values.ts';
import { artOf } from '../../render/bitmaps.ts';
import { cellsImage } from '../../render/kernel-drawing.ts';
import { doc, snapshot } from '../state/game.ts';
import { drawPicture } from '../state/pictures.ts';
import { Button } from '../ui/buttons.tsx';
import { ColorWell, cssColor } from '../ui/entry.tsx';
import { ARROWS, isTyping } from '../ui/keys.ts';
import { Pixels } from '../ui/pictures.tsx';

type Pen = 'pencil' | 'line' | 'rectangle' | 'fill' | 'eraser' | 'picker';

const PENS: [Pen, label: string, LucideIcon, key: string][] = [
  ['pencil', 'Pencil', Pencil, 'B'],
  ['line', 'Line', Slash, 'L'],
  ['rectangle', 'Rectangle', Square, 'R'],
  ['fill', 'Fill', PaintBucket, 'F'],
  ['eraser', 'Eraser', Eraser, 'E'],
  ['picker', 'Picker', Pipette, 'I'],
];

/** Offered beside the picture's own colours. Each is exact in RGB565. */
const BASIC_COLORS = [
  0x000000, 0x505868, 0xa0a8b8, 0xf8fcf8, 0xe04038, 0xf89030, 0xf8dc48, 0x50b848, 0x186848, 0x40b0f0,
  0x3050c0, 0x9050c8, 0xf890b8, 0x885030,
];
const MAX_OWN_COLORS = 32;
/** A frame with a longer side is too fine for a grid. */
const MAX_GRID_PIXELS = 64;

const pen = signal<Pen>('pencil');
const color = signal(BASIC_COLORS[4]);
const cursor = signal<Pair | undefined>();

/** Starts a stroke, and gives the function that continues it. */
function press(id: string, frame: Frame, start: Pair, tool: Pen): (to: Pair) => void {
  const ink = tool === 'eraser' ? CLEAR : color.value;
  let [last, { image }] = [start, frame];
  const move = (to: Pair): void => {
    if (tool === 'picker') {
      const picked = pixelAt(frame, ...to);
      return void (picked === CLEAR || (color.value = picked));
    }
    const isFree = tool === 'pencil' || tool === 'eraser';
    const places =
      tool === 'fill'
        ? flood(...frame.size, start, (x, y) => pixelAt(frame, x, y))
        : tool === 'rectangle'
          ? placesIn(boxBetween(start, to))
          : lineBetween(isFree ? last : start, to);
    [last, image] = [to, drawPixels(isFree ? { ...frame, image } : frame, places, () => ink)];
    drawPicture('Draw', id, image, 'stroke');
  };
  move(start);
  return tool === 'fill' ? () => {} : move;
}

/** One frame, large, with tools to draw on it. It shows the panel's own colours. */
export function PixelEditor({ id, frame }: { id: string; frame: Frame }): JSX.Element {
  const stroke = useRef<((to: Pair) => void) | undefined>(undefined);
  const [width, height] = frame.size;
  const art = artOf(snapshot.value, id);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const chosen = PENS.find(([, , , key]) => key === event.key?.toUpperCase());
      if (chosen && !isTyping(event) && !event.ctrlKey && !event.metaKey) pen.value = chosen[0];
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);

  const placeOf = ({ currentTarget, clientX, clientY }: PointerEvent): Pair => {
    const box = (currentTarget as Element).getBoundingClientRect();
    return [
      Math.floor(((clientX - box.left) / box.width) * width),
      Math.floor(((clientY - box.top) / box.height) * height),
    ];
  };
  const moveTo = (place: Pair): void => {
    if (`${place}` === `${cursor.value}`) return;
    cursor.value = place;
    stroke.current?.(place);
  };
  const release = (): void => {
    stroke.current = undefined;
    doc().history.endGesture();
  };
  const onPointerDown = (event: PointerEvent): void => {
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    stroke.current = press(
      id,
      frame,
      placeOf(event),
      event.altKey ? 'picker' : event.button === 2 ? 'eraser' : pen.value,
    );
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = ARROWS[event.key];
    const place = cursor.value ?? [0, 0];
    if (step)
      moveTo(
        place.map((value, axis) => Math.max(0, Math.min(frame.size[axis] - 1, value + step[axis]))) as Pair,
      );
    else if (event.key === 'Enter' && !event.ctrlKey) stroke.current ??= press(id, frame, place, pen.value);
    else return;
    event.preventDefault();
  };
  const flip = (colorAt: (x: number, y: number) => number) =>
    drawPicture('Flip', id, redrawFrame(frame, colorAt));
  const choose = (chosen: number): void => {
    color.value = chosen;
    if (pen.value === 'eraser' || pen.value === 'picker') pen.value = 'pencil';
  };
  const swatches = (colors: number[]) =>
    colors.map((one) => (
      <button
        type="button"
        class="swatch"
        aria-label={`Colour ${cssColor(one)}`}
        aria-pressed={one === color.value}
        style={{ background: cssColor(one) }}
        onClick={() => choose(one)}
      />
    ));

  return (
    <>
      <div class="toolbar" role="toolbar" aria-label="Drawing tools">
        <div class="group">
          {PENS.map(([name, label, icon, key]) => (
            <Button
              compact
              label={label}
              icon={icon}
              hint={key}
              pressed={pen.value === name}
              onClick={() => (pen.value = name)}
            />
          ))}
        </div>
        <div class="group">
          <Button
            compact
            label="Flip across"
            icon={FlipVertical2}
            onClick={() => flip((x, y) => pixelAt(frame, width - 1 - x, y))}
          />
          <Button
            compact
            label="Flip upside down"
            icon={FlipHorizontal2}
            onClick={() => flip((x, y) => pixelAt(frame, x, height - 1 - y))}
          />
        </div>
        <div class="group swatches">
          <ColorWell aria-label="Colour" color={color.value} onColor={choose} />
          {swatches(BASIC_COLORS)}
        </div>
      </div>
      <div class="easel">
        <div
          class={`sheet ${Math.max(width, height) <= MAX_GRID_PIXELS ? 'ruled' : ''}`}
          style={{ '--across': width, '--down': height }}
          tabIndex={0}
          role="application"
          aria-label="The frame's pixels. Arrows move the cursor, and Enter draws."
          onPointerDown={onPointerDown}
          onPointerMove={(event) => moveTo(placeOf(event))}
          onPointerUp={release}
          onPointerCancel={release}
          onPointerLeave={() => (cursor.value = undefined)}
          onContextMenu={(event) => event.preventDefault()}
          onKeyDown={onKeyDown}
          onKeyUp={({ key }) => key === 'Enter' && release()}
        >
          <Pixels inputs={[art, frame.index]} draw={() => art && cellsImage(art, [[frame.index]])} />
          {cursor.value && <span class="cursor" style={{ '--x': cursor.value[0], '--y': cursor.value[1] }} />}
        </div>
      </div>
      <div class="swatches own" role="group" aria-label="The picture's colours">
        {swatches(colorsIn(frame.image, MAX_OWN_COLORS))}
      </div>
    </>
  );
}

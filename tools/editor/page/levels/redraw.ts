import { effect } from '@preact/signals';
import { type Box, union } from '../../model/values.ts';
import { LevelPicture } from '../../render/level-picture.ts';
import { root } from '../state/game.ts';
import {
  isTileTool,
  level,
  look,
  selected,
  selection,
  spriteAsset,
  stamp,
  tool,
} from '../state/selection.ts';
import { markedBlock } from './marked-block.ts';
import { drawMarkings, toolBox } from './markings.ts';
import { canvasSize, cursor, marquee, pan, showsFlags, showsGrid, viewBox, zoom } from './viewport.ts';

/** How far an outline reaches past its box, on the canvas. */
const OUTLINE_PIXELS = 4;

const SETTINGS = [tool, stamp, markedBlock, spriteAsset, canvasSize, zoom, pan, showsGrid, showsFlags];

/** While these stay the same under a tile tool, only cells and the tool's own mark can have changed. */
function steadyParts(): unknown[] {
  const { zones, points } = level.value;
  const parts = [
    root.value.assets,
    zones,
    points,
    `${selected.value}`,
    JSON.stringify(look.value.world),
    devicePixelRatio,
  ];
  return [...parts, ...SETTINGS.map(({ value }) => value)];
}

/** Draws on each frame in which something has changed; during a stroke, only there. Gives a function that stops it. */
export function keepDrawn(canvas: HTMLCanvasElement): () => void {
  const picture = new LevelPicture();
  const context = canvas.getContext('2d')!;
  let frame = 0;
  let last: { parts: unknown[]; mark?: Box } | undefined;
  const request = () => void (frame ||= requestAnimationFrame(draw));

  function damage(): Box | undefined {
    const changes = picture.show(look.value);
    const [before, now] = [last, (last = { parts: steadyParts(), mark: toolBox() })];
    if (!changes || !isTileTool(tool.value) || !before?.parts.every((part, at) => part === now.parts[at]))
      return viewBox();
    const boxes = [...changes, before.mark, now.mark].filter((box) => box !== undefined);
    if (boxes.length === 0) return undefined;
    const { x, y, width, height } = boxes.reduce(union);
    const reach = OUTLINE_PIXELS / zoom.value;
    return { x: x - reach, y: y - reach, width: width + 2 * reach, height: height + 2 * reach };
  }

  function draw(): void {
    frame = 0;
    const box = damage();
    if (!box) return;
    const ratio = devicePixelRatio;
    const [width, height] = canvasSize.value.map((side) => Math.round(side * ratio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const [scale, [left, top]] = [zoom.value * ratio, pan.value.map((edge) => Math.round(edge * ratio))];
    context.save();
    // Whole pixels, or the edge would show.
    const [x, y] = [left + box.x * scale, top + box.y * scale].map(Math.round);
    context.beginPath();
    context.rect(x, y, Math.round(box.width * scale), Math.round(box.height * scale));
    context.clip();
    context.clearRect(0, 0, width, height);
    context.imageSmoothingEnabled = false;
    context.setTransform(scale, 0, 0, scale, left, top);
    const margin = 1 / scale;
    const part = {
      x: box.x - margin,
      y: box.y - margin,
      width: box.width + 2 * margin,
      height: box.height + 2 * margin,
    };
    if (!picture.draw(context, viewBox(), part)) {
      last = undefined;
      request();
    }
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    drawMarkings(context);
    context.restore();
  }

  const stop = effect(() => {
    for (const input of [root, look, selected, selection, cursor, marquee, ...SETTINGS]) void input.value;
    request();
  });
  return () => (stop(), cancelAnimationFrame(frame));
}

// Tells whether a picture's drawn pixels fit the frames that it is said to have, and finds numbers that would.
import { LOWEST_OPAQUE_ALPHA, type RgbaImage } from './png.ts';
import { MAX_FRAMES } from './limits.ts';
import { frameOrigin, framesAlong, type Sheet } from './sheet.ts';

/** How a picture and its frames disagree. */
export interface Misfit {
  /** `what is wrong; what to do`. */
  message: string;
  /** The frames are certainly cut wrong. Otherwise the maker may have meant it. */
  isError: boolean;
  /** The members that the asset needs for the picture to fit, if any are known. */
  remedy?: { margin?: number; spacing?: number; frame?: number[] };
}

/** A column or a row of pixels. */
interface Line {
  /** The 0xRRGGBB or CLEAR of all its pixels, or MIXED. */
  colour: number;
  repeatsPrevious: boolean;
}

/** A picture's columns or rows, and the frames along them. */
interface Axis {
  lines: Line[];
  framePixels: number;
  margin: number;
  spacing: number;
}

const CLEAR = -1;
const MIXED = -2;
/** The widest margin and spacing that are tried. */
const MOST_GUESSED_PADDING = 16;
/** How many times wider or narrower in shape a frame that is suggested may be. */
const MOST_STRETCH = 3;

const colourAt = (data: Uint8Array, at: number) =>
  data[at + 3] < LOWEST_OPAQUE_ALPHA ? CLEAR : (data[at] << 16) | (data[at + 1] << 8) | data[at + 2];

function linesOf(data: Uint8Array, count: number, lineStep: number, length: number, step: number): Line[] {
  return Array.from({ length: count }, (_, index) => {
    const start = index * lineStep;
    const line = { colour: colourAt(data, start), repeatsPrevious: index > 0 };
    for (let at = start; at < start + length * step; at += step) {
      const colour = colourAt(data, at);
      if (colour !== line.colour) line.colour = MIXED;
      line.repeatsPrevious &&= colour === colourAt(data, at - lineStep);
      if (line.colour === MIXED && !line.repeatsPrevious) break;
    }
    return line;
  });
}

const countOf = ({ lines, framePixels, margin, spacing }: Axis) =>
  framesAlong(lines.length, framePixels, margin, spacing);
const capacityOf = ([across, down]: Axis[]) => countOf(across) * countOf(down);
const startOf = (axis: Axis, frame: number) => axis.margin + frame * (axis.framePixels + axis.spacing);
const startsOf = (axis: Axis) => Array.from({ length: countOf(axis) }, (_, frame) => startOf(axis, frame));
const endOf = (axis: Axis) => startOf(axis, countOf(axis)) - axis.spacing;

/** Whether the last frame is followed by nothing, by the margin or by the spacing. */
const isWhole = (axis: Axis) => [0, axis.margin, axis.spacing].includes(axis.lines.length - endOf(axis));

/** The lines that are in no frame, by their numbers. */
function guttersOf(axis: Axis): number[] {
  const end = endOf(axis);
  return [...axis.lines.keys()].filter(
    (at) =>
      at < axis.margin ||
      at >= end ||
      (at - axis.margin) % (axis.framePixels + axis.spacing) >= axis.framePixels,
  );
}

/** The one colour of all that lies around the frames, or MIXED. */
function backdropOf(axes: Axis[]): number {
  const colours = new Set(axes.flatMap((axis) => guttersOf(axis).map((at) => axis.lines[at].colour)));
  return colours.size > 1 ? MIXED : ([...colours][0] ?? CLEAR);
}

/** Whether each frame is ringed by copies of its own edges, as in a sheet for a GPU. */
function isExtruded(axis: Axis): boolean {
  const { lines, margin, spacing, framePixels } = axis;
  const isRun = (first: number) => lines.slice(first, first + margin).every((line) => line.repeatsPrevious);
  return (
    margin > 0 &&
    spacing === 2 * margin &&
    startsOf(axis).every((start) => isRun(start - margin + 1) && isRun(start + framePixels))
  );
}

/** Art at twice its size would pass for extruded, whatever its frames are. */
const isDoubled = ({ lines }: Axis) => lines.every((line, at) => at % 2 === 0 || line.repeatsPrevious);

/** Whether there is padding, and it holds nothing of its own. */
const hasEmptyGutters = (axes: Axis[]) =>
  axes[0].margin + axes[0].spacing > 0 &&
  (backdropOf(axes) !== MIXED || (axes.every(isExtruded) && !axes.every(isDoubled)));

/** Whether an edge of a frame has something drawn on both sides. */
function cutsDrawing(axis: Axis, backdrop = CLEAR): boolean {
  const isDrawn = (at: number) => (axis.lines[at]?.colour ?? backdrop) !== backdrop;
  return startsOf(axis).some((start) =>
    [start, start + axis.framePixels].some((at) => isDrawn(at - 1) && isDrawn(at)),
  );
}

/** How many of a frame's lines are drawn in any frame. Frames that drift make it larger. */
function spreadOf(axis: Axis): number {
  const starts = startsOf(axis);
  return Array.from({ length: axis.framePixels }, (_, offset) =>
    starts.some((start) => axis.lines[start + offset].colour !== CLEAR),
  ).filter(Boolean).length;
}

/** The margin and spacing with which the frames fill the picture and only gutters are left out. */
function findPadding(axes: Axis[], frames: number): Axis[] | undefined {
  const fitting: Axis[][] = [];
  for (let margin = 0; margin <= MOST_GUESSED_PADDING; margin++) {
    for (let spacing = 0; spacing <= MOST_GUESSED_PADDING; spacing++) {
      const padded = axes.map((axis) => ({ ...axis, margin, spacing }));
      const capacity = capacityOf(padded);
      if (!padded.every(isWhole) || capacity < frames || (capacity === 1 && spacing > 0)) continue;
      if (hasEmptyGutters(padded) || (margin + spacing === 0 && !axes.every(isWhole))) fitting.push(padded);
    }
  }
  return (
    fitting.find((padded) => padded.every((axis) => axis.lines.length - endOf(axis) === axis.margin)) ??
    fitting[0]
  );
}

/** The frames of another size that fill the picture: those that cut no drawing, then those most alike in shape. */
function findFrameSize(axes: Axis[], frames: number): Axis[] | undefined {
  const shapeOf = ([across, down]: Axis[]) => Math.log(across.framePixels / down.framePixels);
  const cutsOf = (sized: Axis[]) => sized.filter((axis) => cutsDrawing(axis)).length;
  const unlikenessOf = (sized: Axis[]) => Math.abs(shapeOf(sized) - shapeOf(axes));
  const divide = (axis: Axis, count: number): Axis => ({
    ...axis,
    framePixels: (axis.lines.length - 2 * axis.margin + axis.spacing) / count - axis.spacing,
  });
  return Array.from({ length: frames }, (_, index) => index + 1)
    .filter((columns) => frames % columns === 0)
    .map((columns) => [divide(axes[0], columns), divide(axes[1], frames / columns)])
    .filter((sized) => sized.every(({ framePixels }) => Number.isInteger(framePixels) && framePixels > 0))
    .filter((sized) => unlikenessOf(sized) <= Math.log(MOST_STRETCH))
    .sort((a, b) => cutsOf(a) - cutsOf(b) || unlikenessOf(a) - unlikenessOf(b))[0];
}

function drawnPixels(
  { width, data }: RgbaImage,
  [left, top]: number[],
  across: number,
  down: number,
): number {
  let count = 0;
  for (let y = top; y < top + down; y++) {
    for (let x = left; x < left + across; x++) if (colourAt(data, (y * width + x) * 4) !== CLEAR) count++;
  }
  return count;
}

/** The share of the drawn pixels that are in a frame's place beyond the sheet's last frame. */
function unusedShare(image: RgbaImage, sheet: Sheet, capacity: number): number {
  let [all, unused] = [0, 0];
  for (let frame = 0; frame < capacity; frame++) {
    const drawn = drawnPixels(
      image,
      frameOrigin(image.width, sheet, frame),
      sheet.frameWidth,
      sheet.frameHeight,
    );
    all += drawn;
    if (frame >= sheet.frames) unused += drawn;
  }
  return unused && unused / all;
}

/** How a picture, with its key colour already cleared, does not fit its frames. Undefined if it fits. */
export function misfitOf(image: RgbaImage, sheet: Sheet): Misfit | undefined {
  const { width, height, data } = image;
  const { frameWidth, frameHeight, frames, margin = 0, spacing = 0 } = sheet;
  const axes = [
    { lines: linesOf(data, width, 4, height, width * 4), framePixels: frameWidth, margin, spacing },
    { lines: linesOf(data, height, width * 4, width, 4), framePixels: frameHeight, margin, spacing },
  ];
  const capacity = capacityOf(axes);
  const isExact = axes.every(isWhole);
  if (isExact && capacity === frames && margin + spacing === 0) return undefined;

  const size = `${frameWidth}x${frameHeight}`;
  const padding = margin + spacing > 0 ? ` with a margin of ${margin} and a spacing of ${spacing}` : '';
  const wanted = frames === 1 ? 'a frame needs' : `${frames} frames of ${size} need`;
  const needed = `${startOf(axes[0], frames) - spacing}x${margin + frameHeight}`;
  const problem =
    capacity < frames
      ? `the image is ${width}x${height}, but ${wanted} ${needed}${padding}`
      : isExact
        ? `its ${size} frames${padding} cut through what is drawn`
        : `${width}x${height} is no whole number of ${size} frames${padding}`;
  const leavesDrawing = axes.some(
    (axis) => !isWhole(axis) && axis.lines.slice(endOf(axis)).some(({ colour }) => colour !== CLEAR),
  );

  const isSettled = isExact && capacity >= frames && hasEmptyGutters(axes);
  const padded = isSettled ? undefined : findPadding(axes, frames);
  if (padded && (padded[0].margin !== margin || padded[0].spacing !== spacing)) {
    const backdrop = backdropOf(padded);
    const isCut =
      leavesDrawing || axes.some((axis) => cutsDrawing(axis, backdrop === MIXED ? CLEAR : backdrop));
    const drifts = () => !isExact && axes.some((axis, index) => spreadOf(padded[index]) < spreadOf(axis));
    if (capacity < frames || isCut || drifts()) {
      const remedy = { margin: padded[0].margin, spacing: padded[0].spacing };
      const message = `${problem}; it fits with "margin": ${remedy.margin}, "spacing": ${remedy.spacing}`;
      return { message, remedy, isError: capacity < frames || (isCut && !isExact) };
    }
  }

  const sized = findFrameSize(axes, frames);
  const frame = sized?.map(({ framePixels }) => framePixels);
  const misfit = (what: string, otherwise: string, isError = false): Misfit => ({
    message: `${what}; ${frame ? `it fits with "frame": [${frame.join(', ')}], or else ` : ''}${otherwise}`,
    remedy: frame && { frame },
    isError,
  });
  if (capacity < frames)
    return misfit(problem, 'correct the frame size or count, or enlarge the image', true);
  if (leavesDrawing) {
    const whole = axes.map((axis) => endOf(axis) + margin).join('x');
    return misfit(
      `${problem}, so drawn pixels are left out`,
      `correct the frames, or crop the image to ${whole}`,
    );
  }
  const unused = capacity > frames ? unusedShare(image, sheet, capacity) : 0;
  const useAll = `${capacity > MAX_FRAMES ? '' : `write "frames": ${capacity}, or `}crop the image`;
  if (unused > 0.5 && frames < MAX_FRAMES) {
    return misfit(
      `most of the drawn picture is unused: it has room for ${capacity} frames of ${size}`,
      useAll,
    );
  }
  const isCutBy = (cut: Axis[]) => cut.some((axis) => cutsDrawing(axis));
  return unused > 0 && sized && isCutBy(axes) && !isCutBy(sized) ? misfit(problem, useAll) : undefined;
}

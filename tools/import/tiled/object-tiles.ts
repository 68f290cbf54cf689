// Tile objects that nothing can tell apart are scenery. As a tilemap they take a byte each, and as sprites a record.
import { cellIndex, frameOf, include, noEdges, sliceStamps, type Edges, type Grid } from './grid.ts';
import { cached, type Importing } from './importing.ts';
import { boxOutline } from './outlines.ts';
import { placedOn, type Figure } from './sprites.ts';

/** A tilemap is worth it while it has at most this many cells for each object, or is small anyway. */
const MOST_CELLS_PER_OBJECT = 64;
const SMALL_MAP_CELLS = 1024;

/** A tile object. It has `flags` if it is scenery. */
export interface Piece {
  figure: Figure;
  flags?: string[];
  /** It is large enough to be tried as a tilemap of its own. */
  isLarge?: boolean;
}

/** The edges of the upright box around a figure. */
function edgesOf(figure: Figure): Edges {
  const { width, height } = figure.frames[0].picture;
  const edges = noEdges();
  const box = placedOn(figure, boxOutline(width, height));
  for (const [left, top] of box.corners) include(edges, left, top, 0, 0);
  return edges;
}

/** Sorts out the scenery on one object layer's grid, and draws it as a tilemap that goes below the layer's sprites. */
export class ObjectTiles {
  /** `origin` is a corner of a cell, and `world` the map's size in pixels. */
  constructor(
    private readonly origin: number[],
    private readonly cellSize: number[],
    private readonly world: number[],
    private readonly importing: Importing,
  ) {}

  /** Those of a layer's pieces, which are in drawing order, that go into the tilemap. */
  choose<Item extends Piece>(pieces: Item[]): Set<Item> {
    const candidates = new Set(
      pieces.filter(({ figure, flags, isLarge }) => flags && !isLarge && this.isOnGrid(figure)),
    );
    if (candidates.size === 0) return candidates;
    const underSprites = new Set<number>();
    const edges = noEdges();
    for (const piece of pieces) {
      const cells = this.cellsOf(piece.figure);
      // What Tiled draws over a sprite must stay a sprite.
      if (cells.some((cell) => underSprites.has(cell))) candidates.delete(piece);
      if (candidates.has(piece)) include(edges, piece.figure.x, piece.figure.y, 1, 1);
      else for (const cell of cells) underSprites.add(cell);
    }
    const cellCount = ((edges[2] - edges[0]) / this.cellSize[0]) * ((edges[3] - edges[1]) / this.cellSize[1]);
    return cellCount <= Math.max(SMALL_MAP_CELLS, candidates.size * MOST_CELLS_PER_OBJECT)
      ? candidates
      : new Set();
  }

  /** The tilemap of pieces that were chosen. With `isWhole` it covers the world, and not only them. */
  gridOf(pieces: Piece[], isWhole: boolean): Grid {
    const { origin, cellSize, world, importing } = this;
    const stamps = pieces.map(({ figure: { frames, x, y } }) => ({ picture: frames[0].picture, x, y }));
    const grid = sliceStamps(
      stamps,
      origin,
      cellSize,
      importing,
      isWhole ? [0, 0, world[0], world[1]] : undefined,
    );
    const clear = importing.painter.blank(cellSize[0], cellSize[1]);
    const flagged = new Map<string, Grid['cells'][number]>();
    stamps.forEach(({ picture, x, y }, index) => {
      const { flags = [] } = pieces[index];
      for (let top = y; flags.length > 0 && top < y + picture.height; top += cellSize[1]) {
        for (let left = x; left < x + picture.width; left += cellSize[0]) {
          const at = cellIndex(grid, left, top);
          const under = grid.cells[at]?.frame ?? frameOf(clear);
          grid.cells[at] = cached(flagged, under.key + JSON.stringify(flags), () => ({
            frame: frameOf(under.picture, [...new Set([...under.flags, ...flags])].sort()),
            turn: 0,
          }));
        }
      }
    });
    return grid;
  }

  private isOnGrid(figure: Figure): boolean {
    return (
      !figure.fps &&
      !figure.angle &&
      edgesOf(figure).every((edge, side) => {
        const axis = side & 1;
        return (
          edge >= 0 && edge <= this.world[axis] && (edge - this.origin[axis]) % this.cellSize[axis] === 0
        );
      })
    );
  }

  /** A number for each cell of the world that a figure may touch. */
  private cellsOf(figure: Figure): number[] {
    const [left, top, right, bottom] = edgesOf(figure).map((edge, side) => {
      const axis = side & 1;
      const inWorld = Math.min(Math.max(edge, 0), this.world[axis]);
      return (side < 2 ? Math.floor : Math.ceil)((inWorld - this.origin[axis]) / this.cellSize[axis]);
    });
    this.importing.allowances.shapeCells.spend((right - left) * (bottom - top));
    const stride = this.world[0] / this.cellSize[0] + 2;
    const cells: number[] = [];
    for (let row = top; row < bottom; row++)
      for (let column = left; column < right; column++) cells.push(row * stride + column);
    return cells;
  }
}

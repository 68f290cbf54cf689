import type { JsonObject } from '../../base/json-file.ts';
import { capacityFor } from './art-bank.ts';
import { within } from './fields.ts';
import type { FlagSource } from './flag-map.ts';
import { framesOf, sliceStamps, type Grid, type Stamp } from './grid.ts';
import type { Importing } from './importing.ts';
import { Names } from './names.ts';
import { ObjectTiles, type Piece } from './object-tiles.ts';
import { boxOutline, placed, transformed } from './outlines.ts';
import { Flip } from './pictures.ts';
import { boxOf, dataKey, Places } from './places.ts';
import type { MapLayer, TiledMap } from './read-map.ts';
import type { MapObject } from './read-objects.ts';
import { isOff, isOn, isWall, isWallWord, marksOf, saysSolid, shapesBlock, SOLID } from './solidity.ts';
import { figureMaker, placedOn, stillFigure, type Figure } from './sprites.ts';
import { flagsOf } from './tile-flags.ts';
import { convertTileLayer } from './tile-layer.ts';
import type { Tile } from './tileset.ts';
import { Walls } from './walls.ts';

/** The sprite that the stock player steers. */
export const PLAYER = 'player';

/** Scenery with more pixels than this is worth trying as tiles. */
const LARGE_PIXELS = 96 * 96;
/** Even an object with a name is scenery once it is larger than the screen. */
const HUGE_PIXELS = 320 * 240;
const SCENERY_CELL_SIZE = [16, 16];
const STAND_IN_RGBA = [255, 220, 60, 255];

/** A tilemap to be, with the name that it would like. */
export interface GridDrawing {
  grid: Grid;
  artName: string;
  name?: string;
}

/** A tile object, or the box that stands in for the player, before it is known to be a sprite. */
interface ObjectPiece extends Piece {
  object: MapObject;
}

/** Walks a map's layers, and collects what they draw, bottom first, and what they mean. */
export class Drawings {
  readonly items: (GridDrawing | Figure)[] = [];
  readonly flagSources: FlagSource[] = [];
  readonly places: Places;
  /** Sprites and tilemaps share one table of names. */
  readonly names = new Names();
  private readonly walls: Walls;
  private readonly figureOf: ReturnType<typeof figureMaker>;
  private readonly nameCounts = new Map<string, number>();
  private readonly player: MapObject | undefined;

  /** `world` is the map's size in pixels. */
  constructor(
    private readonly map: TiledMap,
    readonly world: number[],
    private readonly importing: Importing,
  ) {
    this.places = new Places(importing);
    this.walls = new Walls([map.tileWidth, map.tileHeight], world, importing);
    this.figureOf = figureMaker(importing);
    const objects = map.layers.flatMap((layer) => layer.objects ?? []);
    for (const { name, tile } of objects)
      if (tile) this.nameCounts.set(name, (this.nameCounts.get(name) ?? 0) + 1);
    requireRoomFor(objects, importing);
    const players = objects.filter(({ name, className }) =>
      [name, className].some((word) => word.toLowerCase() === PLAYER),
    );
    this.player = players.find(({ tile }) => tile) ?? players.find(({ shape }) => shape !== 'tile');
    if (this.player) this.names.claim(PLAYER);
    for (const layer of map.layers) within(layer.label, () => this.addLayer(layer));
    if (this.walls.grid) this.flagSources.push({ grid: this.walls.grid, label: 'the walls drawn as shapes' });
  }

  private addLayer(layer: MapLayer): void {
    if (layer.chunks) return this.addTiles(layer);
    if (Object.keys(layer.properties).some((name) => !layer.objects || !isWallWord(name))) {
      this.importing.warn(layer.label, "only a tile layer's properties are kept; put them on objects");
    }
    if (layer.image) this.addImage(layer, layer.image);
    if (layer.objects) this.addObjects(layer, layer.objects);
  }

  /** A game may write to any cell of the first tilemap, so that one is not cropped to what is painted. */
  private get hasNoTilemap(): boolean {
    return !this.items.some((item) => 'grid' in item);
  }

  private addTiles(layer: MapLayer): void {
    const whole = this.hasNoTilemap ? this.world : undefined;
    const { artName, drawn, flagged } = convertTileLayer(this.map, layer, this.walls, this.importing, whole);
    if (drawn) this.items.push({ grid: drawn, artName, name: layer.name });
    if (flagged) this.flagSources.push({ grid: flagged, label: layer.label });
  }

  private addImage(
    layer: MapLayer,
    { picture: source, repeatsX, repeatsY }: NonNullable<MapLayer['image']>,
  ): void {
    const picture = this.importing.painter.shade(source, layer);
    const starts = (offset: number, side: number, repeats: boolean, extent: number): number[] => {
      const first = repeats ? offset - Math.ceil(offset / side) * side : offset;
      const count = repeats ? Math.ceil((extent - first) / side) : 1;
      this.importing.allowances.pieces.spend(count);
      return Array.from({ length: count }, (_, index) => first + index * side);
    };
    const lefts = starts(Math.round(layer.offsetX), picture.width, repeatsX, this.world[0]);
    const tops = starts(Math.round(layer.offsetY), picture.height, repeatsY, this.world[1]);
    this.importing.allowances.pieces.spend(lefts.length * tops.length);
    const stamps = tops.flatMap((y) => lefts.map((x) => ({ picture, x, y })));
    const grid = this.asTiles(stamps, picture.width * picture.height);
    if (grid) this.items.push({ grid, artName: layer.name, name: layer.name });
    else for (const { x, y } of stamps) this.items.push(stillFigure(layer.name, picture, x, y));
  }

  /** Scenery as a tilemap, if that takes much less flash than its `pixels`, or it would be too many sprites. */
  private asTiles(stamps: Stamp[], pixels: number): Grid | undefined {
    const [{ x, y }] = stamps;
    const isMany = stamps.length > 64;
    if (pixels <= LARGE_PIXELS && !isMany) return undefined;
    const grid = sliceStamps(stamps, [x, y], SCENERY_CELL_SIZE, this.importing);
    return isMany || framesOf(grid).length * grid.cellWidth * grid.cellHeight < pixels * 0.75
      ? grid
      : undefined;
  }

  private addObjects(layer: MapLayer, objects: MapObject[]): void {
    const pieces = objects.flatMap((object) => within(object.label, () => this.pieceOf(object, layer)) ?? []);
    const origin = [Math.round(layer.offsetX), Math.round(layer.offsetY)];
    const tiles = new ObjectTiles(
      origin,
      [this.map.tileWidth, this.map.tileHeight],
      this.world,
      this.importing,
    );
    const chosen = tiles.choose(pieces);
    if (chosen.size > 0) {
      const grid = tiles.gridOf([...chosen], this.hasNoTilemap);
      this.items.push({ grid, artName: [...chosen][0].object.tile!.tileset.name });
      if ([...chosen].some(({ flags }) => flags!.length > 0))
        this.flagSources.push({ grid, label: layer.label });
    }
    for (const piece of pieces) {
      within(piece.object.label, () => {
        this.addWallsOf(piece, layer, chosen.has(piece));
        if (!chosen.has(piece)) this.addFigure(piece, layer);
      });
    }
  }

  /** What an object draws. One that draws nothing becomes a wall or a place, or is named in a warning. */
  private pieceOf(object: MapObject, layer: MapLayer): ObjectPiece | undefined {
    const { tile, label } = object;
    if (object.shape !== 'tile') {
      if (object === this.player) return { object, figure: this.standInFor(object, layer) };
      this.addShape(object, layer);
    } else if (!tile) {
      this.importing.warn(label, 'its tile is missing, so it is left out; give it another in Tiled');
    } else if (!object.visible || !layer.visible) {
      this.importing.warn(label, 'a hidden tile object is left out; show it in Tiled to keep it');
    } else {
      const figure = this.figureOf(object, tile, layer, this.identityOf(object));
      if (!isAnonymous(object)) return { object, figure };
      const flags = flagsOf(marksOf(object), label, this.importing, tile.tileset);
      if (saysSolid(layer.properties, this.importing) && !(SOLID in object.properties)) flags.push(SOLID);
      const { width, height } = figure.frames[0].picture;
      return { object, figure, flags, isLarge: width * height > LARGE_PIXELS };
    }
    return undefined;
  }

  private addShape(object: MapObject, layer: MapLayer): void {
    const { outline, name, x, y, rotation, shape, properties } = object;
    if (!outline || !isWall(object, layer, this.importing)) return this.places.add(object, layer);
    this.walls.add(placed(outline, layer.offsetX + x, layer.offsetY + y, rotation), object.label);
    const words = [name, object.className, ...Object.keys(properties)];
    if (shape === 'rectangle' && words.some((word) => word && !isWallWord(word)))
      this.places.add(object, layer);
  }

  /** Only scenery blocks, since a sprite that the game can find may move or go. */
  private addWallsOf({ object, figure, flags }: ObjectPiece, layer: MapLayer, isInTilemap: boolean): void {
    const { tile, label } = object;
    if (!tile || !flags) return;
    const { width, height } = figure.frames[0].picture;
    const from = [tile.picture.width, tile.picture.height];
    const shapes = (shapesBlock({ ...layer.properties, ...marksOf(object) }) ? tile.collision : []).map(
      (outline) => transformed(outline, from, [width, height], object.flips & ~Flip.Diagonal),
    );
    if (flags.includes(SOLID) && isInTilemap) return;
    if (flags.includes(SOLID) && shapes.length === 0) shapes.push(boxOutline(width, height));
    for (const shape of shapes) this.walls.add(placedOn(figure, shape), label);
  }

  private addFigure({ object, figure }: ObjectPiece, layer: MapLayer): void {
    const { tile } = object;
    if (!tile) return void this.items.push(figure);
    const { width, height } = figure.frames[0].picture;
    const hasIdentity = Object.keys(figure.identity).length > 0;
    const isScenery =
      !figure.fps && object !== this.player && width * height > (hasIdentity ? HUGE_PIXELS : LARGE_PIXELS);
    const grid = isScenery && this.asTiles([this.stampOf(figure, object, tile, layer)], width * height);
    this.items.push(grid ? { grid, artName: `${tile.tileset.name}_scenery` } : figure);
    if (grid && hasIdentity) {
      this.importing.warn(
        object.label,
        'it is larger than the screen, so it became a tilemap with no name or data; shrink it to keep it a sprite',
      );
    }
  }

  private stampOf(figure: Figure, object: MapObject, tile: Tile, layer: MapLayer): Stamp {
    const { frames, x, y, anchor, angle } = figure;
    if (!angle) return { picture: frames[0].picture, x, y };
    // A dither must come after the turn, or no two tiles of it would be alike.
    const { painter } = this.importing;
    const upright = this.figureOf({ ...object, opacity: 1 }, tile, { ...layer, opacity: 1 }, {}).frames[0]
      .picture;
    const pivot = [Math.floor(anchor[0] * upright.width), Math.floor(anchor[1] * upright.height)];
    const { picture, left, top } = painter.rotate(upright, pivot, object.rotation);
    const shade = { tint: [1, 1, 1], opacity: layer.opacity * object.opacity };
    return { picture: painter.shade(picture, shade), x: x + pivot[0] + left, y: y + pivot[1] + top };
  }

  private identityOf(object: MapObject): JsonObject {
    const name = object === this.player ? PLAYER : object.name && this.names.claim(object.name);
    const isRepeated = this.nameCounts.get(object.name)! > 1;
    if (name !== object.name && name !== PLAYER) {
      this.importing.warn(
        `${object.label} as "${name}"`,
        'a sprite with a repeated name is numbered; find them all by their tag',
      );
    }
    const tag = object.className || (isRepeated && object.name);
    return { ...(name && { name }), ...(tag && { tag }), ...dataKey(object.properties) };
  }

  /** A point is where his feet are; a rectangle is his box. */
  private standInFor(object: MapObject, layer: MapLayer): Figure {
    const [left, top, right, bottom] = boxOf(object, layer);
    const width = right - left || Math.ceil(this.map.tileWidth * 0.75);
    const height = bottom - top || Math.ceil(this.map.tileHeight * 0.75);
    const picture = this.importing.painter.blank(width, height);
    picture.data.forEach((_, at) => (picture.data[at] = STAND_IN_RGBA[at & 3]));
    const x = right > left ? left : left - Math.floor(width / 2);
    const figure = stillFigure(PLAYER, picture, x, bottom - height);
    this.importing.warn(
      object.label,
      'it has no tile, so a yellow box stands in for the player; make it a tile object',
    );
    return { ...figure, anchor: [0.5, 1], identity: this.identityOf(object) };
  }
}

/** Whether an object has nothing by which a game could find it, and no data that a tile's flags cannot hold. */
function isAnonymous({ name, className, properties }: MapObject): boolean {
  const isFlag = (value: unknown) => isOn(value) || isOff(value);
  return !name && (!className || isWallWord(className)) && Object.values(properties).every(isFlag);
}

/** Scaling takes time, so a map whose objects are stretched past the limit is refused before any is drawn. */
function requireRoomFor(objects: MapObject[], importing: Importing): void {
  const counted = new Set<string>();
  let pixels = 0;
  for (const { tile, width, height, label } of objects) {
    const key = `${tile?.label} ${width} ${height}`;
    if (!tile || counted.has(key)) continue;
    counted.add(key);
    pixels += Math.abs(width * height);
    within(label, () => {
      capacityFor(Math.abs(width), Math.abs(height));
      importing.allowances.pixels.require(pixels);
    });
  }
}

import { screen } from '../core/board/wrapper.ts';
import { within } from '../core/files/fault.ts';
import { parsedBytes, readJson } from '../core/files/json.ts';
import { dictionary, unknown } from '../core/dictionary.ts';
import type { Item } from '../scene/item.ts';
import { Label } from '../scene/label.ts';
import { Particles } from '../scene/particles.ts';
import type { Scene } from '../scene/scene.ts';
import { Sprite } from '../scene/sprite.ts';
import { Tilemap } from '../scene/tilemap.ts';
import { playFromBank } from '../sound/files.ts';
import type { Bank } from './bank.ts';
import { list, mustBe, pair } from './fields.ts';
import type { Camera, EffectRule, LevelData, Point, Position, Zone } from './format.ts';

export const enum Content {
  /** How far past its position a sprite or a point counts toward the size of the world. */
  Reach = 8,
  /** The heap that zones' data may keep. */
  DataBytes = 6000,
}

/** One level, as `game.load` made it. It lasts until the next `load`. */
export class View {
  /** The level's name for people, or else its `name`. */
  readonly title: string;
  /** The authored `worldSize`, if there is one. */
  readonly world: number[] | undefined;
  effects: EffectRule[];
  /** The id of the level's music, if it has any. */
  declare readonly music: string | undefined;
  /** @internal How far right and down the layers reach. */
  declare extent: number[];
  // Zones, their story data and points are much of a level's text, so each stays in the file until it is wanted.
  private areas: Position | Zone[] | undefined;
  private places: Position | Point[] | undefined;
  /** Where the data that has been read lies in the file, and the heap that it takes. */
  declare private dataRead: Map<Zone, Position>;
  declare private dataBytes: number;
  declare private wholeSize?: number[];
  /** Sprites, particles, labels and tilemaps by `name`. */
  declare named: Record<string, Item>;
  /** What the level asks of the camera, if anything. `follow` applies it. */
  camera: Camera | undefined;
  /** The primary map: the first that is not `fg`. */
  map: Tilemap | undefined;

  /** @internal */
  constructor(
    readonly name: string,
    readonly scene: Scene,
    level: LevelData,
    private readonly bank: Bank,
  ) {
    this.title = level.title || name;
    this.world = level.worldSize ? pair(level.worldSize, 'worldSize') : undefined;
    this.effects = list(level.effects, 'effects');
    this.music = level.music;
    this.areas = level.zones;
    this.places = level.points;
  }

  /** The list of zones or points at a position. */
  private read<Entry extends Point | Zone>(
    position: Position | undefined,
    field: string,
    rules?: number,
  ): Entry[] {
    try {
      const read = position && readJson(this.bank.file, position, rules, `the ${field}`);
      const entries = list(read as Entry[], field).filter(
        (entry) => rules || (entry && (entry as Point).name),
      );
      entries.forEach((entry, index) => {
        const { x, y, w, h } = (entry || 0) as Zone;
        // A missing number makes the sum NaN, and a string makes it a string.
        if (!Number.isFinite(rules ? x + y + w + h : x + y)) {
          mustBe(`${field}[${index}]: x, y${rules ? ', w, h' : ''}`, 'numbers');
        }
      });
      return entries;
    } catch (error) {
      throw within(this.bank.placeOf(this.name), error);
    }
  }

  /** Every point that has a name, in the file's order. */
  get points(): Point[] {
    const { places } = this;
    return typeof places === 'object' ? places : (this.places = this.read<Point>(places, 'points'));
  }

  /** The zones, with the position of each `data` until `readData` reads it. */
  private zoneBoxes(): Zone[] {
    const { areas } = this;
    if (typeof areas === 'object') return areas;
    this.dataRead = new Map();
    this.dataBytes = 0;
    return (this.areas = this.read<Zone>(areas, 'zones', this.bank.zoneRules));
  }

  /** `[width, height]` of the world: `worldSize` or else the painted content, and never less than the screen. */
  get size(): number[] {
    if (!this.wholeSize) {
      const size = [screen.width, screen.height];
      const cover = (x: number, y: number): void => {
        if (x > size[0]) size[0] = Math.ceil(x);
        if (y > size[1]) size[1] = Math.ceil(y);
      };
      const least = this.world || this.extent;
      cover(least[0], least[1]);
      if (!this.world) {
        for (const zone of this.zoneBoxes()) cover(zone.x + zone.w, zone.y + zone.h);
        for (const point of this.points) cover(point.x + Content.Reach, point.y + Content.Reach);
      }
      this.wholeSize = size;
    }
    return this.wholeSize;
  }

  /** @internal One of `named`. A shipped level makes only that one's handle. */
  item(name: string): Item | undefined {
    return this.named[name];
  }

  private find<Kind extends Item>(name: string, kind: new (...args: never[]) => Kind, what: string): Kind {
    const item = this.item(name);
    if (item instanceof kind) return item;
    return unknown(
      what,
      name,
      Object.keys(this.named).filter((other) => this.named[other] instanceof kind),
    );
  }

  /** The sprite of that name. It is an error if there is none. */
  sprite(name: string): Sprite {
    return this.find(name, Sprite, 'sprite');
  }

  /** The label of that name. It is an error if there is none. */
  label(name: string): Label {
    return this.find(name, Label, 'label');
  }

  /** The particle layer of that name. It is an error if there is none. */
  particles(name: string): Particles {
    return this.find(name, Particles, 'particle layer');
  }

  /** The tilemap of that name. It is an error if there is none. */
  tilemap(name: string): Tilemap {
    return this.find(name, Tilemap, 'tilemap');
  }

  /** The last point of that name, if any. */
  point(name: string): Point | undefined {
    return this.points.filter((point) => point.name === name).pop();
  }

  /**
   * A zone with its data. Unless `keep` is set, the data read before goes back to the file once it takes much heap.
   */
  private readData(zone: Zone, keep?: boolean): Zone {
    const { dataRead } = this;
    if (!keep && this.dataBytes > Content.DataBytes) {
      dataRead.forEach((position, other) => (other.data = position as never));
      dataRead.clear();
      this.dataBytes = 0;
    }
    const position = zone.data as unknown as Position;
    const data = readJson(this.bank.file, position, 0, "the zones' data") as Zone['data'];
    this.dataBytes += parsedBytes();
    dataRead.set(zone, position);
    zone.data = data && Object.keys(data).length ? data : undefined;
    return zone;
  }

  /** Every zone, in the file's order. This reads all of their data at once. */
  get zones(): Zone[] {
    return this.zoneBoxes().map((zone) => (typeof zone.data === 'number' ? this.readData(zone, true) : zone));
  }

  /** @internal Lets go of the level, which a game may still hold while the next is loaded. */
  release(): void {
    this.scene.dispose();
    this.named = dictionary();
    this.areas = this.places = this.effects = [];
    if (this.dataRead) this.dataRead.clear();
  }

  /** Replaces a tile everywhere in the primary map. */
  swapTiles(from: number, to: number): void {
    if (this.map) this.map.swap(from, to);
  }

  /** Gives a tile of the primary map a flag, or takes it away, until the next `load`. */
  setTileProp(tile: number, flag: string, on = true): void {
    if (this.map) this.map.setFlag(tile, flag, on);
  }

  /** The sprites with a tag, in layer order. */
  group(tag: string): readonly Sprite[] {
    return this.scene.group(tag);
  }

  /** The first zone that holds a place and, if one is given, has the tag. */
  inZone(x: number, y: number, tag?: string): Zone | undefined {
    const areas = this.zoneBoxes();
    for (let index = 0; index < areas.length; index++) {
      const zone = areas[index];
      if (
        x >= zone.x &&
        x < zone.x + zone.w &&
        y >= zone.y &&
        y < zone.y + zone.h &&
        (!tag || tag === zone.tag)
      ) {
        return typeof zone.data === 'number' ? this.readData(zone) : zone;
      }
    }
  }

  /** The `[column, row]` of the primary map that holds a place. With no map, tiles are 16 pixels. */
  tileXY(x: number, y: number): [number, number] {
    const { map } = this;
    return map ? [map.columnAt(x), map.rowAt(y)] : [Math.floor(x / 16), Math.floor(y / 16)];
  }

  /** Whether a cell of the primary map has a tile with that flag. */
  tileHas(column: number, row: number, flag: string): boolean {
    return !!this.map && this.map.has(column, row, flag);
  }

  isSolid(column: number, row: number): boolean {
    return this.tileHas(column, row, 'solid');
  }

  /** Centres the view on the camera's target, along its axes and within its bounds. */
  follow(): void {
    const { camera, scene } = this;
    const target = camera && this.item(camera.target as string);
    if (!target) return;
    const { axis, bounds } = camera;
    const { viewX, viewY } = scene;
    scene.lookAt(target.x, target.y, bounds[2], bounds[3]);
    if (axis !== 'xy') scene.setView(axis === 'y' ? viewX : scene.viewX, axis === 'y' ? scene.viewY : viewY);
  }

  /** Plays one of the game's `sounds` once. `volume` is from 0 to 1. */
  play(id: string, volume?: number): void {
    playFromBank(this.bank, id, 0, volume);
  }

  /** Loops the level's `music` from its start. In a level that has none, any other plays on. */
  playMusic(volume?: number): void {
    if (this.music) playFromBank(this.bank, this.music, 1, volume);
  }

  /** Advances animations by `dt` seconds, a tick by default, and moves sprites by their velocities. */
  tick(dt?: number): void {
    this.scene.tick(dt);
  }
}

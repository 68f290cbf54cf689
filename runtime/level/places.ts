// A level's zones, their story data and its points are much of its text, so each stays in the file until it is wanted.
import { within } from '../core/files/fault.ts';
import {
  deferValue,
  isListNext,
  type Position,
  readAt,
  readJson,
  readList,
  readValue,
} from '../core/files/json.ts';
import { spentBytes } from '../core/files/json-room.ts';
import { list, mustBe } from './fields.ts';
import type { LevelData, Point, Zone } from './format.ts';
import type { Game } from './game.ts';

const enum Kept {
  /** The heap that zones' data may keep. */
  DataBytes = 6000,
}

const readZoneMember = (name: string): unknown => (name === 'data' ? deferValue() : readValue());

/** The zones and the points of one level. */
export class Places {
  private zoneList: Position | Zone[] | undefined;
  private pointList: Position | Point[] | undefined;
  /** The zones whose data has been read, with its position, and about the heap that all of it takes. */
  private dataRead: { zone: Zone; position: Position }[] = [];
  private dataBytes = 0;

  constructor(
    private readonly game: Game,
    private readonly level: string,
    { zones, points }: LevelData,
  ) {
    this.zoneList = zones;
    this.pointList = points;
  }

  /** The list at a position, as `check` passes it. */
  private read<Entry>(
    position: Position | undefined,
    field: string,
    readMember: ((name: string) => unknown) | undefined,
    check: (entries: Entry[]) => Entry[],
  ): Entry[] {
    if (!position) return [];
    try {
      const read = (): unknown => (isListNext() ? readList(readMember) : readValue());
      return check(list(readAt(this.game.project.file, position, `the ${field}`, read) as Entry[], field));
    } catch (error) {
      throw within(this.game.placeOf(this.level), error);
    }
  }

  /** Every point that has a name. */
  points(): Point[] {
    if (typeof this.pointList === 'object') return this.pointList;
    return (this.pointList = this.read<Point>(this.pointList, 'points', undefined, (all) => {
      const points = all.filter((point) => point && point.name);
      const bad = points.findIndex(({ x, y }) => !Number.isFinite(x) || !Number.isFinite(y));
      return bad < 0 ? points : mustBe(`points[${bad}]: x, y`, 'numbers');
    }));
  }

  /** The zones. Each `data` is a position until it has been read. */
  zones(): Zone[] {
    if (typeof this.zoneList === 'object') return this.zoneList;
    return (this.zoneList = this.read<Zone>(this.zoneList, 'zones', readZoneMember, (zones) => {
      const bad = zones.findIndex(
        (zone) => !zone || ![zone.x, zone.y, zone.w, zone.h].every(Number.isFinite),
      );
      return bad < 0 ? zones : mustBe(`zones[${bad}]: x, y, w, h`, 'numbers');
    }));
  }

  /** The zones, with all of their data. */
  zonesWithData(): Zone[] {
    return this.zones().map((zone) => this.withData(zone));
  }

  /** The first zone that holds a place and, if one is given, has the tag. */
  zoneAt(x: number, y: number, tag?: string): Zone | undefined {
    for (const zone of this.zones()) {
      if (!(x >= zone.x && x < zone.x + zone.w && y >= zone.y && y < zone.y + zone.h)) continue;
      if (tag && tag !== zone.tag) continue;
      if (typeof zone.data === 'number' && this.dataBytes > Kept.DataBytes) this.forgetData();
      return this.withData(zone);
    }
  }

  private withData(zone: Zone): Zone {
    const position: unknown = zone.data;
    if (typeof position !== 'number') return zone;
    const data = readJson(this.game.project.file, position, "the zones' data") as Zone['data'];
    this.dataBytes += spentBytes();
    this.dataRead.push({ zone, position });
    zone.data = data && Object.keys(data).length ? data : undefined;
    return zone;
  }

  /** Leaves the data that has been read to the file again. */
  private forgetData(): void {
    for (const { zone, position } of this.dataRead) zone.data = position as never;
    this.dataRead = [];
    this.dataBytes = 0;
  }
}

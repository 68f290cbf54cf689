// Opens a game's `game.json`, or its bank.
import { config } from '../core/board/wrapper.ts';
import type { ByteSource } from '../core/files/byte-source.ts';
import { within } from '../core/files/fault.ts';
import { openFile } from '../core/files/game-file.ts';
import { forgetSpent } from '../core/files/json-room.ts';
import { JsonError, position, readFrom } from '../core/files/json-tokens.ts';
import {
  deferValue,
  eachElement,
  isListNext,
  isObjectNext,
  type Position,
  readAt,
  readJson,
  readValue,
  skipValue,
} from '../core/files/json.ts';
import { BANK_FILE } from './bank-format.ts';
import { list, mustBe, object } from './fields.ts';
import type { ProjectData } from './format.ts';

const enum Format {
  NewestVersion = 2,
}

/** What is kept of a game's file: its settings, and where everything else lies. */
export interface Project extends ProjectData {
  file: ByteSource;
  isBank: boolean;
  levels: string[];
  positions: Position[];
}

/** Notes the name and the places of the level that is next. */
function scanLevel(names: string[], positions: Position[], zoneSpans: Position[]): void {
  const start = position();
  let name: unknown;
  let zones = [0, 0];
  const scanMember = (member: string): void => {
    if (member === 'name') name = readValue();
    else if (member === 'zones') zones = [deferValue(), position()];
    else skipValue();
  };
  if (isObjectNext()) readValue(scanMember);
  else skipValue();
  forgetSpent();
  positions.push(start);
  zoneSpans.push(zones[0], zones[1]);
  names.push(typeof name === 'string' ? name : `level${positions.length}`);
}

/** Checks the whole of a `game.json`, and reads only what every level needs. */
function scanProject(file: ByteSource, fileName: string): ProjectData {
  const names: string[] = [];
  const positions: Position[] = [];
  const zoneSpans: Position[] = [];
  let isInLevels = false;
  const readMember = (member: string): unknown => {
    if (member === 'levels' && isListNext()) {
      isInLevels = true;
      names.length = positions.length = zoneSpans.length = 0;
      eachElement(() => scanLevel(names, positions, zoneSpans));
      isInLevels = false;
      return names;
    }
    if (member === 'assets') return readValue(deferValue);
    if (member === 'sounds' || member === 'layers') return deferValue();
    const isKept = ['version', 'name', 'size', 'start', 'player', 'levels'].includes(member);
    return isKept ? readValue() : skipValue();
  };
  try {
    const data = object(
      readAt(file, 0, 'its JSON', () => readValue(readMember), file.size),
      'the file',
    ) as ProjectData;
    if ((data.version as number) > Format.NewestVersion)
      throw Error(`version ${data.version} is newer than ${Format.NewestVersion}; update picogame-ts`);
    // A scene of version 1 is its own level.
    if (data.layers && !data.levels) data.levels = [data.name || config.sceneName || 'level1'];
    if (!list(data.levels, 'levels').length) mustBe('levels', 'a list of at least one level');
    data.positions = positions.length ? positions : [0];
    data.zoneSpans = zoneSpans;
    object(data.assets || {}, 'assets');
    return data;
  } catch (error) {
    throw within(
      isInLevels && error instanceof JsonError ? `${fileName}: level ${names.length + 1}` : fileName,
      error,
    );
  }
}

/** Opens a game's file. It keeps only the names and places of its levels and assets. */
export function openProject(fileName: string): Project {
  const isBank = !!config.isShipped && fileName === 'game.json';
  let file;
  try {
    file = openFile(isBank ? BANK_FILE : fileName);
  } catch (error) {
    throw within(fileName, error);
  }
  try {
    const data = isBank
      ? readJson(file, readFrom(file, 0, readValue) as Position)
      : scanProject(file, fileName);
    return Object.assign(data as ProjectData, { file, isBank }) as Project;
  } catch (error) {
    file.close();
    throw error;
  }
}

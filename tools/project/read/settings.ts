// What a project sets in `game.json` or, failing that, under "picogame" in `package.json`.
import { attempt, Fault, type Place, type Problem } from '../../base/fault.ts';
import type { ProjectFolder } from './folder.ts';
import { isObject, type JsonFile, parseJsonFile } from '../../base/json-file.ts';

/** The heap that a game's objects get unless the project says otherwise. */
export const DEFAULT_RESERVE_BYTES = 48 * 1024;

const MANIFEST = 'package.json';

/** A project's `package.json`, if it has a sound one. */
export function readManifest(folder: ProjectFolder, faults: Problem[]): JsonFile | undefined {
  if (!folder.find(MANIFEST)) return undefined;
  return attempt(faults, () => parseJsonFile(folder.read(MANIFEST), folder.show(MANIFEST)));
}

function findSetting(key: string, game?: JsonFile, manifest?: JsonFile): [unknown, Place] | undefined {
  if (game?.root[key] !== undefined) return [game.root[key], game.placeOf([key])];
  const settings = manifest?.root.picogame;
  if (!isObject(settings) || settings[key] === undefined) return undefined;
  return [settings[key], manifest!.placeOf(['picogame', key])];
}

/** The bytes of heap that a project asks for its objects, if it does. */
export function readReserve(game?: JsonFile, manifest?: JsonFile): number | undefined {
  const [value, place] = findSetting('reserve', game, manifest) ?? [];
  if (!place || (Number.isInteger(value) && (value as number) >= 0)) return value as number | undefined;
  throw new Fault(
    `${JSON.stringify(value)} is not a number of bytes; write one like ${DEFAULT_RESERVE_BYTES}`,
    place,
  );
}

/** Where a project asks for 12-bit colour, if it does. */
export function readRgb444(game?: JsonFile, manifest?: JsonFile): Place | undefined {
  const [value, place] = findSetting('rgb444', game, manifest) ?? [];
  if (!place || typeof value === 'boolean') return value ? place : undefined;
  throw new Fault(`${JSON.stringify(value)} is not allowed; write true or false`, place);
}

import type { JsonObject } from '../../base/json-file.ts';
import type { Importing } from './importing.ts';
import { isOff, isOn, isWallWord, saysSolid, SOLID } from './solidity.ts';
import type { Tileset } from './tileset.ts';

/** The flags that the marks of a layer, or of a tile of `tileset`, give. `owner` names it in warnings. */
export function flagsOf(marks: JsonObject, owner: string, importing: Importing, tileset?: Tileset): string[] {
  const flags = Object.keys(marks).filter((name) => {
    const value = marks[name];
    const subject = `property "${name}" of ${owner}`;
    if (!isOn(value) && !isOff(value)) {
      importing.warn(subject, 'tiles keep only bool properties; make it one, or use an object');
    } else if (isOn(value) && name === 'transparent') {
      importing.warn(subject, 'a tile flag cannot have this name, so it is left out; rename it');
      return false;
    }
    return isOn(value);
  });
  const word = flags.find(isWallWord);
  if (!word || SOLID in marks) return flags;
  if (!tileset?.hasSolidTile) return saysSolid(marks, importing) ? [...flags, SOLID] : flags;
  importing.warn(
    `"${word}" of ${owner}`,
    'other tiles of its tileset say solid, so this one does not block; give it the bool property solid, on or off',
  );
  return flags;
}

import type { JSONPath } from 'jsonc-parser';
import { sidecarName } from '../../import/art/pal8.ts';
import { MAX_PADDING, paddingAndKeyOf, type Sheet } from '../../import/art/sheet.ts';
import { MAX_FRAMES } from '../../import/art/limits.ts';
import { MAX_PNG_MEGABYTES } from '../../import/art/png.ts';
import { atPlace, Fault, type Problem } from '../../base/fault.ts';
import { type Converted, convertArt } from './conversions.ts';
import type { ProjectFolder } from './folder.ts';
import { isObject, type JsonFile, type JsonObject } from '../../base/json-file.ts';

/** A `.pal8` or `.pgsnd` file as its picture or WAV makes it now. */
export interface Sidecar {
  name: string;
  path: string;
  bytes: Uint8Array;
  /** The file on disk is missing, or holds other bytes. */
  stale: boolean;
  /** What the conversion could not keep. */
  warnings?: Problem[];
}

const IMAGE_TYPES: unknown[] = ['sprite', 'tileset', 'bitmap'];
/** An asset's frame size is the first of these that it has. */
const SIZE_KEYS = ['frame', 'tile', 'size'];

/** Converts the picture of each asset that has one. The Fault that it may throw covers every asset. */
export function convertAssets(game: JsonFile, folder: ProjectFolder): Sidecar[] {
  const sidecars = new Map<string, Sidecar & { assetId: string }>();
  const problems: Problem[] = [];
  for (const [assetId, asset] of Object.entries(isObject(game.root.assets) ? game.root.assets : {})) {
    if (!isObject(asset) || !IMAGE_TYPES.includes(asset.type)) continue;
    const faultAt = (path: JSONPath, message: string) =>
      new Fault(message, game.placeOf(['assets', assetId, ...path]));
    try {
      const sidecar = convertAsset(asset, folder, faultAt);
      if (!sidecar) continue;
      const earlier = sidecars.get(sidecar.name);
      if (earlier && Buffer.compare(earlier.bytes, sidecar.bytes) !== 0) {
        throw faultAt(
          ['src'],
          `the asset "${earlier.assetId}" needs a different ${sidecar.name}; ` +
            'give both the same frames, or give this one a copy of the image under another name',
        );
      }
      sidecars.set(sidecar.name, { ...sidecar, assetId });
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      problems.push(...error.problems);
    }
  }
  if (problems.length > 0) throw new Fault(problems);
  return [...sidecars.values()];
}

type FaultAt = (path: JSONPath, message: string) => Fault;

/** Undefined if the asset has only its `.pal8`, which is then packed like any data file. */
function convertAsset(asset: JsonObject, folder: ProjectFolder, faultAt: FaultAt): Sidecar | undefined {
  const { src } = asset;
  if (typeof src !== 'string' || src === '') {
    throw faultAt(['src'], 'the asset names no image; add "src": "NAME.png"');
  }
  if (/[/\\]/.test(src)) {
    throw faultAt(['src'], `"${src}" is in another folder; put the image beside this file`);
  }
  const name = sidecarName(src);
  if (src === name || !folder.find(src)) {
    const otherCase = folder.findIgnoringCase(src);
    if (otherCase && !folder.find(src)) {
      throw faultAt(['src'], `there is no "${src}", and case matters on the board; write "${otherCase}"`);
    }
    if (folder.find(name)) return undefined;
    throw faultAt(['src'], `there is no "${src}" or "${name}" beside this file; add it, or correct the name`);
  }
  const sheet = readSheet(asset, faultAt);
  let converted: Converted;
  try {
    converted = convertArt(folder.read(src, MAX_PNG_MEGABYTES), sheet);
  } catch (error) {
    throw error instanceof Fault && !error.file ? faultAt(['src'], `${src}: ${error.message}`) : error;
  }
  const { bytes } = converted;
  const warnings = converted.warnings.flatMap((message) => faultAt(['src'], `${src}: ${message}`).problems);
  const stale = !folder.find(name) || Buffer.compare(folder.read(name), bytes) !== 0;
  return { name, path: folder.pathOf(name), bytes, stale, warnings };
}

function readSheet(asset: JsonObject, faultAt: FaultAt): Sheet {
  const isCount = (value: unknown): value is number => Number.isInteger(value) && (value as number) > 0;
  const sizeKey = SIZE_KEYS.find((key) => asset[key] != null);
  if (!sizeKey) throw faultAt([], 'the asset has no frame size; add "frame": [WIDTH, HEIGHT]');
  const size = asset[sizeKey];
  if (!Array.isArray(size) || size.length !== 2 || !size.every(isCount)) {
    throw faultAt([sizeKey], `${JSON.stringify(size)} is not a size; write [WIDTH, HEIGHT] in whole pixels`);
  }
  const frames = asset.frames ?? 1;
  if (!isCount(frames) || frames > MAX_FRAMES) {
    throw faultAt(['frames'], `${JSON.stringify(frames)} is not a frame count; write 1 to ${MAX_FRAMES}`);
  }
  const isUpTo = (most: number, value: unknown) => value === 0 || (isCount(value) && value <= most);
  for (const name of ['margin', 'spacing']) {
    if (isUpTo(MAX_PADDING, asset[name] ?? 0)) continue;
    throw faultAt(
      [name],
      `${JSON.stringify(asset[name])} is not a ${name}; write a whole number of pixels from 0 to ${MAX_PADDING}`,
    );
  }
  const key = asset.key ?? false;
  if (
    key !== false &&
    !(Array.isArray(key) && [3, 4].includes(key.length) && key.every((part) => isUpTo(255, part)))
  ) {
    throw faultAt(
      ['key'],
      `${JSON.stringify(key)} is not a key colour; write [r, g, b], each from 0 to 255, or false`,
    );
  }
  return { frameWidth: size[0], frameHeight: size[1], frames, ...paddingAndKeyOf(asset) };
}

/** For a project that is only code: each PNG with no `.pal8` of its name, as a bitmap of one frame. */
export function convertLoneImages(
  folder: ProjectFolder,
  warnings: Problem[] = [],
): [name: string, bytes: Uint8Array][] {
  // The test API leaves the last two kinds behind when a picture differs.
  const isArt = (name: string) => /^[^.].*\.png$/i.test(name) && !/\.(actual|diff)\.png$/.test(name);
  return folder.names
    .filter((name) => isArt(name) && !folder.find(sidecarName(name)))
    .map((name) => {
      const file = folder.show(name);
      const converted = atPlace({ file }, () => convertArt(folder.read(name, MAX_PNG_MEGABYTES)));
      warnings.push(...converted.warnings.map((message) => ({ file, message })));
      return [sidecarName(name).normalize(), converted.bytes];
    });
}

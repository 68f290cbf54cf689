import { statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import type { Value } from '../../../runtime/rea/engine/api.ts';
import { Fault } from '../../base/fault.ts';
import { displayPath, fileFault, readBytes } from '../../base/files.ts';
import { isObject, type JsonFile, type JsonObject } from '../../base/json-file.ts';
import { decodeText, holdsAscii } from '../../base/text.ts';
import type { Manifest, StoryInput } from '../compiler/api.ts';
import { archiveFiles } from './archive-files.ts';
import { FolderFiles } from './folder-files.ts';
import { checkManifest, MANIFEST_JSON, readPackageJson } from './manifest.ts';
import { isLitter, MAX_PACKAGE_MEGABYTES, type PackageFiles, tooLarge } from './package-files.ts';
import { record, refusal, type StoryRecord } from './records.ts';

/** The file of a package's preset variables. */
export const PRESETS_JSON = 'reast.json';

/** A story as it was found, before it is compiled. */
export interface StoryPackage {
  files: PackageFiles;
  input: StoryInput;
  /** What is amiss with the package itself. */
  records: StoryRecord[];
}

/** Whether a file's name is that of a story or of an archive. */
export function isStoryFile(name: string): boolean {
  return /\.rea(st)?$/i.test(name);
}

/**
 * The story in a folder: the folder itself if it has Rea sources, else its one `.reast`, else undefined.
 * `names` are the files at its top level.
 */
export function findStory(folder: string, names: string[]): string | undefined {
  const files = new FolderFiles(folder);
  const hasRea = (listed: string[]) => listed.some((name) => /\.rea$/i.test(name) && !isLitter(name));
  const holdsRea = (name: string) => {
    try {
      return hasRea(files.beside(`${name}/`));
    } catch {
      // A game's own story/ folder may be anything at all.
      return false;
    }
  };
  // A game may have a manifest.json of its own.
  const listsRea = () => holdsAscii(readBytes(resolve(folder, MANIFEST_JSON)), /\.rea"/i);
  if (hasRea(names) || holdsRea('story') || (names.includes(MANIFEST_JSON) && listsRea())) return folder;
  const archives = names.filter((name) => isStoryFile(name) && !isLitter(name));
  if (archives.length < 2) return archives[0] && resolve(folder, archives[0]);
  throw new Fault(`there are several stories here (${archives.join(', ')}); name one, or keep only one`, {
    file: displayPath(folder),
  });
}

/** Reads a lone `.rea`, a `.reast` or a folder. What refuses the package is thrown, as a Fault of records. */
export function readPackage(path: string): StoryPackage {
  path = resolve(path);
  let stats;
  try {
    stats = statSync(path);
  } catch (error) {
    throw fileFault('read', path, error);
  }
  if (stats.isDirectory()) {
    const files = new FolderFiles(path);
    const found = findStory(path, files.beside('')) ?? path;
    return found === path ? readFiles(files) : readPackage(found);
  }
  if (basename(path) === MANIFEST_JSON) return readFiles(new FolderFiles(dirname(path)));
  if (/\.reast$/i.test(path)) return readFiles(archiveFiles(path));
  if (!isStoryFile(path)) {
    throw new Fault("this is not a story; name a .rea file, a .reast file or a story's folder", {
      file: displayPath(path),
    });
  }
  if (stats.size > MAX_PACKAGE_MEGABYTES * 2 ** 20) throw tooLarge(displayPath(path));
  const files = new FolderFiles(dirname(path));
  const text = sourceText(readBytes(path, MAX_PACKAGE_MEGABYTES), displayPath(path));
  files.pathsRead.add(path);
  return { files, input: { texts: { [basename(path).normalize()]: text } }, records: [] };
}

function readFiles(files: PackageFiles): StoryPackage {
  const records: StoryRecord[] = [];
  const json = readPackageJson(files, MANIFEST_JSON, 'manifest-invalid-json');
  const manifest = json && checkManifest(json, files, records);
  const cards = files.texts.filter((name) => name.startsWith('deck/'));
  const others = files.texts.filter((name) => !name.startsWith('deck/'));
  const parts = partsOf(manifest, others);
  if (parts.length === 0) {
    if (json) {
      const message = 'the story has no part; add a .rea file under story/, and list it in "parts"';
      throw refusal('manifest-schema-error', message, json.placeOf(['parts']));
    }
    const message = `there is no ${MANIFEST_JSON}, and no .rea file at the root; add one of them`;
    throw refusal('manifest-missing', message, { file: files.shown });
  }
  for (const name of others.filter((other) => !parts.includes(other))) {
    const advice = json ? 'list it in "parts"' : `add a ${MANIFEST_JSON} that lists it in "parts"`;
    const message = `this is no part of the story, so it is not read; ${advice}`;
    records.push(record('warning', 'pkg/unlisted-part', message, { file: files.show(name) }));
  }
  const texts = Object.fromEntries(
    [...parts, ...cards].map((name) => [name, sourceText(files.read(name)!, files.show(name))]),
  );
  const presets = readPackageJson(files, PRESETS_JSON, 'presets-invalid-json');
  return {
    files,
    input: { texts, manifest, presets: presets && readPresets(presets, manifest, records) },
    records,
  };
}

/** With no manifest the layout is flat, and the first text at the root is the only part. */
function partsOf(manifest: Manifest | undefined, texts: string[]): string[] {
  if (!manifest) return texts.filter((name) => !name.includes('/')).slice(0, 1);
  return manifest.parts?.map((part) => (typeof part === 'string' ? part : part.file)) ?? texts;
}

/** A source that is not UTF-8 refuses the package, and like every refusal it has a code. */
function sourceText(bytes: Uint8Array, file: string): string {
  try {
    return decodeText(bytes, file);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const [{ message, ...place }] = error.problems;
    throw refusal('invalid-encoding', message, place);
  }
}

const isValue = (value: unknown): value is Value =>
  Array.isArray(value) ? value.every(isValue) : typeof value !== 'object';

/** Each key is a variable. One with no domain is the story's. */
function readPresets(
  json: JsonFile,
  manifest: Manifest | undefined,
  records: StoryRecord[],
): Record<string, Value> {
  const presets: Record<string, Value> = {};
  const renamed = Object.entries(manifest?.domains ?? {});
  const gather = (owner: JsonObject, path: string[], steps: string[]): void => {
    for (const [key, value] of Object.entries(owner)) {
      const whole = [...steps, ...key.normalize().split('.')];
      if (isObject(value)) gather(value, [...path, key], whole);
      else if (isValue(value)) {
        const domain = renamed.find(([, name]) => name === whole[0])?.[0] ?? whole[0];
        const hasDomain = whole.length > 1 && ['story', 'part', 'shared'].includes(domain);
        presets[(hasDomain ? [domain, ...whole.slice(1)] : ['story', ...whole]).join('.')] = value;
      } else {
        const message = 'this preset is ignored; write a string, a number, true, false or a list of those';
        records.push(record('warning', 'pkg/invalid-preset', message, json.placeOf([...path, key])));
      }
    }
  };
  gather(json.root, [], []);
  return presets;
}

import { createHash } from 'node:crypto';
import type { JSONPath } from 'jsonc-parser';
import { Fault } from '../../base/fault.ts';
import { isObject, type JsonFile, parseJsonFile } from '../../base/json-file.ts';
import type { Manifest } from '../compiler/api.ts';
import { nearest, quote, remedy } from '../../base/suggest.ts';
import { nameInPackage, type PackageFiles } from './package-files.ts';
import { record, refusal, type StoryRecord } from './records.ts';

/** The file that describes a package. */
export const MANIFEST_JSON = 'manifest.json';

/** Of the language and of the manifest alike. */
const MAJOR_VERSION = 1;
const DOMAINS = ['story', 'part', 'shared', 'context'];

type Test = (value: unknown) => boolean;

const isString = (value: unknown): value is string => typeof value === 'string';
const isName: Test = (value) => isString(value) && value !== '';
const listOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(test);
const oneOf =
  (...allowed: unknown[]): Test =>
  (value) =>
    allowed.includes(value);
const isVersion: Test = (value) =>
  (isString(value) || typeof value === 'number') && /^\d+(\.|$)/.test(`${value}`);
const isPart: Test = (value) =>
  isName(value) || (isObject(value) && isName(value.file) && isString(value.name ?? ''));
const isRenaming: Test = (value) =>
  isObject(value) &&
  Object.entries(value).every(([domain, name]) => DOMAINS.includes(domain) && isName(name)) &&
  new Set(DOMAINS.map((domain) => value[domain] ?? domain)).size === DOMAINS.length;

/** Each key that means something here, with what it must be. */
const KEYS: Record<string, [test: Test, example: string]> = {
  id: [isName, 'a name, like "tide-1"'],
  rea: [isVersion, '"1.0"'],
  manifest: [isVersion, '"1.0"'],
  title: [isString, 'a string'],
  version: [(value) => isString(value) && isVersion(value), 'a version, like "0.2.0"'],
  language: [isName, 'a language tag, like "en"'],
  direction: [oneOf('ltr', 'rtl'), '"ltr" or "rtl"'],
  type: [oneOf('story', 'instruction'), '"story" or "instruction"'],
  parts: [
    (value) => listOf(isPart)(value) && (value as unknown[]).length > 0,
    'a list like [{"file": "story/01.rea", "name": "Quay"}]',
  ],
  decks: [listOf(isName), 'a list of folders, like ["deck/dock"]'],
  readers: [listOf((value) => Number.isInteger(value) && (value as number) > 0), 'head counts, like [1, 2]'],
  solo_mode: [oneOf('all_roles', 'single_role'), '"all_roles" or "single_role"'],
  domains: [isRenaming, `a different new name for any of ${DOMAINS.join(', ')}`],
  requires: [listOf(isName), 'a list of namespaces, like ["game"]'],
  sensors: [listOf(isName), 'a list of names, like ["location"]'],
  extensions: [listOf(isName), 'a list of .rext files'],
  integrity: [(value) => isObject(value) && Object.values(value).every(isString), '{"PATH": "its SHA-256"}'],
};

const DESCRIPTIVE_KEYS = (
  '$schema assets intro description cover author genre tags license date age content_warnings series season ' +
  'entry duration'
).split(' ');

/** One of a package's JSON files, if it has it. Bad JSON refuses the package, with `code`. */
export function readPackageJson(files: PackageFiles, name: string, code: string): JsonFile | undefined {
  const bytes = files.read(name);
  try {
    return bytes && parseJsonFile(bytes, files.show(name));
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const [{ message, ...place }] = error.problems;
    throw refusal(code, message, place);
  }
}

/**
 * Validates `manifest.json` against the package, and gives it with each path as a name in the package. What is fatal
 * is thrown, and the rest is added to `records`.
 */
export function checkManifest(json: JsonFile, files: PackageFiles, records: StoryRecord[]): Manifest {
  const root = Object.fromEntries(Object.entries(json.root).filter(([, value]) => value !== null));
  checkKeys(root, json, records);
  const nameOf = (path: string, at: JSONPath): string => {
    const name = nameInPackage(path);
    if (name !== undefined) return name;
    const message = `${quote(path)} leaves the package's root; write a path inside it, like "story/01.rea"`;
    throw refusal('path-traversal', message, json.placeOf(at));
  };

  const manifest = root as Manifest;
  manifest.parts &&= manifest.parts.map((part, index) => {
    const { file: path, name } = isString(part) ? { file: part, name: undefined } : part;
    const file = nameOf(path, ['parts', index]);
    if (files.read(file)) return { file, name: name ?? undefined };
    const message = `there is no ${quote(path)}; ${remedy(file, files.texts, 'add it')}`;
    throw refusal('manifest-schema-error', message, json.placeOf(['parts', index]));
  });
  manifest.decks &&= manifest.decks.map((path, index) => {
    const folder = nameOf(path, ['decks', index]);
    if (!folder.startsWith('deck/') || !files.texts.some((name) => name.startsWith(`${folder}/`))) {
      const folders = new Set(files.texts.flatMap((name) => /^deck\/[^/]+(?=\/)/.exec(name) ?? []));
      const message = `${quote(path)} is no folder of cards; ${remedy(folder, folders, 'make one under deck/')}`;
      records.push(record('warning', 'pkg/empty-deck-folder', message, json.placeOf(['decks', index])));
    }
    return folder;
  });
  for (const [path, digest] of Object.entries((root.integrity ?? {}) as Record<string, string>)) {
    const bytes = files.read(nameOf(path, ['integrity', path]));
    if (bytes && hasDigest(bytes, digest)) continue;
    const what = bytes ? 'does not have this SHA-256' : 'is missing';
    const message = `${quote(path)} ${what}; get the package again, or correct "integrity" if you changed the file`;
    throw refusal('integrity-mismatch', message, json.placeOf(['integrity', path]));
  }
  return manifest;
}

function checkKeys(root: Record<string, unknown>, json: JsonFile, records: StoryRecord[]): void {
  // A later version may give any other key another form, so this comes first.
  for (const key of ['rea', 'manifest']) {
    if (!isVersion(root[key]) || parseInt(`${root[key]}`) <= MAJOR_VERSION) continue;
    const message = `version ${quote(root[key])} is too new; export the story for version ${MAJOR_VERSION}`;
    throw refusal('manifest-unsupported-version', message, json.placeOf([key]));
  }
  const faults: StoryRecord[] = [];
  for (const [key, value] of Object.entries(root)) {
    if (Object.hasOwn(KEYS, key)) {
      const [test, example] = KEYS[key];
      const message = `${quote(value)} will not do; write ${example}`;
      if (!test(value))
        faults.push(record('fatal', 'pkg/manifest-schema-error', message, json.placeOf([key])));
    } else if (!DESCRIPTIVE_KEYS.includes(key)) {
      const guess = nearest(key, [...Object.keys(KEYS), ...DESCRIPTIVE_KEYS]);
      const message = `this key is ignored; ${guess ? `did you mean "${guess}"?` : 'remove it if nothing else reads it'}`;
      records.push(record('info', 'pkg/manifest-unknown-key', message, json.placeOf([key])));
    }
  }
  if (faults.length > 0) throw new Fault(faults);
  const unsupported = (key: string, message: string) =>
    records.push(record('degraded', 'meta/above-conformance-level', message, json.placeOf([key])));
  if (root.direction === 'rtl')
    unsupported('direction', 'right-to-left text is not supported; it is set from the left');
  if ((root.extensions as string[] | undefined)?.length)
    unsupported('extensions', '.rext modules are not supported; move their functions into the story');
}

/** A digest may be in hex or base64, and may start with `sha256-` or `sha256:`. */
function hasDigest(bytes: Uint8Array, digest: string): boolean {
  const actual = createHash('sha256').update(bytes).digest();
  const written = digest.replace(/^sha-?256[-:]/i, '');
  return written.toLowerCase() === actual.toString('hex') || written === actual.toString('base64');
}

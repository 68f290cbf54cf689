// A `.pgproj` file is the state of the web editor of picogame for CircuitPython, with its pictures inside.
import type { JSONPath } from 'jsonc-parser';
import { Fault } from '../../base/fault.ts';
import { isObject, type JsonFile, type JsonObject } from '../../base/json-file.ts';

/** The `format` of an editor save. */
const SAVE_FORMAT = 'picogame-project-save';

/** An editor save as a version 1 project. */
export interface ConvertedSave {
  root: JsonObject;
  /** The pictures that it holds, by file name. */
  art: Map<string, Uint8Array>;
  /** Where in the save each converted object came from. */
  origins: Map<unknown, JSONPath>;
}

const NEWEST_SAVE_VERSION = 1;
const SIZE_KEYS = new Map<unknown, string>(
  Object.entries({ rect: 'size', tileset: 'tile', tileset_color: 'tile' }),
);
/** The editor's particles are larger by default than the format's. */
const PARTICLE_SIZE = 2;
/** The older editor kept its one level's members in the project itself. */
const LEVEL_KEYS = `background worldSize tilemap tilemaps entities particles hud zones points camera effects
  music`.split(/\s+/);

/** Whether a file holds the editor's state, wrapped as a save or, from an older editor, bare. */
export function isEditorSave(root: JsonObject): boolean {
  const hasEditorLayers = (level: unknown) =>
    isObject(level) && !level.layers && Boolean(level.tilemaps ?? level.tilemap ?? level.entities);
  if (root.format != null) return root.format === SAVE_FORMAT;
  return isObject(root.project) || hasEditorLayers(Array.isArray(root.levels) ? root.levels[0] : root);
}

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** The editor writes null, and empty lists, for what the format leaves out. */
function withoutBlanks(object: JsonObject): JsonObject {
  const isBlank = (value: unknown) => value == null || (Array.isArray(value) && value.length === 0);
  const members = Object.entries(object).filter(([, value]) => !isBlank(value));
  return Object.setPrototypeOf(Object.fromEntries(members), null);
}

/** Converts an editor save. What is wrong inside its levels and assets is carried over, for `check` to report. */
export function convertEditorSave(save: JsonFile): ConvertedSave {
  const base = save.root.format === SAVE_FORMAT || save.root.project ? ['project'] : [];
  const project = base.length ? save.root.project : save.root;
  const fail = (path: JSONPath, message: string): never => {
    throw new Fault(message, save.placeOf(path));
  };
  if (!isObject(project))
    return fail(base, 'this editor save holds no project; save it again from the editor');
  if (base.length && typeof save.root.version === 'number' && save.root.version > NEWEST_SAVE_VERSION) {
    fail(
      ['version'],
      `version ${save.root.version} of editor saves is newer than ${NEWEST_SAVE_VERSION}; export game.json from the editor`,
    );
  }
  const origins = new Map<unknown, JSONPath>();
  const from = (path: JSONPath, object: JsonObject): JsonObject => {
    const made = withoutBlanks(object);
    origins.set(made, path);
    return made;
  };
  const each = (owner: JsonObject, path: JSONPath, key: string): [JsonObject, JSONPath][] => {
    const items = owner[key] ?? [];
    if (!Array.isArray(items)) return fail([...path, key], 'this is not a list; write [...]');
    return items.map((item, index) => [
      isObject(item) ? item : fail([...path, key, index], 'this is not an object; write {...}'),
      [...path, key, index],
    ]);
  };

  function convertLevel(level: JsonObject, path: JSONPath): JsonObject {
    const {
      tilemap,
      tilemaps: _maps,
      entities: _entities,
      particles: _particles,
      hud: _hud,
      ...rest
    } = level;
    const sources = each(level, path, 'tilemaps');
    if (sources.length === 0 && isObject(tilemap)) sources.push([tilemap, [...path, 'tilemap']]);
    const maps = sources.map(([{ cols: _cols, rows, fg, ...map }, at]) =>
      from(at, { ...map, kind: 'tilemap', rows: Array.isArray(rows) ? rows : null, fg: fg ? true : null }),
    );
    const sprites: JsonObject[] = [];
    const groups = new Map<unknown, JsonObject>();
    for (const [{ x, y, anchor, frame, angle, data, ...entity }, at] of each(level, path, 'entities')) {
      const { asset, tag, anim, name } = entity;
      const look = { anchor: isSame(anchor, [0, 0]) ? null : anchor, anim: anim || null };
      const own = { name: name || null, frame: frame || null, angle: angle || null, data };
      if (isObject(data) && Object.keys(data).length === 0) own.data = null;
      const group = groups.get(tag);
      // One that looks unlike its group stays a sprite with the tag, and so keeps its looks.
      const isAlike =
        !group || isSame([group.asset, group.anchor, group.anim], [asset, look.anchor, look.anim]);
      if (!tag || !isAlike || Object.values(own).some((value) => value != null)) {
        sprites.push(from(at, { ...entity, ...look, ...own, kind: 'sprite', tag: tag || null, pos: [x, y] }));
      } else if (group) (group.instances as unknown[]).push([x, y]);
      else groups.set(tag, from(at, { kind: 'group', asset, tag, ...look, instances: [[x, y]] }));
    }
    const { autoBounds: _auto, ...camera } = isObject(level.camera) ? level.camera : ({} as JsonObject);
    const converted = from(path, {
      ...rest,
      camera: level.camera && withoutBlanks(camera),
      zones: each(level, path, 'zones').map(([zone]) => withoutBlanks(zone)),
      points: each(level, path, 'points').map(([point]) => withoutBlanks(point)),
    });
    converted.layers = [
      ...maps.filter(({ fg }) => !fg),
      ...sprites,
      ...groups.values(),
      ...each(level, path, 'particles').map(([layer, at]) =>
        from(at, { size: PARTICLE_SIZE, ...layer, kind: 'particles' }),
      ),
      ...maps.filter(({ fg }) => fg),
      ...each(level, path, 'hud').map(([{ x, y, ...label }, at]) =>
        from(at, { ...label, kind: 'hudlabel', pos: [x, y] }),
      ),
    ];
    return converted;
  }

  const art = new Map<string, Uint8Array>();
  const assets: JsonObject = Object.create(null);
  const pictures = isObject(save.root.art) ? save.root.art : {};
  for (const [id, asset] of Object.entries(isObject(project.assets) ? project.assets : {})) {
    if (!isObject(asset)) return fail([...base, 'assets', id], 'this is not an object; write {...}');
    const { fw, fh, ...rest } = asset;
    const sizeKey = SIZE_KEYS.get(asset.type) ?? 'frame';
    if (fw != null) rest[sizeKey] = [fw, fh];
    if (isObject(rest.props) && Object.keys(rest.props).length === 0) delete rest.props;
    const picture = Object.hasOwn(pictures, id) && pictures[id];
    if (picture) {
      const url = typeof picture === 'string' ? picture : '';
      const base64 =
        /^data:[^,]*;base64,/.exec(url) ??
        fail(['art', id], 'this is not a picture as a data URL; save the project again from the editor');
      const bytes = Buffer.from(url.slice(base64[0].length), 'base64');
      art.set(
        (rest.src = pictureName(typeof asset.src === 'string' && asset.src ? asset.src : id, bytes, art)),
        bytes,
      );
    }
    assets[id] = from([...base, 'assets', id], rest);
  }

  const { current: _current, ...settings } = project;
  let levels = each(project, base, 'levels');
  if (!project.levels) {
    levels = [[Object.fromEntries(LEVEL_KEYS.map((key) => [key, project[key]])), base]];
    for (const key of LEVEL_KEYS) delete settings[key];
  }
  const root = from(base, { sounds: {}, ...settings, format: null, version: 1, assets });
  root.levels = levels.map(([level, path]) => convertLevel(level, path));
  return { root, art, origins };
}

/** A plain PNG name, so that no save can write outside its project, and that no other picture has. */
function pictureName(wanted: string, bytes: Uint8Array, art: Map<string, Uint8Array>): string {
  const last = wanted.split(/[/\\]/).at(-1)!;
  const stem = last.replace(/\.png$/i, '').replace(/^\.|[\p{Cc}:*?"<>|]/gu, '_') || '_';
  let name = last === `${stem}.PNG` ? last : `${stem}.png`;
  for (let count = 2; art.has(name) && Buffer.compare(art.get(name)!, bytes) !== 0; count++) {
    name = `${stem}_${count}.png`;
  }
  return name;
}

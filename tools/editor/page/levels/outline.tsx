// The left side of the level view: the levels, and what the current one holds.
import {
  Boxes,
  CircleHelp,
  Eye,
  EyeOff,
  Flag,
  Grid2x2,
  type LucideIcon,
  Map as MapIcon,
  MapPin,
  PersonStanding,
  Plus,
  Sparkles,
  SquareDashed,
  Type,
  Video,
  WandSparkles,
} from 'lucide-preact';
import type { JSX } from 'preact';
import { firstFrameOf, isTileset } from '../../model/assets.ts';
import { addLevel, fitMapToScreen, levelNames, startLevel } from '../../model/levels.ts';
import { cellsOf, resizeMap } from '../../model/maps.ts';
import { actionOf } from '../../model/story.ts';
import { addThing, kindAt, type ThingKind } from '../../model/things.ts';
import { setAt } from '../../model/tree.ts';
import { listOf, objectOf, type Path, startsWith, stringsOf, textOf } from '../../model/values.ts';
import { TILED_MAP_ITEM } from '../assets/tiled-map-item.ts';
import { add } from '../state/actions.ts';
import { edit, root, valueAt } from '../state/game.ts';
import {
  inLevel,
  isShown,
  levelIndex,
  levelPath,
  mapPath,
  select,
  selected,
  selection,
  takeTool,
  toggleShown,
} from '../state/selection.ts';
import { Button, Menu, Section } from '../ui/buttons.tsx';
import { Thumbnail } from '../ui/pictures.tsx';
import { Row } from '../ui/row.tsx';
import { ZONE_COLORS } from './markings.ts';
import { addSprites, assetToPlace, standingPlace } from './thing-tools.ts';
import { viewBox } from './viewport.ts';

/** What each kind of thing is called, and its icon. */
export const KINDS: Record<ThingKind, [string, LucideIcon]> = {
  level: ['Level', MapIcon],
  tilemap: ['Tile map', Grid2x2],
  sprite: ['Sprite', PersonStanding],
  group: ['Group', Boxes],
  member: ['Group member', Boxes],
  particles: ['Particles', Sparkles],
  label: ['Label', Type],
  zone: ['Zone', SquareDashed],
  point: ['Point', MapPin],
  effect: ['Effect', WandSparkles],
  camera: ['Camera', Video],
  unknown: ['Unknown layer', CircleHelp],
};

/** What the thing at `path` is listed as. */
export function titleOf(path: Path): string {
  const { name, tag, asset, if: condition } = objectOf(valueAt(path.slice(0, 4)));
  const kind = kindAt(root.value, path);
  if (kind === 'level') return levelNames(root.value)[path[1] as number];
  if (kind === 'effect')
    return condition ? `when ${stringsOf(condition).join(', ').replaceAll('!', 'not ')}` : 'always';
  return textOf(name) || textOf(tag) || textOf(asset) || KINDS[kind][0];
}

function ThingRow({ path }: { path: Path }): JSX.Element {
  const thing = objectOf(valueAt(path));
  const kind = kindAt(root.value, path);
  const [noun, Icon] = KINDS[kind];
  const [name, index] = [titleOf(path), path[3] as number];
  const action = kind === 'zone' ? actionOf(thing.data) : undefined;
  const details: Partial<Record<ThingKind, string>> = {
    tilemap: thing.fg ? 'in front' : 'map',
    group: `×${listOf(thing.instances).length}`,
    zone: action === 'goto' ? `to ${stringsOf(objectOf(thing.data).goto)[0] ?? ''}` : (action ?? ''),
    camera: '',
    effect: '',
    point: 'point',
  };
  const picture =
    kind === 'sprite' || kind === 'group' ? (
      <Thumbnail asset={thing.asset} cells={[[firstFrameOf(root.value, thing)]]} fit={18} />
    ) : (
      <Icon size={16} color={action && ZONE_COLORS[action]} aria-hidden />
    );
  const isHidden = path[2] === 'layers' && !isShown(index);
  return (
    <Row
      path={path}
      name={name}
      detail={details[kind] ?? noun.toLowerCase()}
      picture={picture}
      isCurrent={[selected.value, ...selection.value].some((chosen) => startsWith(chosen, path))}
      isDim={isHidden}
    >
      {path[2] === 'layers' && (
        <Button
          compact
          label={`${isHidden ? 'Show' : 'Hide'} ${name}`}
          icon={isHidden ? EyeOff : Eye}
          onClick={() => toggleShown(index)}
        />
      )}
    </Row>
  );
}

function LevelList(): JSX.Element {
  const addEmpty = (): void => {
    edit('Add a level', addLevel(root.value, levelIndex.value));
    select(['levels', listOf(root.value.levels).length - 1]);
  };
  const items = [
    {
      label: 'Empty level',
      icon: MapIcon,
      about: 'With the same tiles and hero as this one',
      onClick: addEmpty,
    },
    TILED_MAP_ITEM,
  ];
  const start = startLevel(root.value);
  return (
    <Section title="Levels" actions={<Menu label="Add a level" icon={Plus} items={items} />}>
      <ul class="rows levels">
        {levelNames(root.value).map((name, index) => (
          <Row
            path={['levels', index]}
            name={name}
            detail={name === start ? 'start' : ''}
            picture={name === start ? <Flag size={16} /> : <MapIcon size={16} />}
            isCurrent={index === levelIndex.value}
          />
        ))}
      </ul>
    </Section>
  );
}

/** Adds a map like the one being painted, just above the others. */
function addMap(asset: string): void {
  const pos = mapPath.value && valueAt([...mapPath.value, 'pos']);
  const map = setAt({ kind: 'tilemap', asset, rows: [] }, ['pos'], pos);
  const [next, path] = addThing(root.value, [...levelPath.value, 'layers'], map);
  const like = mapPath.value && cellsOf(root.value, mapPath.value);
  edit(
    'Add a tile map',
    like ? resizeMap(next, path, [like.columns, like.rows.length]) : fitMapToScreen(next, path),
  );
  select(path);
}

function addGroup(): void {
  const { x, y, width, height } = viewBox();
  addSprites('group', standingPlace([x + width / 2, y + height / 2]));
  takeTool('member');
}

/** The levels, the layers from the top down, and the story's parts. */
export function Outline(): JSX.Element {
  const rowsOf = (list: string) => inLevel(list).map((path) => <ThingRow key={`${path}`} path={path} />);
  const assets = objectOf(root.value.assets);
  const tileset =
    textOf(mapPath.value && valueAt([...mapPath.value, 'asset'])) ||
    Object.keys(assets).find((id) => isTileset(objectOf(assets[id])));
  const item = (kind: ThingKind, about: string, onClick: () => void, disabled = false) => ({
    label: KINDS[kind][0],
    icon: KINDS[kind][1],
    about,
    onClick,
    disabled,
  });
  const layerItems = [
    item(
      'tilemap',
      tileset ? 'Another sheet of tiles to paint on' : 'Add a tileset under Assets first',
      () => addMap(tileset!),
      !tileset,
    ),
    item('sprite', 'A character or an object', () => takeTool('sprite'), !assetToPlace()),
    item('group', 'Many sprites that look alike', addGroup, !assetToPlace()),
    item('particles', 'Sparks from coins, hazards and goals', () =>
      add('Add particles', ['layers'], { kind: 'particles', name: 'sparks' }),
    ),
    item('label', 'Text on the screen, such as the score', () =>
      add('Add a label', ['layers'], { kind: 'hudlabel', name: 'score', pos: [4, 4] }),
    ),
  ];
  const storyItems = [
    item('zone', 'An area that talks, asks or leads away', () => takeTool('zone')),
    item('point', 'A place where the player arrives', () => takeTool('point')),
    item('effect', 'A change when a flag is set: a gate opens', () => add('Add an effect', ['effects'], {})),
  ];
  const story = ['zones', 'points', 'effects'].flatMap(rowsOf);
  return (
    <nav class="side left" aria-label="Outline">
      <LevelList />
      <Section title="Layers" actions={<Menu label="Add a layer" icon={Plus} items={layerItems} />}>
        <ul class="rows">
          <ThingRow path={[...levelPath.value, 'camera']} />
          {rowsOf('layers').reverse()}
        </ul>
      </Section>
      <Section title="Story" actions={<Menu label="Add to the story" icon={Plus} items={storyItems} />}>
        {story.length > 0 ? (
          <ul class="rows">{story}</ul>
        ) : (
          <p class="hint">Zones talk, ask and lead to other levels. Effects open gates.</p>
        )}
      </Section>
    </nav>
  );
}

// How a sprite or a group looks. A change to the hero is made in every level where he looks the same.
import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { changeAsset, heroPaths } from '../../model/hero.ts';
import { setAt } from '../../model/tree.ts';
import { type JsonObject, objectOf, type Path, samePath, textOf } from '../../model/values.ts';
import { edit, root, valueAt } from '../state/game.ts';
import { Choice } from '../ui/entry.tsx';
import { ChoiceField, Field, FindingAt, PairField, Tick } from '../ui/fields.tsx';
import { Palette } from '../ui/tiles.tsx';

const changesEveryLevel = signal(true);

const assetAt = (path: Path) => textOf(valueAt([...path, 'asset']));
const assetIds = () => Object.keys(objectOf(root.value.assets));

function editEach(
  label: string,
  paths: Path[],
  change: (tree: JsonObject, path: Path) => JsonObject,
  gesture?: string,
): void {
  edit(`Change ${label}`, paths.reduce(change, root.value), gesture);
}

/** The asset, the animation and the anchor, and a sprite's frame. */
export function LookFields({ path }: { path: Path }): JSX.Element {
  const { kind, anim, frame = 0 } = objectOf(valueAt(path));
  const asset = assetAt(path);
  const heroes = heroPaths(root.value).filter((hero) => assetAt(hero) === asset);
  const isShared = heroes.length > 1 && heroes.some((hero) => samePath(hero, path));
  const paths = isShared && changesEveryLevel.value ? heroes : [path];
  const set = (label: string, key: string, value: unknown, gesture?: string) =>
    editEach(label, paths, (tree, each) => setAt(tree, [...each, key], value), gesture);
  return (
    <>
      {isShared && (
        <Tick
          label="Change in every level with this hero"
          checked={changesEveryLevel.value}
          onTick={(checked) => (changesEveryLevel.value = checked)}
        />
      )}
      <ChoiceField
        label="Asset"
        path={[...path, 'asset']}
        options={assetIds()}
        onChoose={(id) => editEach('asset', paths, (tree, each) => changeAsset(tree, each, id))}
      />
      <ChoiceField
        label="Animation"
        path={[...path, 'anim']}
        none="None"
        options={Object.keys(objectOf(valueAt(['assets', asset, 'animations'])))}
        onChoose={(name) => set('animation', 'anim', name || undefined)}
      />
      <PairField
        label="Anchor"
        path={[...path, 'anchor']}
        onPair={(anchor) => set('anchor', 'anchor', anchor, `anchor ${path}`)}
      />
      {kind === 'sprite' && !anim && (
        <Palette
          label="Frame"
          noun="Frame"
          asset={asset}
          chosen={[frame]}
          onPick={(picked) => set('frame', 'frame', picked || undefined)}
        />
      )}
      <FindingAt path={[...path, 'frame']} />
    </>
  );
}

/** The asset of the hero in every level, if any level has one. */
export function HeroField(): JSX.Element | null {
  const heroes = heroPaths(root.value);
  const assets = new Set(heroes.map(assetAt));
  if (heroes.length === 0) return null;
  return (
    <Field label="Looks like">
      {(id) => (
        <Choice
          id={id}
          value={assets.size > 1 ? '' : assetAt(heroes[0])}
          none={assets.size > 1 ? 'Differs by level' : undefined}
          options={assetIds()}
          onChoose={(to) => editEach('the hero', heroes, (tree, hero) => changeAsset(tree, hero, to))}
        />
      )}
    </Field>
  );
}

import { useSignal } from '@preact/signals';
import { Copy, Minus, Music, Plus } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Problem } from '../../../base/fault.ts';
import { MAX_FRAMES } from '../../../import/art/limits.ts';
import { frameCountOf, isTileset, sidecarOf, sourceOf } from '../../model/assets.ts';
import { pixelAt, redrawFrame, withRoomFor } from '../../model/pixels.ts';
import { cutOf, pictureOf } from '../../model/sheets.ts';
import { removeAt, setAt } from '../../model/tree.ts';
import { numberOf, objectOf } from '../../model/values.ts';
import { artOf } from '../../render/bitmaps.ts';
import { doc, edit, editAll, hasFile, root, setValue, snapshot, valueAt } from '../state/game.ts';
import { linesOf } from '../state/notices.ts';
import { withPicture } from '../state/pictures.ts';
import { selectedAsset } from '../state/selection.ts';
import { call, isConnected, onAnswer } from '../state/server.ts';
import { Button } from '../ui/buttons.tsx';
import { FindingAt } from '../ui/fields.tsx';
import { Thumbnail } from '../ui/pictures.tsx';
import { Palette } from '../ui/tiles.tsx';
import { AssetForm, SoundForm } from './asset-form.tsx';
import { AssetList } from './asset-list.tsx';
import { PixelEditor } from './pixel-editor.tsx';

function AssetPanels({ id }: { id: string }): JSX.Element {
  const path = ['assets', id];
  const asset = objectOf(valueAt(path));
  const chosen = useSignal(isTileset(asset) ? 1 : 0);
  const [count, cut] = [frameCountOf(asset), cutOf(asset)];
  const index = Math.min(chosen.value, count - 1);
  const image = pictureOf(snapshot.value, id);
  const isColors = asset.type === 'tileset_color';
  const noun = isTileset(asset) ? 'tile' : 'frame';

  const addFrame = (isCopy: boolean): void => {
    if (isColors)
      setValue(
        'colours',
        [...path, 'colors', `${count}`],
        (isCopy && objectOf(asset.colors)[index]) || [128, 128, 128],
      );
    else {
      const added = { ...cut, image: withRoomFor(image!, cut, count + 1), index: count };
      const drawn = isCopy
        ? redrawFrame(added, (x, y) => pixelAt({ ...cut, image: image!, index }, x, y))
        : added.image;
      const next = withPicture(snapshot.value, id, drawn);
      editAll(`Add a ${noun}`, { ...next, root: setAt(next.root, [...path, 'frames'], count + 1) });
    }
    chosen.value = count;
  };
  const dropLast = () =>
    edit(
      `Remove the last ${noun}`,
      isColors
        ? removeAt(root.value, [...path, 'colors', `${count - 1}`])
        : setAt(root.value, [...path, 'frames'], count - 1),
    );

  return (
    <>
      <div class="stage">
        {image && artOf(snapshot.value, id) ? (
          <PixelEditor id={id} frame={{ ...cut, image, index }} />
        ) : (
          <div class="easel">
            {artOf(snapshot.value, id) ? (
              <span class="well">
                <Thumbnail asset={id} cells={[[index]]} fit={256} />
              </span>
            ) : (
              <FindingAt path={path} />
            )}
          </div>
        )}
        <div class="frames">
          <Palette
            label="Frames"
            noun={noun === 'tile' ? 'Tile' : 'Frame'}
            asset={id}
            chosen={[index]}
            onPick={(frame) => (chosen.value = frame)}
          />
          {(image || isColors) && (
            <div class="line">
              <Button
                compact
                label={`Add a ${noun}`}
                icon={Plus}
                disabled={count >= MAX_FRAMES}
                onClick={() => addFrame(false)}
              />
              <Button
                compact
                label={`Add a copy of this ${noun}`}
                icon={Copy}
                disabled={count >= MAX_FRAMES}
                onClick={() => addFrame(true)}
              />
              <Button
                compact
                label={`Remove the last ${noun}`}
                icon={Minus}
                disabled={count <= (isColors ? 2 : 1)}
                onClick={dropLast}
              />
            </div>
          )}
        </div>
      </div>
      <aside class="side right" aria-label="Inspector">
        <AssetForm id={id} frame={index} />
      </aside>
    </>
  );
}

function SoundPanels({ id }: { id: string }): JSX.Element {
  const name = sourceOf(valueAt(['sounds', id]));
  const rateHz = numberOf(valueAt(['sounds', id, 'rate']));
  const preview = useSignal<{ url?: string; problems?: Problem[] }>({});
  const { url, problems } = preview.value;
  useEffect(() => {
    const { files } = snapshot.value;
    const found = [name, sidecarOf(name)].find((file) => files.has(file) || hasFile(file)) ?? name;
    return onAnswer(
      call('listen', { name: found, bytes: files.get(found)?.bytes, rateHz }),
      (wav) =>
        (preview.value = {
          url: URL.createObjectURL(new Blob([new Uint8Array(wav)], { type: 'audio/wav' })),
        }),
      (refusal) => (preview.value = { problems: refusal }),
    );
  }, [name, rateHz, new Map(doc().disk.stamps).get(name), isConnected.value]);
  useEffect(() => () => URL.revokeObjectURL(url ?? ''), [url]);
  return (
    <>
      <div class="stage">
        <div class="easel">
          <div class="blank">
            <Music size={40} aria-hidden />
            <h2>{name}</h2>
            {problems ? (
              <p class="finding bad">{linesOf(problems).join(' ')}</p>
            ) : (
              <audio controls src={url} aria-label={`Listen to ${name}`} />
            )}
          </div>
        </div>
      </div>
      <aside class="side right" aria-label="Inspector">
        <SoundForm id={id} />
      </aside>
    </>
  );
}

/** The list of assets, the one in hand, and its settings. */
export function AssetView(): JSX.Element {
  const [table, id] = (selectedAsset.value ?? []) as string[];
  const Panels = table === 'sounds' ? SoundPanels : AssetPanels;
  return (
    <>
      <AssetList />
      {table ? (
        <Panels key={`${table} ${id}`} id={id} />
      ) : (
        <div class="page">
          <p class="blank">Drop a picture here, or add an asset to draw on.</p>
        </div>
      )}
    </>
  );
}

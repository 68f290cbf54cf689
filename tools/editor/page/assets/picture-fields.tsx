import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { MAX_FRAMES } from '../../../import/art/limits.ts';
import type { RgbaImage } from '../../../import/art/png.ts';
import { misfitOf } from '../../../import/art/sheet-fit.ts';
import { clearKey, paddingAndKeyOf } from '../../../import/art/sheet.ts';
import { frameCountOf, isTileset, sizeKeyOf, sourceOf } from '../../model/assets.ts';
import { roomIn } from '../../model/pixels.ts';
import { cutOf, fits, pictureOf, sheetOf } from '../../model/sheets.ts';
import { setAt } from '../../model/tree.ts';
import { objectOf } from '../../model/values.ts';
import { edit, root, setValue, snapshot, valueAt } from '../state/game.ts';
import { enlargePicture } from '../state/pictures.ts';
import { Button } from '../ui/buttons.tsx';
import { Choice } from '../ui/entry.tsx';
import { ColorField, Field, NumberField } from '../ui/fields.tsx';

/** The ways to make a picture and its frames agree. */
function Remedies({ id, image }: { id: string; image: RgbaImage }): JSX.Element {
  const path = ['assets', id];
  const asset = objectOf(valueAt(path));
  const sheet = sheetOf(asset);
  const room = Math.min(MAX_FRAMES, roomIn(image, cutOf(asset)));
  const remedy = useMemo(() => misfitOf(image, sheet)?.remedy, [image, JSON.stringify(sheet)]);
  const { margin, spacing, frame } = remedy ?? {};
  const pad = () =>
    edit(
      'Change margin and spacing',
      setAt(
        setAt(root.value, [...path, 'margin'], margin || undefined),
        [...path, 'spacing'],
        spacing || undefined,
      ),
    );
  return (
    <>
      {margin !== undefined && <Button label={`Use margin ${margin} and spacing ${spacing}`} onClick={pad} />}
      {frame && (
        <Button
          label={`Use the size ${frame.join('×')}`}
          onClick={() => setValue('frame size', [...path, sizeKeyOf(asset)], frame)}
        />
      )}
      {room > 0 && room !== frameCountOf(asset) && (
        <Button
          label={`Use the ${room} that the picture has`}
          onClick={() => setValue('frames', [...path, 'frames'], room)}
        />
      )}
      {!fits(image, asset) && <Button label="Enlarge the picture" onClick={() => enlargePicture(id)} />}
    </>
  );
}

/** The colour that is not drawn. A new one starts as the top left pixel's. */
function KeyFields({ id, file }: { id: string; file: RgbaImage }): JSX.Element {
  const path = ['assets', id, 'key'];
  const key = valueAt(path);
  const unasked = paddingAndKeyOf({ ...objectOf(valueAt(['assets', id])), key: undefined }).key;
  const isImplied = useMemo(() => clearKey(file, unasked) !== file, [file, unasked]);
  const values: Record<string, unknown> = { none: false, chosen: [...file.data.subarray(0, 3)] };
  return (
    <>
      <Field label="Key colour" path={Array.isArray(key) ? undefined : path}>
        {(field) => (
          <Choice
            id={field}
            value={Array.isArray(key) ? 'chosen' : key === false ? 'none' : ''}
            none={`Automatic: ${isImplied ? 'magenta' : 'none'}`}
            options={[
              ['none', 'None'],
              ['chosen', 'Chosen below'],
            ]}
            onChoose={(choice) => setValue('key colour', path, values[choice])}
          />
        )}
      </Field>
      {Array.isArray(key) && <ColorField label="Not drawn" path={path} />}
    </>
  );
}

/** How an asset's picture is cut, but for the size of its frames. A lone `.pal8` is cut already. */
export function PictureFields({ id }: { id: string }): JSX.Element {
  const path = ['assets', id];
  const asset = objectOf(valueAt(path));
  const file = snapshot.value.files.get(sourceOf(asset))?.image;
  return (
    <>
      <NumberField label={isTileset(asset) ? 'Tiles' : 'Frames'} path={[...path, 'frames']} fallback={1} />
      {file && (
        <>
          <NumberField label="Margin" path={[...path, 'margin']} fallback={0} />
          <NumberField label="Spacing" path={[...path, 'spacing']} fallback={0} />
          <Remedies id={id} image={pictureOf(snapshot.value, id)!} />
          <KeyFields id={id} file={file} />
        </>
      )}
      <Field label="File" path={[...path, 'src']}>
        {() => <span class="name">{sourceOf(asset) + (file ? `, ${file.width}×${file.height}` : '')}</span>}
      </Field>
    </>
  );
}

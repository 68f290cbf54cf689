// What is shown in place of a game: how to start one, or why it cannot be read.
import { useSignal } from '@preact/signals';
import { FileInput, FileWarning } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { unpackTree } from '../../model/wire.ts';
import type { Imported, Starter } from '../../model/protocol.ts';
import { imageOf } from '../../render/kernel-drawing.ts';
import { lookOf, renderLevel } from '../../render/level-look.ts';
import { doc, hasFile } from '../state/game.ts';
import { chooseTiledMap, startGame } from '../state/importing.ts';
import { orComplain } from '../state/notices.ts';
import { call } from '../state/server.ts';
import { reload } from '../state/sync.ts';
import { Button } from '../ui/buttons.tsx';
import { Pixels } from '../ui/pictures.tsx';
import { ProblemList } from './dialogs.tsx';

function pictureOf({ tree, files }: Imported): ImageData {
  const look = lookOf({ root: unpackTree(tree), files: new Map(files) }, 0);
  return imageOf(renderLevel({ ...look, items: look.items.filter(({ art }) => art) }, look.world));
}

function StarterCard({
  starter,
  title,
  about,
}: {
  starter: Starter;
  title: string;
  about: string;
}): JSX.Element {
  const game = useSignal<Imported | undefined>(undefined);
  useEffect(() => void orComplain(async () => (game.value = await call('start', { starter }))), []);
  return (
    <button type="button" class="starter" aria-label={title} onClick={() => startGame(starter)}>
      <Pixels inputs={[game.value]} draw={() => game.value && pictureOf(game.value)} />
      <b>{title}</b>
      <span>{about}</span>
    </button>
  );
}

/** The start of a game, for a folder that has none. */
export function Welcome(): JSX.Element {
  const kind = doc().disk.hasRea ? 'a story' : hasFile('main.ts') && 'code';
  return (
    <div class="page">
      <div class="blank">
        <h1>{kind ? `This project is only ${kind}` : 'Make a game'}</h1>
        <p>
          {kind
            ? 'Play runs it as it is. To give it levels, choose a start.'
            : 'Choose a start. Each comes with a hero and tiles, and you can change all of it.'}
        </p>
        <div class="starters">
          <StarterCard starter="topdown" title="Adventure" about="Walk about, talk, and open gates" />
          <StarterCard starter="platformer" title="Platformer" about="Run, jump, and collect coins" />
        </div>
        <Button label="Start from a Tiled map" icon={FileInput} onClick={chooseTiledMap} />
      </div>
    </div>
  );
}

/** The fault that keeps the project from being read. */
export function Broken(): JSX.Element {
  const { fault, canMigrate } = doc().disk;
  return (
    <div class="page">
      <div class="blank">
        <FileWarning size={40} class="bad" aria-hidden />
        <h1>The game cannot be read</h1>
        <ProblemList problems={fault!} />
        {canMigrate ? (
          <>
            <p>The original moves into a folder called legacy.</p>
            <Button
              label="Convert it"
              tone="primary"
              onClick={() => orComplain(() => call('migrate').then(reload))}
            />
          </>
        ) : (
          <p>
            Put it right in a text editor, and this page follows. Nothing is written until then
            {doc().isDirty && ', and your unsaved edits are kept'}.
          </p>
        )}
      </div>
    </div>
  );
}

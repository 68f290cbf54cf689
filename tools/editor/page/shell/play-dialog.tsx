import { signal, useSignal } from '@preact/signals';
import { ArrowLeft, LoaderCircle } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Problem } from '../../../base/fault.ts';
import { levelNames, startLevel, withHeroAt } from '../../model/levels.ts';
import { textOf } from '../../model/values.ts';
import { pointsOf } from '../levels/zone-form.tsx';
import { doc, root, valueAt } from '../state/game.ts';
import { knownFlags } from '../state/report.ts';
import { levelIndex, modal, selected, tab } from '../state/selection.ts';
import { call, onAnswer } from '../state/server.ts';
import { board, diskChanges } from '../state/sync.ts';
import { Button, Modal } from '../ui/buttons.tsx';
import { Choice } from '../ui/entry.tsx';
import { Tick } from '../ui/fields.tsx';
import { ProblemList } from './dialogs.tsx';

/** They stay chosen from one play to the next. */
const chosenFlags = signal<string[]>([]);

const close = () => void (modal.value = undefined);

function takeKeys({ currentTarget }: Event): void {
  const page = (currentTarget as HTMLIFrameElement).contentWindow!;
  // A game that reads Escape has taken it by now.
  page.addEventListener(
    'keydown',
    ({ key, defaultPrevented }) => key === 'Escape' && !defaultPrevented && close(),
  );
  page.focus();
}

/** The unsaved game on the simulator's own page, from the level and the point that are in hand. */
export function PlayDialog(): JSX.Element {
  const names = levelNames(root.value);
  const level = useSignal(tab.value === 'levels' ? names[levelIndex.value] : startLevel(root.value));
  const point = useSignal(
    tab.value === 'levels' && selected.value[2] === 'points'
      ? textOf(valueAt([...selected.value, 'name']))
      : '',
  );
  const outcome = useSignal<{ url?: string; problems?: Problem[] }>({});
  const flags = chosenFlags.value.filter((flag) => knownFlags.value.includes(flag));

  // A build that failed is tried again once the server is back, or a file has changed.
  const tries = useSignal(0);
  useEffect(() => void (outcome.value.problems && tries.value++), [diskChanges.value]);
  useEffect(() => {
    const query = new URLSearchParams([
      ...(level.value ? [['level', level.value]] : []),
      ...flags.map((flag) => ['flag', flag]),
    ]);
    outcome.value = {};
    const draft = doc().draft(withHeroAt(root.value, names.indexOf(level.value), point.value));
    return onAnswer(
      call('play', { draft, board: board.value }),
      () => (outcome.value = { url: `play/?${query}` }),
      (problems) => (outcome.value = { problems }),
    );
  }, [level.value, point.value, JSON.stringify(flags), tries.value]);

  const { url, problems } = outcome.value;
  return (
    <Modal title="Play" class="play" onClose={close}>
      <header>
        <Button label="Back to the editor" hint="Escape" icon={ArrowLeft} onClick={close} />
        {names.length > 0 && (
          <>
            <label>
              From
              <Choice
                aria-label="From level"
                value={level.value}
                options={names}
                onChoose={(name) => ([level.value, point.value] = [name, ''])}
              />
            </label>
            <label>
              at
              <Choice
                aria-label="At point"
                value={point.value}
                none="its start"
                options={pointsOf(level.value)}
                onChoose={(name) => (point.value = name)}
              />
            </label>
          </>
        )}
        <div class="flags" role="group" aria-label="Flags that are set">
          {knownFlags.value.length > 0 && <span>with</span>}
          {knownFlags.value.map((flag) => (
            <Tick
              key={flag}
              label={flag}
              checked={flags.includes(flag)}
              onTick={(on) =>
                (chosenFlags.value = on ? [...flags, flag] : flags.filter((other) => other !== flag))
              }
            />
          ))}
        </div>
      </header>
      {url ? (
        <iframe src={url} title="The game" allow="autoplay; gamepad" onLoad={takeKeys} />
      ) : (
        <div class="blank">
          {problems ? <h2>The game cannot be built</h2> : <LoaderCircle class="spin" aria-label="Building" />}
          {problems && <ProblemList problems={problems} />}
        </div>
      )}
    </Modal>
  );
}

import { useSignal } from '@preact/signals';
import { LoaderCircle } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Problem } from '../../../base/fault.ts';
import type { CardList, Preview } from '../../model/protocol.ts';
import { doc } from '../state/game.ts';
import { sentence } from '../state/notices.ts';
import { call, onAnswer } from '../state/server.ts';
import { board, diskChanges } from '../state/sync.ts';
import { Segments } from '../ui/buttons.tsx';
import { ProblemList } from './dialogs.tsx';

/** One picture. It is asked for only while it is in sight, and the last one stays until the next has come. */
function Panel({ what, name, version }: { what: Preview; name: string; version: string }): JSX.Element {
  const figure = useRef<HTMLElement>(null);
  const isInSight = useSignal(false);
  const shown = useSignal<{ key?: string; url?: string; problem?: string }>({});
  const { url, problem } = shown.value;
  const key = JSON.stringify([what, version]);
  useEffect(() => {
    const sight = new IntersectionObserver((entries) => (isInSight.value = entries.at(-1)!.isIntersecting));
    sight.observe(figure.current!);
    return () => sight.disconnect();
  }, []);
  useEffect(() => {
    if (!isInSight.value || shown.value.key === key) return;
    return onAnswer(
      call('cardPicture', what),
      (png) => (shown.value = { key, url: URL.createObjectURL(new Blob([new Uint8Array(png)])) }),
      ([{ message }]) => (shown.value = { problem: sentence(message) }),
    );
  }, [key, isInSight.value, diskChanges.value]);
  useEffect(() => () => URL.revokeObjectURL(url ?? ''), [url]);
  return (
    <figure ref={figure} aria-busy={shown.value.key !== key && !problem}>
      {url ? <img class="pixels" src={url} alt={name} /> : <p class="no-picture">{problem}</p>}
      <figcaption>{name}</figcaption>
    </figure>
  );
}

/** Each deck and card of the Rea story, as the handheld shows it. They follow the files as those are saved. */
export function CardsView(): JSX.Element {
  const list = useSignal<CardList | undefined>(undefined);
  const problems = useSignal<Problem[] | undefined>(undefined);
  const side = useSignal<'front' | 'back'>('front');
  useEffect(
    () =>
      onAnswer(
        call('cards', { draft: doc().draft(), board: board.value }),
        (result) => ([list.value, problems.value] = [result, undefined]),
        (found) => (problems.value = found),
      ),
    [diskChanges.value, board.value],
  );

  const { version = '', cards = [] } = list.value ?? {};
  const decks = [...new Set(cards.map(({ deck }) => deck))].sort();
  return (
    <div class="page deck-page">
      <header>
        <p class="hint">As the handheld draws them. Save a .rea file or a picture, and they follow.</p>
        <Segments<typeof side.value>
          label="Side"
          value={side.value}
          options={[
            ['front', 'Fronts'],
            ['back', 'Backs'],
          ]}
          onChange={(chosen) => (side.value = chosen)}
        />
      </header>
      {problems.value && <ProblemList problems={problems.value} />}
      {!list.value && !problems.value && (
        <div class="blank">
          <LoaderCircle class="spin" aria-hidden />
          <p>Building the story…</p>
        </div>
      )}
      {list.value && cards.length === 0 && <p class="blank">This story has no cards.</p>}
      {decks.map((deck) => (
        <section key={deck} aria-label={deck ? `Deck ${deck}` : 'Cards in no deck'}>
          <h2>{deck ?? 'In no deck'}</h2>
          {deck && <Panel name={`the deck ${deck}`} what={{ deck }} version={version} />}
          {cards
            .filter((card) => card.deck === deck)
            .map(({ id }) => (
              <Panel key={id} name={id} what={{ card: id, side: side.value }} version={version} />
            ))}
        </section>
      ))}
    </div>
  );
}

import { FileCode } from 'lucide-preact';
import type { JSX } from 'preact';
import { levelNames, startLevel } from '../../model/levels.ts';
import { HeroField } from '../levels/look-fields.tsx';
import { diskNames, doc, hasFile, root, valueAt } from '../state/game.ts';
import { createCode } from '../state/importing.ts';
import { report } from '../state/report.ts';
import { Button, Section } from '../ui/buttons.tsx';
import { ChoiceField, NumberField, PairField, TextField, TickField } from '../ui/fields.tsx';
import { OwnKeys } from '../ui/own-keys.tsx';
import { kilobytes, Meters } from './meters.tsx';

const MAX_SHARES = 10;

const MODES: [string, string][] = [
  ['topdown', 'Walks, seen from above'],
  ['platformer', 'Runs and jumps'],
];

const CODE_FILES = [
  ['story.ts', 'Scripts for zones: scenes that forms cannot say.'],
  ['main.ts', 'Rules of your own. It starts as the stock player.'],
] as const;

function Memory(): JSX.Element {
  const usage = report.value?.usage;
  const shares = (['assets', 'levels', 'sounds'] as const).flatMap((kind) =>
    (usage?.[kind] ?? []).map((share) => ({ ...share, kind: kind.slice(0, -1) })),
  );
  return (
    <Section title="Memory">
      <Meters />
      {usage ? (
        <table>
          <thead>
            <tr>
              <th>The largest</th>
              <th>Flash</th>
              <th>RAM</th>
            </tr>
          </thead>
          <tbody>
            {shares
              .sort((a, b) => b.flashBytes - a.flashBytes)
              .slice(0, MAX_SHARES)
              .map(({ kind, name, flashBytes, arenaBytes }) => (
                <tr>
                  <td>
                    {name} <small>{kind}</small>
                  </td>
                  <td>{kilobytes(flashBytes)}</td>
                  <td>{kilobytes(arenaBytes)}</td>
                </tr>
              ))}
          </tbody>
        </table>
      ) : (
        <p class="hint">It is measured once the game has been checked and has no errors.</p>
      )}
    </Section>
  );
}

/** The settings of the whole game. */
export function GameView(): JSX.Element {
  const jumps = valueAt(['player', 'mode']) === 'platformer';
  const pictures = diskNames().filter((name) => /\.(png|bmp)$/i.test(name));
  return (
    <div class="page">
      <div class="cards">
        <div>
          <Section title="Game">
            <TextField label="Title" path={['name']} />
            <ChoiceField
              label="Starts in"
              path={['start']}
              fallback={startLevel(root.value)}
              options={levelNames(root.value)}
            />
            <PairField label="Screen" path={['size']} names={['width', 'height']} fallback={[320, 240]} />
            <TextField label="Saves as" path={['id']} placeholder={doc().disk.name} />
            <TickField label="Faster drawing, in 12-bit colour" path={['rgb444']} />
          </Section>
          <Section title="Player">
            {hasFile('main.ts') && <p class="hint">These count only if main.ts uses the stock hero.</p>}
            <ChoiceField label="The hero" path={['player', 'mode']} fallback="topdown" options={MODES} />
            <HeroField />
            <NumberField label="Speed" path={['player', 'speed']} fallback={jumps ? 3 : 2} />
            {jumps && <NumberField label="Gravity" path={['player', 'gravity']} fallback={0.75} />}
            {jumps && <NumberField label="Jump" path={['player', 'jump']} fallback={9} />}
          </Section>
        </div>
        <div>
          <Section title="In a menu of games">
            <TextField label="Author" path={['launcher', 'author']} />
            <TextField label="Category" path={['launcher', 'category']} />
            <TextField label="About" path={['launcher', 'desc']} />
            <ChoiceField label="Icon" path={['icon']} none="None" options={pictures} />
          </Section>
          <Section title="Code">
            <p class="hint">A game needs none. These are made once, and the editor never changes them.</p>
            {CODE_FILES.map(([name, about]) => (
              <div class="code-file">
                <Button
                  label={hasFile(name) ? `${name} exists` : `Create ${name}`}
                  icon={FileCode}
                  disabled={hasFile(name)}
                  onClick={() => createCode(name)}
                />
                <p class="hint">{about}</p>
              </div>
            ))}
          </Section>
          <OwnKeys path={[]} />
        </div>
        <div>
          <Memory />
        </div>
      </div>
    </div>
  );
}

import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useErrorBoundary } from 'preact/hooks';
import { AssetView } from '../assets/asset-view.tsx';
import { LevelView } from '../levels/level-view.tsx';
import { doc, snapshot } from '../state/game.ts';
import { isDropping } from '../state/importing.ts';
import { notice } from '../state/notices.ts';
import { showsProblems } from '../state/report.ts';
import { modal, tab } from '../state/selection.ts';
import { isConnected } from '../state/server.ts';
import { mapQuestion } from '../state/tiled-import.ts';
import { Button } from '../ui/buttons.tsx';
import { Banners } from './banners.tsx';
import { CardsView } from './cards-view.tsx';
import { ClashDialog, HelpDialog, MapDialog, ProblemList, SendDialog } from './dialogs.tsx';
import { GameView } from './game-view.tsx';
import { PlayDialog } from './play-dialog.tsx';
import { Problems, StatusBar } from './problems.tsx';
import { TopBar } from './top-bar.tsx';
import { Broken, Welcome } from './welcome.tsx';

const VIEWS = { levels: LevelView, assets: AssetView, cards: CardsView, game: GameView };
const MODALS = { play: PlayDialog, send: SendDialog, help: HelpDialog };

/** A view that fails leaves the top bar working, so that the maker can still undo and save. */
function CurrentView(): JSX.Element {
  const [error, retry] = useErrorBoundary((thrown) => reportError(thrown));
  useEffect(() => void (error && retry()), [snapshot.value, tab.value]);
  if (error) {
    return (
      <div class="page">
        <div class="blank">
          <h1>This cannot be shown</h1>
          <ProblemList problems={[{ message: String(error) }]} />
          <p>Your work is safe. Undo the last edit, or choose another view.</p>
        </div>
      </div>
    );
  }
  const View = doc().disk.fault
    ? Broken
    : doc().hasGame || tab.value === 'cards'
      ? VIEWS[tab.value]
      : Welcome;
  return <View />;
}

function Overlays(): JSX.Element {
  const Dialog =
    doc().clashes.length > 0 && !doc().disk.fault && isConnected.value
      ? ClashDialog
      : mapQuestion.value
        ? MapDialog
        : modal.value && MODALS[modal.value];
  return (
    <>
      <div class="notices" role="status">
        {notice.value && (
          <div class={`notice ${notice.value.tone}`}>
            <p>{notice.value.lines.join('\n')}</p>
            <Button compact icon={X} label="Dismiss" onClick={() => (notice.value = undefined)} />
          </div>
        )}
      </div>
      {isDropping.value && <div class="drop">Drop pictures, WAVs, or a Tiled map with its tilesets</div>}
      {Dialog && <Dialog />}
    </>
  );
}

/** The whole page. */
export function App(): JSX.Element {
  return (
    <>
      <TopBar />
      <Banners />
      <main>
        <CurrentView />
      </main>
      {showsProblems.value && <Problems />}
      <StatusBar />
      <Overlays />
    </>
  );
}

import { effect, signal } from '@preact/signals';
import {
  Download,
  Gamepad2,
  Image,
  Keyboard,
  LoaderCircle,
  type LucideIcon,
  Map as MapIcon,
  Moon,
  Play,
  Redo2,
  Save,
  Settings2,
  Sun,
  Undo2,
  Usb,
  WalletCards,
} from 'lucide-preact';
import type { JSX } from 'preact';
import { textOf } from '../../model/values.ts';
import { store, storedUnder } from '../state/browser-store.ts';
import { doc, isRunnable, root } from '../state/game.ts';
import { orComplain, tell } from '../state/notices.ts';
import { modal, tab, type Tab, travel } from '../state/selection.ts';
import { save } from '../state/sync.ts';
import { Button } from '../ui/buttons.tsx';
import { downloadUf2 } from './dialogs.tsx';

const THEME_KEY = 'picogame theme';

const TABS: [Tab, string, LucideIcon][] = [
  ['levels', 'Levels', MapIcon],
  ['assets', 'Assets', Image],
  ['cards', 'Cards', WalletCards],
  ['game', 'Game', Settings2],
];

const system = matchMedia('(prefers-color-scheme: dark)');
const themeNow = () => storedUnder(THEME_KEY)[0]?.[1] ?? (system.matches ? 'dark' : 'light');
/** The system's, until the maker chooses. */
const theme = signal(themeNow());
system.onchange = () => (theme.value = themeNow());
effect(() => void (document.documentElement.style.colorScheme = theme.value));

const isBuilding = signal(false);

async function download(): Promise<void> {
  isBuilding.value = true;
  await orComplain(async () => tell(await downloadUf2()));
  isBuilding.value = false;
}

/** The game's name, the tabs, and what is done with the whole game. */
export function TopBar(): JSX.Element {
  const { disk, history, hasGame, isDirty } = doc();
  const name = textOf(root.value.name) || disk.name;
  const canRun = isRunnable.value;
  const other = theme.value === 'dark' ? 'light' : 'dark';
  document.title = `${isDirty ? '• ' : ''}${name} · picogame`;
  return (
    <header class="top">
      <div class="brand">
        <Gamepad2 size={22} aria-hidden />
        <h1 class="name" title={disk.folder}>
          {name}
        </h1>
      </div>
      <nav aria-label="Views">
        {TABS.filter(([id]) =>
          id === 'cards' ? disk.hasRea : hasGame || (id === 'levels' && disk.hasRea),
        ).map(([id, label, icon]) => (
          <Button
            tone="quiet"
            label={label}
            icon={icon}
            pressed={tab.value === id}
            onClick={() => (tab.value = id)}
          />
        ))}
      </nav>
      <div class="group end">
        <Button
          compact
          label="Undo"
          hint={history.undoLabel}
          icon={Undo2}
          disabled={!history.undoLabel}
          onClick={() => travel(-1)}
        />
        <Button
          compact
          label="Redo"
          hint={history.redoLabel}
          icon={Redo2}
          disabled={!history.redoLabel}
          onClick={() => travel(1)}
        />
        <Button
          compact
          label={`Switch to ${other}`}
          icon={other === 'dark' ? Moon : Sun}
          onClick={() => store(THEME_KEY, (theme.value = other))}
        />
        <Button compact label="Shortcuts" hint="?" icon={Keyboard} onClick={() => (modal.value = 'help')} />
      </div>
      <div class="group actions">
        <Button
          label="Download UF2"
          icon={isBuilding.value ? LoaderCircle : Download}
          disabled={!canRun || isBuilding.value}
          onClick={download}
        />
        <Button label="Send to board" icon={Usb} disabled={!canRun} onClick={() => (modal.value = 'send')} />
        <Button
          label="Save"
          hint="Ctrl+S"
          icon={Save}
          tone={isDirty ? 'primary' : undefined}
          disabled={!hasGame || Boolean(disk.fault)}
          onClick={save}
        />
        <Button
          label="Play here"
          hint="Ctrl+Enter"
          icon={Play}
          tone="play"
          disabled={!canRun}
          onClick={() => (modal.value = 'play')}
        />
      </div>
    </header>
  );
}

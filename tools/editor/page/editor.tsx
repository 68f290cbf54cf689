import { render } from 'preact';
import { App } from './shell/app.tsx';
import { listenForDrops } from './state/importing.ts';
import { keepChecking } from './state/report.ts';
import { listenForShortcuts } from './levels/shortcuts.ts';
import { connect } from './state/sync.ts';
import './styles/base.css';
import './styles/shell.css';
import './styles/dialogs.css';
import './styles/views.css';
import './styles/forms.css';
import './styles/panels.css';
import './styles/narrow.css';

await connect();
render(<App />, document.getElementById('editor')!);
listenForShortcuts();
listenForDrops();
keepChecking();

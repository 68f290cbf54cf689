// npm's `prepare`: builds the editor's page, so that the package has it.
import { editorPage } from './page-build.ts';

await editorPage();

// The stage's code, as Node gets it. In the page, `server/page-build.ts` puts the same text in place of this file.
import { bundleRuntime } from '../../build/device-loader.ts';
import { STAGE_ENTRY } from './stage-api.ts';

export default (await bundleRuntime(STAGE_ENTRY)).code;
